#pragma once

#include <unordered_map>
#include <vector>

#include "base/base.hpp"
#include "import/pasted/entries.hpp"

namespace ktour::pasted {

// Cuts entries into blocks of one tour each.
class Blocks {
 public:
  Blocks(Entries& entries, const Control& control) : entries_(entries), control_(control) {}

  // False at the end. `expected` is the number of entries in a whole tour, or 0 while that is not known. Throws
  // InputError for noise, and ResourceError for a tour that the memory cap does not hold.
  bool next(Items& block, std::size_t expected);

 private:
  // Bits of the entries in the block: 64 numbers to a word, or a tile of 8x8 squares.
  std::uint64_t& word_of(const Item& entry);
  bool is_seen(const Item& entry);
  void forget(const Items& block);

  bool ends_here(const Items& block, std::size_t expected);
  bool repeats_follow(std::size_t count);
  void require_sense(const Items& block) const;

  Entries& entries_;
  const Control& control_;
  std::vector<std::uint64_t> numbers_;
  std::unordered_map<std::uint64_t, std::uint64_t> tiles_;
  std::size_t distinct_ = 0, repeats_ = 0, empty_ = 0;
};

}  // namespace ktour::pasted
