// The other stages pass over what looks like no tour, such as a line of zeros. In a table of tours that would hide a
// wrong one. So every token is also noted here, and what was passed over is held against the tours next to it.
//
// A row is whatever holds one tour: a line, a list in brackets, or a paragraph.
#pragma once

#include <optional>
#include <set>
#include <string_view>

#include "import/pasted/item.hpp"

namespace ktour::pasted {

class RowLedger {
 public:
  // These follow the text. `add` returns the item's serial; `as_word` overrules its kind.
  std::uint32_t add(const Item& given, bool as_word, std::string_view text);
  void mark_key();
  void drop_last();
  void take_sign(char sign, std::uint32_t line);
  void end_line(bool is_blank, bool is_within_list);

  // Accounts for the text up to the end of a block that is a tour, whole or wrong, or to the very end. Returns the rows
  // that were passed over on the way, as entries for the reading beside them.
  using Rows = std::vector<std::pair<Items, Reading>>;
  Rows settle(const Items& block, const Reading& reading, bool is_whole);
  Rows settle_rest();
  // Says that so many tours came before the text. `before` has noted one of them, and nothing else.
  void follow(RowLedger before, const Reading& reading, std::uint64_t tours);

  // Whether the line or the object that holds a block, not yet settled, has "closed": true.
  bool says_closed(const Items& block) const;

  // The block, cut at its weakest bonds. None if it is not in the order of the text.
  std::deque<Items> cut(const Items& block) const;

 private:
  // How firmly an item is bound to the one before. Each open bracket adds kInBrackets.
  using Bond = std::uint8_t;
  static constexpr Bond kAfterParagraph = 0, kAfterLine = 1, kInLine = 2, kInBrackets = 3;

  struct NotedItem {
    Item item;  // a blank stands for a missing value, and a word's x is a hash of its letters
    Bond bond = kInLine;
    std::uint8_t depth = 0;
    bool is_key = false;
  };

  struct TextRow {
    std::size_t begin = 0, end = 0;
    int cells = 0, values = 0, names = 0, inner_words = 0, greatest = 0, depth = 0;
    bool is_wordy = false;  // its cells are words, since it has nothing else
    bool is_in_list = false, is_delimited = false, counts_up = false;
    std::pair<int, int> wording;  // the words before and after its cells
  };

  // The row of a whole tour.
  struct ModelRow {
    TextRow row;
    Reading reading;
    Bond bond;   // the weakest within it
    int labels;  // the values before the tour's first
  };

  // Whether something that was passed over is a row.
  enum class RowFit {
    none,
    doubtful,  // if it touches two tours, or one of several
    likely,    // if it touches a tour
    sure,
  };

  std::size_t index_of(const Item& item) const { return static_cast<std::uint32_t>(item.serial - first_serial_); }
  Bond weakest_bond(std::size_t first, std::size_t last) const;
  TextRow row_at(std::size_t begin, std::size_t limit, Bond bond) const;
  ModelRow model_of(std::size_t first, std::size_t last, const Reading& reading, bool is_whole) const;
  Items entries_of(const TextRow& row, const ModelRow& model) const;
  RowFit fit(const TextRow& row, const ModelRow& model) const;
  RowFit fit_by_entries(const TextRow& row, const ModelRow& model) const;
  Rows rows_before(std::size_t end, const ModelRow& model, bool is_tour_next, bool is_table_next);
  void forget(std::size_t count);

  std::deque<NotedItem> noted_;  // since the last tour
  std::uint32_t first_serial_ = 0;
  Bond bond_ = kAfterLine;  // since the last item
  std::uint8_t depth_ = 0;
  bool is_list_empty_ = false, mentions_closed_ = false;

  std::optional<ModelRow> last_model_;
  std::int64_t tours_ = 0;
  std::set<int> preamble_;  // the lengths of the doubtful rows before the first tour: such rows are other text
};

}  // namespace ktour::pasted
