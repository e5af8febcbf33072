#include "construct/matching.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>

namespace ktour::construct {
namespace {

constexpr int kSquaresNearby = 200;
constexpr int kMostSquaresToName = 8;

std::string list_of(const Board& board, std::span<const Square> squares) {
  const int named = std::min(kMostSquaresToName, static_cast<int>(squares.size()));
  std::string words = square_name(board, squares[0]);
  for (int i = 1; i < named; ++i)
    words += (i + 1 == std::ssize(squares) ? " and " : ", ") + square_name(board, squares[i]);
  if (named < std::ssize(squares))
    words += fmt::format(" and {} more of that colour", with_commas(squares.size() - named));
  return words;
}

}  // namespace

Matching::Matching(Links& links, std::vector<Square>& queue, Random& random, const Control& control)
    : links_(links), queue_(queue), random_(random), control_(control) {}

bool Matching::fill() {
  std::vector<Square> stranded;
  return fill_from(0, stranded);
}

// A square from which no chain leads will never have one. It is stranded, and stands once for each move it lacks.
bool Matching::fill_from(int colour, std::vector<Square>& stranded) {
  const Board& board = links_.board();
  const int free_ends = free_ends_on(colour);
  for (Square square = 0; links_.missing() > 0 && square < board.cells(); ++square) {
    if (!links_.has_room(square) || board.is_hole(square) || board.colour(square) != colour) continue;
    while (links_.missing() > 0 && links_.has_room(square)) {
      if (gain_a_move(square, INT_MAX)) continue;
      stranded.insert(stranded.end(), links_.capacity(square) - links_.made(square).size(), square);
      if (std::ssize(stranded) > free_ends) return false;
      break;
    }
  }
  return links_.missing() <= 0;
}

int Matching::free_ends_on(int colour) const {
  const Problem& problem = links_.problem();
  if (problem.closed) return 0;
  const int first = first_colour(problem).value_or(0), last = first ^ ((problem.length() - 1) & 1);
  return (!problem.start() && first == colour ? 1 : 0) + (!problem.end() && last == colour ? 1 : 0);
}

// The squares that a failed search reaches hold all the moves that their neighbours can give. Either colour has such
// a group, and the smaller is the easier to check.
std::string Matching::explain_shortage() {
  std::string words;
  int fewest = INT_MAX;
  for (const int colour : {0, 1}) {
    std::vector<Square> stranded;
    fill_from(colour, stranded);
    search(stranded, INT_MAX);
    const std::span<const Square> group(queue_.data(), queued_);
    if (queued_ < fewest) {
      fewest = queued_;
      int needed = -free_ends_on(colour), given = 0;
      for (const Square square : group) {
        needed += links_.capacity(square);
        given += links_.made(square).size();
      }
      words =
          fmt::format("{} {} too few neighbours{}: a tour needs at least {} to or from {}, and there is room for {}",
                      list_of(links_.board(), group), queued_ == 1 ? "has" : "share",
                      links_.problem().pinned() ? ", once the given squares are placed" : "", counted(needed, "move"),
                      queued_ == 1 ? "it" : "them", with_commas(given));
    }
    forget_search();
  }
  return words;
}

bool Matching::make(Link link, Reach reach) {
  if (links_.is_made(link)) return true;
  std::array<Link, 2> dropped{};
  std::size_t count = 0;
  for (const Square square : {link.from, links_.target(link)}) {
    if (links_.has_room(square)) continue;
    const Directions choices = links_.removable(square);
    if (choices.empty()) return false;
    dropped[count++] = {square, random_.below(2) == 0 ? choices.first() : choices.last()};
  }
  links_.toggle(link);
  links_.toggle_fixed(link);
  const bool refilled = refill({dropped.data(), count}, reach);
  links_.toggle_fixed(link);
  if (!refilled) links_.toggle(link);
  return refilled;
}

bool Matching::take_back(Link link) {
  if (!links_.is_made(link)) return true;
  links_.toggle_fixed(link);
  const bool refilled = refill({&link, 1}, Reach::anywhere);
  links_.toggle_fixed(link);
  return refilled;
}

// Takes the moves back, which leaves at most one too few, and looks for that one first where they were.
bool Matching::refill(std::span<const Link> dropped, Reach reach) {
  for (const Link link : dropped) links_.toggle(link);
  if (links_.missing() <= 0) return true;
  if (gain_a_move(links_.target(dropped[0]), reach == Reach::nearby ? kSquaresNearby : INT_MAX)) return true;
  if (reach == Reach::anywhere && links_.free_ends() > 0 && fill()) return true;
  for (const Link link : dropped) links_.toggle(link);
  return false;
}

bool Matching::gain_a_move(Square source, int most_squares) {
  const std::optional<Link> last = search({&source, 1}, most_squares);
  if (last) toggle_chain(*last, source);
  forget_search();
  return last.has_value();
}

// Breadth first over the squares of the sources' colour. Returns the last move of the shortest chain.
std::optional<Link> Matching::search(std::span<const Square> sources, int most_squares) {
  arrivals_.resize(links_.board().cells());
  const auto arrive = [&](Square square, Direction added, Direction removed) {
    if (arrivals_[square].seen != 0) return;
    arrivals_[square] = {1, static_cast<std::uint8_t>(added & 7), static_cast<std::uint8_t>(removed & 7)};
    queue_[queued_++] = square;
  };
  for (const Square source : sources) arrive(source, 0, 0);
  for (int next = 0; next < std::min(queued_, most_squares); ++next) {
    control_.throw_if_stopped();
    const Square square = queue_[next];
    for (const Direction added : links_.addable(square)) {
      const Square across = links_.after(square, added);
      if (links_.has_room(across)) return Link{square, added};
      for (const Direction removed : links_.removable(across)) arrive(links_.after(across, removed), added, removed);
    }
  }
  return std::nullopt;
}

void Matching::toggle_chain(Link last, Square source) {
  links_.toggle(last);
  for (Square square = last.from; square != source;) {
    const Arrival arrival = arrivals_[square];
    for (const Direction back : {opposite(arrival.removed), opposite(arrival.added)}) {
      links_.toggle({square, back});
      square = links_.after(square, back);
    }
  }
}

void Matching::forget_search() {
  while (queued_ > 0) arrivals_[queue_[--queued_]] = {};
}

}  // namespace ktour::construct
