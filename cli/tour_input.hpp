#pragma once

#include <memory>

#include "base/base.hpp"
#include "cli/options.hpp"

namespace ktour::cli {

// The tours of a command's FILE, and the problem that they should fit. Errors name the file.
class TourInput {
 public:
  TourInput(const Options& options, const Control& control);

  const Problem& problem() const { return problem_; }
  const TourReader& reader() const { return *reader_; }

  bool next(ReadTour& tour);

  // "read as a list of squares; 2 lines of other text passed over". It is complete once the tours are read.
  std::string account() const;

 private:
  [[noreturn]] void blame_file(const InputError& error) const;

  std::string name_;
  Problem problem_;
  std::unique_ptr<TourReader> reader_;
};

// "closed, on 8x8, from d6 to b7".
std::string describe_tour(const Board& board, std::span<const Square> tour, bool closed);

}  // namespace ktour::cli
