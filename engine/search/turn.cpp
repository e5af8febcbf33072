#include "search/turn.hpp"

#include <cstring>

#include "search/classes.hpp"
#include "search/tails.hpp"

namespace ktour::search {
namespace {

constexpr std::uint64_t kStepEffort = 8;
constexpr std::uint64_t kMostNodes = 1 << 22;  // of one subtree: a stop has to wait for it
constexpr int kSurelySmall = 18;               // squares left, below which no subtree is worth an estimate

Subtree& thread_subtree() {
  thread_local Subtree subtree;
  return subtree;
}

class Turn {
 public:
  Turn(const SearchContext& context, Purpose purpose, Ration ration, Cursor& cursor)
      : context_(context), purpose_(purpose), ration_(ration), cursor_(cursor), position_(context) {
    // However large the board, there is enough for a walk to its end with some backing up.
    ration_.effort += 2 * kStepEffort * (context.problem.length() - cursor.path.size());
    // A large board's nodes take longer, and a graph has only so much room.
    if (!context.fits_one_word()) ration_.subtree_size = std::min(ration_.subtree_size, kMostNodes / 4);
    if (needs_tours()) ration_.subtree_size = std::min<std::uint64_t>(ration_.subtree_size, Subtree::kLargestGraph);
  }

  Yield take() {
    position_.assign(cursor_.path);
    if (purpose_ == Purpose::list && cursor_.turns == 0 && !context_.fits_one_word()) follow_guide();
    while (!untried_.empty()) {
      if (untried_.back() == 0) {
        untried_.pop_back();
        position_.pop();
      } else if (yield_.tours >= ration_.tours || effort_ >= ration_.effort) {
        break;
      } else if (position_.remaining() == 0) {
        keep_path();
        untried_.back() = 0;
      } else if (!take_subtree()) {
        step_down();
      }
    }
    cursor_.path = position_.path();
    return std::move(yield_);
  }

 private:
  // Classes are counted by looking at each tour.
  bool needs_tours() const { return purpose_ == Purpose::list || context_.problem.classes; }

  void spend(std::uint64_t nodes, std::uint64_t effort_each) {
    yield_.nodes += nodes;
    effort_ += nodes * effort_each;
  }
  void spend_on_subtree() { spend(subtree_.nodes(), context_.fits_one_word() ? 1 : 2); }

  void step_down() {
    spend(1, kStepEffort * (1 + context_.words / 4 * (ration_.subtree_size > 0 ? 2 : 0)));
    const MoveSet moves = untried_.back() &= position_.viable_moves();
    if (moves != 0) take_move(position_.best_move(moves));
  }

  // On a large board, backing up seldom reaches the move that was wrong, and on a narrow one Warnsdorff's rule often
  // makes one. So the first way down is along a tour that is known, and the other moves stay pending as ever.
  void follow_guide() {
    if (context_.guide == nullptr || untried_.back() != kEveryMove || position_.steps() < 2) return;
    Problem problem = context_.problem;
    problem.undirected = problem.classes = false;
    for (int step = 0; step < position_.steps(); ++step) problem.pins[step] = position_.path()[step];
    const std::optional<Tour> tour = context_.guide(problem, context_.seed + position_.path().back());
    if (!tour || !contains(position_.ends(), tour->back())) return;
    while (position_.remaining() > 0)
      take_move(context_.move_between(position_.path().back(), (*tour)[position_.steps()]));
  }

  void take_move(int move) {
    untried_.back() = static_cast<MoveSet>(untried_.back() ^ 1 << move);
    untried_.push_back(kEveryMove);
    position_.push_move(move);
  }

  void keep_path() {
    if (!is_kept(context_, position_.path())) return;
    ++yield_.tours;
    if (purpose_ == Purpose::list) yield_.bundles.push_back({position_.path()});
  }

  // Takes the largest part of what is pending, from the end of the path upwards, that the kernel can search in one go.
  // False if the moves from the last square are too much already.
  bool take_subtree() {
    if (ration_.subtree_size == 0 || !Endgame::fits(position_.steps(), context_.problem.length())) return false;
    const Tour path = position_.path();
    int root = 0;
    // An estimate may be far too low. Then it tries again, further down and with more caution.
    for (std::uint64_t most = ration_.subtree_size; (root = highest_root(path, root + 1, most)) != 0; most /= 4) {
      position_.assign(std::span(path).first(root));
      if (search({position_, std::span(path).subspan(root), std::span(untried_).subspan(root - 1)})) {
        untried_.resize(root);
        untried_.back() = 0;
        return true;
      }
    }
    position_.assign(path);
    return false;
  }

  // The fewest squares of the path, but at least `fewest`, under which no more than about `most` nodes are pending;
  // 0 if there is no such number.
  int highest_root(std::span<const Square> path, int fewest, std::uint64_t most) {
    const int length = context_.problem.length();
    int root = 0;
    for (int steps = static_cast<int>(path.size()); steps >= fewest && Endgame::fits(steps, length); --steps) {
      if (untried_[steps - 1] == 0) continue;
      position_.assign(path.first(steps));
      const std::uint64_t size = size_under(untried_[steps - 1], most);
      if (size > most) break;
      most -= size;
      root = steps;
    }
    return root;
  }

  // About how many nodes lie under these moves from the position, or else a number over `most`.
  std::uint64_t size_under(MoveSet moves, std::uint64_t most) {
    if (position_.remaining() <= kSurelySmall) return 0;
    const std::uint64_t size = subtree_.estimate_size({position_, {}, {&moves, 1}}, context_.isa, most);
    spend_on_subtree();
    return size;
  }

  // False if the endgame turns out too large.
  bool search(const Endgame& endgame) {
    const std::uint64_t most_nodes = std::min(4 * ration_.subtree_size, kMostNodes);
    const bool fits = subtree_.search(endgame, context_.isa, static_cast<std::uint32_t>(most_nodes),
                                      needs_tours() ? Subtree::Keep::graph : Subtree::Keep::count);
    spend_on_subtree();
    if (!fits) return false;
    if (subtree_.tours() == 0 || !needs_tours()) {
      yield_.tours += subtree_.tours();
      return true;
    }
    if (subtree_.tours() > kMostTails) return false;
    keep_tails(endgame);
    return true;
  }

  void keep_tails(const Endgame& endgame) {
    const int stride = tail_stride(subtree_);
    const std::shared_ptr<std::uint8_t[]> tails = write_tails(subtree_, context_.isa);
    TourBundle bundle{position_.path(), endgame.squares(), tails, endgame.length(), stride, subtree_.tours()};
    if (context_.problem.classes) {
      const TourBatch found = bundle.all();
      Tour tour;
      bundle.size = 0;
      for (std::size_t i = 0; i < found.size; ++i) {
        found.copy_tour(i, tour);
        if (is_kept(context_, tour)) std::memmove(tails.get() + bundle.size++ * stride, found.tail(i), stride);
      }
      effort_ += found.size * kStepEffort;
    }
    yield_.tours += bundle.size;
    if (purpose_ == Purpose::list && bundle.size > 0) yield_.bundles.push_back(std::move(bundle));
  }

  const SearchContext& context_;
  Purpose purpose_;
  Ration ration_;
  Cursor& cursor_;
  std::vector<MoveSet>& untried_ = cursor_.untried;
  Position position_;
  Subtree& subtree_ = thread_subtree();
  std::uint64_t effort_ = 0;
  Yield yield_;
};

}  // namespace

Yield take_turn(const SearchContext& context, Purpose purpose, Ration ration, Cursor& cursor) {
  return Turn(context, purpose, ration, cursor).take();
}

}  // namespace ktour::search
