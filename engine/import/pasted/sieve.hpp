#pragma once

#include <set>
#include <span>

#include "import/pasted/lexer.hpp"

namespace ktour::pasted {

// The items of a text that are data. A word is among them only where it stands in place of an entry.
class Sieve : public Lookahead<Sieve> {
 public:
  // In `strict` text, a last line that is cut within its first entries is data all the same.
  Sieve(Lexer lexer, bool strict);

  // Throws InputError once there is far more prose than data.
  bool produce();

  // A word's text in quotes.
  std::string quoted(const Item& word) const;

  // Lines that were passed over as a whole.
  std::uint64_t other_lines() const { return other_lines_; }
  void count_other_line() { ++other_lines_; }

 private:
  // What a line's neighbours need to know of it.
  struct Outline {
    std::size_t entries = 0;
    std::size_t wording = 0;  // a hash of its words and their places
    bool operator==(const Outline&) const = default;
  };
  static Outline outline_of(const Line& line);

  void doubt_long_names();
  void drop_separating_words();
  void sift();
  bool is_data(std::span<const Item> run) const;
  void keep(std::span<const Item> run);

  Lexer lexer_;
  bool strict_;
  Line line_, next_;
  bool has_next_;
  Outline before_, after_;
  std::set<std::string, std::less<>> separators_;
  std::vector<std::string> stray_words_;
  Gap passed_ = 0;  // the gaps of what was dropped
  std::uint64_t kept_ = 0, other_lines_ = 0;
};

}  // namespace ktour::pasted
