#include "board/census.hpp"

#include <fmt/ranges.h>

#include <sstream>

namespace ktour {

ScoreRange Census::range() const {
  if (empty()) return {kBeyondScores, -kBeyondScores};
  return {tours_by_value.begin()->first, tours_by_value.rbegin()->first};
}

std::uint64_t Census::tours() const {
  std::uint64_t all = 0;
  for (const auto& [value, tours] : tours_by_value) all += tours;
  return all;
}

void Census::add(const Census& later) {
  if (later.range().least < range().least) least = later.least;
  if (later.range().most > range().most) greatest = later.greatest;
  for (const auto& [value, tours] : later.tours_by_value) tours_by_value[value] += tours;
}

// The length of a tour, the two tours, and then each value with its number of tours.
std::string Census::text() const {
  std::string text = fmt::format("{} {} {}", least.size(), fmt::join(least, " "), fmt::join(greatest, " "));
  for (const auto& [value, tours] : tours_by_value) text += fmt::format(" {} {}", value, tours);
  return text;
}

Census Census::of_text(const std::string& text) {
  std::istringstream words(text);
  Census census;
  std::size_t length = 0;
  words >> length;
  for (Tour* const tour : {&census.least, &census.greatest}) {
    for (Square square = 0; tour->size() < length && words >> square;) tour->push_back(square);
  }
  for (Score value = 0; words >> value;) words >> census.tours_by_value[value];
  return census;
}

}  // namespace ktour
