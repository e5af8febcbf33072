#pragma once

#include <set>
#include <span>

#include "import/pasted/lines.hpp"

namespace ktour::pasted {

// The items of a text that are data. A word is among them only where it stands in place of an entry.
class ProseFilter : public Lookahead<ProseFilter> {
 public:
  ProseFilter(ByteWindow text, std::uint64_t first_line, const ReadOptions& options, RowLedger& ledger);

  // Throws InputError once there is far more prose than data.
  bool produce();

  const StrayWords& stray_words() const { return stray_words_; }

  // Lines that were passed over as a whole.
  std::uint64_t other_lines() const { return std::max<std::int64_t>(other_lines_, 0); }
  // Takes back data that a later stage has found to be other text.
  void pass_over(std::uint64_t items, std::int64_t lines) {
    passed_over_ += items;
    other_lines_ += lines;
  }

 private:
  // What a line's neighbours need to know of it.
  struct Outline {
    std::size_t entries = 0;
    std::size_t wording = 0;  // a hash of its words and their places
    bool operator==(const Outline&) const = default;
  };
  static Outline outline_of(const Line& line);

  bool drop_frame_of_table();
  void doubt_long_names();
  void read_words_as_cells();
  void drop_separating_words();
  void sift();
  bool is_data(std::span<const Item> run) const;
  void keep(std::span<const Item> run);

  const ReadOptions& options_;
  LineReader lines_;
  Line line_, next_;
  bool has_next_;
  std::vector<Word> table_words_;  // of the line before, if that is a row of a table
  Outline before_, after_;
  std::set<std::string, std::less<>> separators_;
  StrayWords stray_words_;
  Gap passed_ = 0;  // the gaps of what was dropped
  std::uint64_t kept_ = 0, passed_over_ = 0;
  std::int64_t other_lines_ = 0;
  bool has_index_column_ = false;
};

}  // namespace ktour::pasted
