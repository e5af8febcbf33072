#include "search/turn.hpp"

#include <array>
#include <cstring>

#include "search/classes.hpp"
#include "search/tails.hpp"

namespace ktour::search {
namespace {

// A turn ends when it has this many tours or has spent this effort, in nodes of the kernel.
struct Ration {
  std::uint64_t tours, effort;
  std::uint64_t subtree_size;  // larger subtrees are split; with 0 the kernel is not used
};

// A listing takes one tour from every prefix, then a few, so that a small limit is spread over the tree. Only then
// come the large subtrees that the kernel is fast on.
constexpr std::array<Ration, 4> kRations{{
    {1, 1 << 11, 0},
    {8, 1 << 11, 0},
    {1 << 8, 1 << 13, 1 << 13},
    {1 << 16, 1 << 18, 1 << 20},
}};

constexpr std::uint64_t kStepEffort = 8;
constexpr std::uint64_t kMostTails = 1 << 17;

class Turn {
 public:
  Turn(const Terrain& terrain, Purpose purpose, Cursor& cursor)
      : terrain_(terrain),
        purpose_(purpose),
        cursor_(cursor),
        position_(terrain),
        ration_(purpose == Purpose::count ? kRations.back()
                                          : kRations[std::min<std::size_t>(cursor.turns, kRations.size() - 1)]) {
    position_.assign(cursor.path);
    // However large the board, there is enough for a walk to its end with some backing up.
    ration_.effort += 2 * kStepEffort * position_.remaining();
    if (purpose == Purpose::count) ration_.tours = UINT64_MAX;
  }

  Yield take() {
    std::vector<MoveSet>& untried = cursor_.untried;
    if (purpose_ == Purpose::list && cursor_.turns == 0 && !terrain_.fits_one_word()) follow_guide(untried);
    while (!untried.empty()) {
      if (untried.back() == 0) {
        untried.pop_back();
        position_.pop();
      } else if (yield_.tours >= ration_.tours || effort_ >= ration_.effort) {
        break;
      } else if (position_.remaining() == 0) {
        keep_path();
        untried.back() = 0;
      } else if (untried.back() == kEveryMove && take_subtree()) {
        untried.back() = 0;
      } else {
        step_down(untried);
      }
    }
    cursor_.path = position_.path();
    return std::move(yield_);
  }

 private:
  void spend(std::uint64_t nodes, std::uint64_t effort_each) {
    yield_.nodes += nodes;
    effort_ += nodes * effort_each;
  }

  void step_down(std::vector<MoveSet>& untried) {
    spend(1, kStepEffort * (1 + terrain_.words / 4 * (ration_.subtree_size > 0 ? 2 : 0)));
    const MoveSet moves = untried.back() &= position_.viable_moves();
    if (moves != 0) take_move(untried, position_.best_move(moves));
  }

  // On a large board, backing up seldom reaches the move that was wrong, and on a narrow one Warnsdorff's rule often
  // makes one. So the first way down is along a tour that is known, and the other moves stay pending as ever.
  void follow_guide(std::vector<MoveSet>& untried) {
    if (terrain_.guide == nullptr || untried.back() != kEveryMove || position_.steps() < 2) return;
    Problem problem = terrain_.problem;
    problem.undirected = problem.classes = false;
    for (int step = 0; step < position_.steps(); ++step) problem.pins[step] = position_.path()[step];
    const std::optional<Tour> tour = terrain_.guide(problem, terrain_.seed + position_.path().back());
    if (!tour || !contains(position_.ends(), tour->back())) return;
    while (position_.remaining() > 0) {
      const auto& destinations = terrain_.destinations[position_.path().back()];
      const auto move = std::ranges::find(destinations, (*tour)[position_.steps()]) - destinations.begin();
      take_move(untried, static_cast<int>(move));
    }
  }

  void take_move(std::vector<MoveSet>& untried, int move) {
    untried.back() = static_cast<MoveSet>(untried.back() ^ 1 << move);
    untried.push_back(kEveryMove);
    position_.push_move(move);
  }

  void keep_path() {
    if (!is_kept(terrain_, position_.path())) return;
    ++yield_.tours;
    if (purpose_ == Purpose::list) yield_.bundles.push_back({position_.path()});
  }

  // False if the subtree is too large to take whole.
  bool take_subtree() {
    if (ration_.subtree_size == 0 || !Endgame::fits(position_)) return false;
    thread_local Subtree subtree;
    const Endgame endgame(position_);
    const std::uint64_t node_effort = terrain_.fits_one_word() ? 1 : 2;
    if (endgame.length() > kSurelySmall) {
      const std::uint64_t size = subtree.estimate_size(endgame, terrain_.isa);
      spend(subtree.nodes(), node_effort);
      if (size > ration_.subtree_size) return false;
    }
    const auto most_nodes = std::min<std::uint64_t>(4 * ration_.subtree_size, Subtree::kMostNodes);
    const bool fits = subtree.search(endgame, terrain_.isa, static_cast<std::uint32_t>(most_nodes));
    spend(subtree.nodes(), node_effort);
    if (!fits) return false;
    if (subtree.tours() == 0 || (purpose_ == Purpose::count && !terrain_.problem.classes)) {
      yield_.tours += subtree.tours();
      return true;
    }
    if (subtree.tours() > kMostTails) return false;
    keep_tails(endgame, subtree);
    return true;
  }

  void keep_tails(const Endgame& endgame, Subtree& subtree) {
    const int stride = tail_stride(subtree);
    const std::shared_ptr<std::uint8_t[]> tails = write_tails(subtree, terrain_.isa);
    TourBundle bundle{position_.path(), endgame.squares(), tails, endgame.length(), stride, subtree.tours()};
    if (terrain_.problem.classes) {
      const TourBatch found = bundle.all();
      Tour tour;
      bundle.size = 0;
      for (std::size_t i = 0; i < found.size; ++i) {
        found.copy_tour(i, tour);
        if (is_kept(terrain_, tour)) std::memmove(tails.get() + bundle.size++ * stride, found.tail(i), stride);
      }
      effort_ += found.size * kStepEffort;
    }
    yield_.tours += bundle.size;
    if (purpose_ == Purpose::list && bundle.size > 0) yield_.bundles.push_back(std::move(bundle));
  }

  static constexpr int kSurelySmall = 18;

  const Terrain& terrain_;
  Purpose purpose_;
  Cursor& cursor_;
  Position position_;
  Ration ration_;
  std::uint64_t effort_ = 0;
  Yield yield_;
};

}  // namespace

Yield take_turn(const Terrain& terrain, Purpose purpose, Cursor& cursor) {
  return Turn(terrain, purpose, cursor).take();
}

}  // namespace ktour::search
