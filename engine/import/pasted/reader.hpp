#pragma once

#include <optional>

#include "import/pasted/blocks.hpp"
#include "import/pasted/judge.hpp"

namespace ktour::pasted {

// Reads tours in whatever layout people have them. See item.hpp for the stages.
class Reader {
 public:
  Reader(ByteWindow text, std::uint64_t line, ReadOptions options, const Control& control);
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  // Says that the text is the rest of a file that ktour began, which had `last_tour`, if that is known, just before.
  void carry_on(const Reading& reading, Tour last_tour);

  // False at the end. Throws InputError where the reading of a block is in doubt.
  bool next(ReadTour& tour);

  // On the tour that was read last.
  const Judgement& judgement() const { return judgement_; }
  std::uint64_t other_lines() const { return data_.other_lines(); }

 private:
  Judgement judge_in_context(const Items& block, ReadTour& tour) const;
  bool is_shown_again(const ReadTour& tour, const Reading& reading);

  ReadOptions options_;
  ProseFilter data_;
  Entries entries_;
  BlockSplitter splitter_;
  std::deque<Items> blocks_;
  Judgement judgement_;
  std::optional<Reading> usual_;  // of the last whole tour
  bool began_as_written_ = false, has_tour_ = false;
  std::optional<std::pair<Items, Judgement>> faint_;  // the first such block, while there is no tour
  Tour last_tour_;
  unsigned last_formats_ = 0;  // a bit for each InputFormat in which it was shown
};

}  // namespace ktour::pasted
