#include "construct/unfolding.hpp"

#include <map>

#include "board/symmetric_tours.hpp"
#include "construct/completion.hpp"

namespace ktour::construct {
namespace {

// A part takes from each orbit the square that comes first in one of these orders. On four lines, a tour first covers
// the outer squares of one colour and the inner ones of the other.
enum class PartShape { rows, columns, corner, four_lines };

class Unfolder {
 public:
  Unfolder(const Problem& implied, Random& random, WorkMeter& meter)
      : problem_(implied),
        board_(implied.board),
        symmetry_(implied.symmetry.value()),
        kinds_(board_, implied.closed, symmetry_),
        random_(random),
        meter_(meter) {
    for (const auto& [a, b] : problem_.required) {
      forced_[a].push_back(b);
      forced_[b].push_back(a);
    }
  }

  Tour try_once(int attempt) {
    meter_.spend(4 * search::Effort{board_.cells()});
    const bool mirrors = kinds_.may_mirror && (!kinds_.may_shift || attempt % 4 == 3);
    choose_part(shape_for(attempt));
    take_forced_paths(mirrors);
    Edge ends = mirrors ? ends_to_mirror() : kNoEnds;
    // On a narrow board, a straight cut may leave no way for the tour.
    for (auto swaps = random_.below(attempt + 1); swaps > 0; --swaps)
      swap_a_square(static_cast<int>(random_.below(2)), ends);
    const int surplus = balance_colours(ends);
    if (!mirrors) ends = ends_to_shift(surplus);
    Tour tour = ends != kNoEnds ? tour_of_part(ends) : Tour();
    if (tour.empty()) return tour;
    mirrors ? mirror(tour) : shift(tour);
    return turn_to_fit_pins(problem_, tour) && meets_move_conditions(problem_, tour) ? tour : Tour();
  }

 private:
  static constexpr Square kAnywhere = -1;
  static constexpr Edge kNoEnds{kAnywhere, kAnywhere};

  Square image(Square square) const { return symmetry_(board_, square); }
  Neighbours orbit(Square square) const {
    Neighbours members;
    members.add(square);
    for (Square member = image(square); member != square; member = image(member)) members.add(member);
    return members;
  }
  void take(Square square) {
    for (const Square member : orbit(square)) in_part_[member] = member == square;
  }
  std::size_t forced_at(Square square) const { return forced_.contains(square) ? forced_.at(square).size() : 0; }

  // The first attempts cut across the longer side.
  PartShape shape_for(int attempt) const {
    if (kinds_.order == 4) return PartShape::corner;
    if (std::min(board_.rows(), board_.cols()) == 4 && attempt % 3 != 2) return PartShape::four_lines;
    return (board_.rows() >= board_.cols()) == (attempt % 3 != 2) ? PartShape::rows : PartShape::columns;
  }

  std::pair<int, Square> rank(PartShape shape, Square square) const {
    const int row = board_.row(square), col = board_.col(square);
    if (shape == PartShape::rows) return {row, square};
    if (shape == PartShape::columns) return {col, square};
    if (shape == PartShape::corner) return {std::max(row, col), square};
    return {board_.colour(square) ^ ((board_.rows() == 4 ? row : col) % 3 == 0 ? 1 : 0), square};
  }

  void choose_part(PartShape shape) {
    in_part_.assign(board_.cells(), false);
    for (Square square = 0; square < board_.cells(); ++square) {
      const auto comes_later = [&](Square member) { return rank(shape, square) <= rank(shape, member); };
      in_part_[square] = !board_.is_hole(square) && std::ranges::all_of(orbit(square), comes_later);
    }
  }

