#pragma once

#include <optional>

#include "import/pasted/blocks.hpp"
#include "import/pasted/judge.hpp"

namespace ktour::pasted {

// Reads tours in whatever layout people have them. See item.hpp for the stages.
class Reader final : public TextReader {
 public:
  // The options and the control must outlive it.
  Reader(ByteWindow text, std::uint64_t line, const ReadOptions& options, const Control& control);

  void carry_on(const WrittenTours& before) override;
  bool next(ReadTour& tour) override;
  std::uint64_t other_lines() const override { return data_.other_lines(); }

 private:
  Judgement judge_in_context(const Items& block, ReadTour& tour) const;
  std::deque<Items> rows_of_table(const Items& block) const;
  void require_one_scale(const Reading& whole, std::uint64_t line) const;
  void queue(RowLedger::Rows&& rows);
  bool is_shown_again(const ReadTour& tour, const Reading& shown);
  bool hand_out(Judgement found, ReadTour& tour);

  const ReadOptions& options_;
  RowLedger ledger_;
  ProseFilter data_;
  Entries entries_;
  BlockSplitter splitter_;
  std::deque<Items> blocks_;
  std::deque<std::pair<Items, Judgement>> ready_;  // rows that were passed over, and then the tour after them
  std::optional<Reading> usual_;                   // of the last whole tour
  bool began_as_written_ = false, has_tour_ = false;
  std::optional<std::pair<Items, Judgement>> faint_;  // the first such block, while there is no tour
  Tour last_tour_;
  unsigned last_formats_ = 0;  // a bit for each InputFormat in which it was shown
};

}  // namespace ktour::pasted
