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
  std::string words = shown_name(board, squares[0]);
  for (int i = 1; i < named; ++i)
    words += (i + 1 == std::ssize(squares) ? " and " : ", ") + shown_name(board, squares[i]);
  if (named < std::ssize(squares))
    words += fmt::format(" and {} more of that colour", with_commas(squares.size() - named));
  return words;
}

const char* givens_of(const Problem& problem) {
  if (problem.has_move_conditions()) return ", under the conditions on moves";
  return problem.pinned() ? ", once the given squares are placed" : "";
}

}  // namespace

Matching::Matching(EdgeSet& edges, std::vector<Square>& queue, Random& random, WorkMeter& meter)
    : edges_(edges), queue_(queue), random_(random), meter_(meter) {}

bool Matching::fill() {
  std::vector<Square> stranded;
  return fill_from(0, stranded);
}

// A square without an augmenting path never gets one later. It is put in `stranded` once for each move it lacks.
bool Matching::fill_from(int colour, std::vector<Square>& stranded) {
  const Board& board = edges_.board();
  const int free_ends = free_ends_on(colour);
  for (Square square = 0; edges_.missing() > 0 && square < board.cells(); ++square) {
    if (!edges_.has_room(square) || board.is_hole(square) || board.colour(square) != colour) continue;
    while (edges_.missing() > 0 && edges_.has_room(square)) {
      if (gain_a_move(square, INT_MAX)) continue;
      stranded.insert(stranded.end(), edges_.capacity(square) - edges_.made(square).size(), square);
      if (std::ssize(stranded) > free_ends) return false;
      break;
    }
  }
  return edges_.missing() <= 0;
}

int Matching::free_ends_on(int colour) const {
  const Problem& problem = edges_.problem();
  if (problem.closed) return 0;
  const int first = first_colour(problem).value_or(0), last = first ^ ((problem.length() - 1) & 1);
  return (!problem.start() && first == colour ? 1 : 0) + (!problem.end() && last == colour ? 1 : 0);
}

// The squares that a failed search reaches break Hall's condition: they need more moves than their neighbours can give.
// Each colour has such a group, and the smaller is easier for a person to check.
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
        needed += edges_.capacity(square);
        given += edges_.made(square).size();
      }
      words =
          fmt::format("{} {} too few neighbours{}: a tour needs at least {} to or from {}, and there is room for {}",
                      list_of(edges_.board(), group), queued_ == 1 ? "has" : "share", givens_of(edges_.problem()),
                      counted(needed, "move"), queued_ == 1 ? "it" : "them", with_commas(given));
    }
    forget_search();
  }
  return words;
}

bool Matching::make(KnightEdge edge, Reach reach) {
  if (edges_.is_made(edge)) return true;
  std::array<KnightEdge, 2> dropped{};
  std::size_t count = 0;
  for (const Square square : {edge.from, edges_.target(edge)}) {
    if (edges_.has_room(square)) continue;
    const MoveSet choices = edges_.removable(square);
    if (choices.empty()) return false;
    dropped[count++] = {square, random_.below(2) == 0 ? choices.first() : choices.last()};
  }
  edges_.toggle(edge);
  edges_.toggle_fixed(edge);
  const bool refilled = refill({dropped.data(), count}, reach);
  edges_.toggle_fixed(edge);
  if (!refilled) edges_.toggle(edge);
  return refilled;
}

bool Matching::take_back(KnightEdge edge) {
  if (!edges_.is_made(edge)) return true;
  edges_.toggle_fixed(edge);
  const bool refilled = refill({&edge, 1}, Reach::anywhere);
  edges_.toggle_fixed(edge);
  return refilled;
}

// Drops the moves, which leaves the set at most one short, and looks for an augmenting path from where they were.
bool Matching::refill(std::span<const KnightEdge> dropped, Reach reach) {
  for (const KnightEdge edge : dropped) edges_.toggle(edge);
  if (edges_.missing() <= 0) return true;
  if (gain_a_move(edges_.target(dropped[0]), reach == Reach::nearby ? kSquaresNearby : INT_MAX)) return true;
  if (reach == Reach::anywhere && edges_.free_ends() > 0 && fill()) return true;
  for (const KnightEdge edge : dropped) edges_.toggle(edge);
  return false;
}

bool Matching::gain_a_move(Square source, int most_squares) {
  const std::optional<KnightEdge> last = search({&source, 1}, most_squares);
  if (last) augment(*last, source);
  forget_search();
  return last.has_value();
}

// Breadth first over the squares of the sources' colour. Returns the last move of the shortest augmenting path.
std::optional<KnightEdge> Matching::search(std::span<const Square> sources, int most_squares) {
  arrivals_.resize(edges_.board().cells());
  const auto arrive = [&](Square square, Direction added, Direction removed) {
    if (arrivals_[square].seen != 0) return;
    arrivals_[square] = {1, static_cast<std::uint8_t>(added & 7), static_cast<std::uint8_t>(removed & 7)};
    queue_[queued_++] = square;
  };
  for (const Square source : sources) arrive(source, 0, 0);
  for (int next = 0; next < std::min(queued_, most_squares); ++next) {
    meter_.spend(3);
    const Square square = queue_[next];
    for (const Direction added : edges_.addable(square)) {
      const Square across = edges_.after(square, added);
      if (edges_.has_room(across)) return KnightEdge{square, added};
      for (const Direction removed : edges_.removable(across)) arrive(edges_.after(across, removed), added, removed);
    }
  }
  return std::nullopt;
}

void Matching::augment(KnightEdge last, Square source) {
  edges_.toggle(last);
  for (Square square = last.from; square != source;) {
    const Arrival arrival = arrivals_[square];
    for (const Direction back : {opposite(arrival.removed), opposite(arrival.added)}) {
      edges_.toggle({square, back});
      square = edges_.after(square, back);
    }
  }
}

void Matching::forget_search() {
  while (queued_ > 0) arrivals_[queue_[--queued_]] = {};
}

}  // namespace ktour::construct