  // The forced edges are paths, and of each path's images the part must hold one whole: the one that is most inside it.
  void take_forced_paths(bool mirrors) {
    std::set<Square> placed;
    for (const auto& [end, neighbours] : forced_) {
      if (neighbours.size() != 1 || placed.contains(end)) continue;
      Tour path;
      for (Square before = -1, square = end; square >= 0 && !placed.contains(square);) {
        path.push_back(square);
        for (const Square member : orbit(square)) placed.insert(member);
        const std::vector<Square>& onward = forced_.at(square);
        const Square next = onward.front() != before ? onward.front() : onward.size() > 1 ? onward.back() : -1;
        before = std::exchange(square, mirrors && image(square) == square ? -1 : next);
      }
      Tour best = path;
      for (int turn = 1; turn < kinds_.order; ++turn) {
        for (Square& square : path) square = image(square);
        if (squares_inside(path) > squares_inside(best)) best = path;
      }
      for (const Square square : best) take(square);
    }
  }

  // The ends count most, since the rest of the part's tour has to reach them.
  std::ptrdiff_t squares_inside(const Tour& path) const {
    const auto is_inside = [&](Square square) { return in_part_[square]; };
    return std::ranges::count_if(path, is_inside) +
           std::ssize(path) * std::ranges::count_if(std::array{path.front(), path.back()}, is_inside);
  }

  // Swaps a square of this colour for an image that lies beside the part. Returns that, if there is one.
  std::optional<Square> swap_a_square(int colour, Edge ends) {
    const int least_neighbours = std::min(board_.rows(), board_.cols()) > 5 ? 3 : 2;
    std::optional<Square> taken;
    std::uint64_t seen = 0;
    for (Square square = 0; square < board_.cells(); ++square) {
      if (!in_part_[square] || board_.colour(square) != colour || forced_at(square) > 0) continue;
      if (square == ends.first || square == ends.second) continue;
      const auto is_inside = [&](Square other) { return other != square && in_part_[other]; };
      for (const Square member : orbit(square)) {
        const bool is_beside =
            member != square && std::ranges::count_if(problem_.neighbours(member), is_inside) >= least_neighbours;
        if (is_beside && random_.below(++seen) == 0) taken = member;
      }
    }
    if (taken) take(*taken);
    return taken;
  }

  bool changes_colour() const { return board_.colour(image(0)) != board_.colour(0); }

  // A path has one square more of its ends' colour, or as many of each if they differ. Returns how many more of the
  // part's squares have colour 0 than colour 1.
  int balance_colours(Edge ends) {
    constexpr int kMostSwaps = 16;
    int surplus = 0;
    for (Square square = 0; square < board_.cells(); ++square)
      surplus += in_part_[square] ? 1 - 2 * board_.colour(square) : 0;
    const int wanted = surplus % 2 == 0  ? 0
                       : ends != kNoEnds ? 1 - 2 * board_.colour(ends.second)
                                         : std::clamp(surplus, -1, 1);
    for (int swaps = 0; swaps < kMostSwaps && surplus != wanted && changes_colour(); ++swaps) {
      const int common = surplus > wanted ? 0 : 1;
      const std::optional<Square> taken = swap_a_square(common, ends);
      if (taken && board_.colour(*taken) != common) surplus += common == 0 ? -2 : 2;
    }
    return surplus;
  }

  Square in_part(Square square) const {
    while (!in_part_[square]) square = image(square);
    return square;
  }

  Edge ends_to_mirror() {
    const std::size_t turn = random_.below(kinds_.turns.size());
    const Square other_end = problem_.closed ? kinds_.turns[1 - turn] : problem_.start().value_or(kAnywhere);
    Edge ends{other_end == kAnywhere ? kAnywhere : in_part(other_end), in_part(kinds_.turns[turn])};
    const bool are_alike = ends.first != kAnywhere && board_.colour(ends.first) == board_.colour(ends.second);
    const bool must_be_alike = problem_.length() / 2 % 2 == 1;
    if (ends.first != kAnywhere && changes_colour() && are_alike != must_be_alike && forced_at(ends.second) == 0) {
      take(ends.second = image(ends.second));
    }
    return ends;
  }

  // A move out of the part, drawn from those whose squares have the colours that the ends of its tour need.
  Edge ends_to_shift(int surplus) {
    Edge ends = kNoEnds;
    std::uint64_t seen = 0;
    for (Square last = 0; last < board_.cells(); ++last) {
      if (!in_part_[last] || forced_at(last) > 1) continue;
      for (const Square beyond : problem_.neighbours(last)) {
        const Square first = in_part(beyond);
        const bool goes_round = first != beyond && (image(first) == beyond || image(beyond) == first);
        if (!goes_round || first == last || forced_at(first) > 1) continue;
        if (1 - board_.colour(first) - board_.colour(last) == surplus && random_.below(++seen) == 0)
          ends = {first, last};
      }
    }
    return ends;
  }

  // The part is posed on the least rectangle that holds it, where it often has no holes.
  Tour tour_of_part(Edge ends) {
    if (ends.first != kAnywhere && !in_part_[ends.first]) return {};  // the other end is its image, and took its place
    int top = board_.rows(), left = board_.cols(), rows = 0, cols = 0;
    for (Square square = 0; square < board_.cells(); ++square) {
      if (!in_part_[square]) continue;
      top = std::min(top, board_.row(square)), rows = std::max(rows, board_.row(square) + 1);
      left = std::min(left, board_.col(square)), cols = std::max(cols, board_.col(square) + 1);
    }
    rows -= top, cols -= left;
    const auto inward = [&](Square square) { return (board_.row(square) - top) * cols + board_.col(square) - left; };
    const auto outward = [&](Square cell) { return board_.at(top + cell / cols, left + cell % cols); };
    std::vector<Square> holes;
    for (Square cell = 0; cell < rows * cols; ++cell) {
      if (!in_part_[outward(cell)]) holes.push_back(cell);
    }
    Problem part{Board(rows, cols, std::move(holes))};
    if (part.length() < 2 || ends.first == ends.second) return {};
    if (ends.first != kAnywhere) part.pin_start(inward(ends.first));
    part.pin_end(inward(ends.second));
    for (const auto& [a, b] : problem_.required) {
      if (in_part_[a] && in_part_[b]) part.require(inward(a), inward(b));
    }
    for (const auto& [a, b] : problem_.forbidden) {
      if (in_part_[a] && in_part_[b]) part.forbid(inward(a), inward(b));
    }
    Tour tour = find_obstacle(part) ? Tour() : complete_briefly(part, random_.next(), meter_);
    std::ranges::transform(tour, tour.begin(), outward);
    return tour;
  }

  void mirror(Tour& tour) const {
    tour.reserve(problem_.length());
    for (std::size_t step = tour.size(); step-- > 0;) {
      if (image(tour[step]) != tour[step]) tour.push_back(image(tour[step]));
    }
  }

  void shift(Tour& tour) const {
    tour.reserve(problem_.length());
    const bool goes_forwards = problem_.is_move(tour.back(), image(tour.front()));
    for (std::size_t step = 0; std::ssize(tour) < problem_.length(); ++step) {
      tour.push_back(goes_forwards ? image(tour[step]) : image(image(image(tour[step]))));
    }
  }

  const Problem& problem_;
  const Board& board_;
  Symmetry symmetry_;
  SymmetricKinds kinds_;
  Random& random_;
  WorkMeter& meter_;
  std::map<Square, std::vector<Square>> forced_;
  std::vector<bool> in_part_;
};

}  // namespace

Tour unfold_a_part(const Problem& problem, Random& random, WorkMeter& meter) {
  constexpr int kAttempts = 6;
  if (problem.strict_warnsdorff || !pins_are_edges(problem)) return {};
  const Problem implied = with_implied_conditions(problem).value();
  Unfolder unfolder(implied, random, meter);
  Tour tour;
  for (int attempt = 0; attempt < kAttempts && tour.empty(); ++attempt) tour = unfolder.try_once(attempt);
  return tour;
}

}  // namespace ktour::construct
