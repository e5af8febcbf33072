#include "search/quantum.hpp"

#include <cstring>
#include <utility>

#include "board/features.hpp"
#include "search/classes.hpp"
#include "search/tails.hpp"

namespace ktour::search {
namespace {

constexpr std::uint64_t kStepEffort = 8;
constexpr std::uint64_t kMostNodes = 1 << 22;  // in one subtree, which a stop cannot interrupt
constexpr int kSurelySmall = 18;               // with so few squares left, a subtree fits without an estimate
constexpr int kFewOrbits = 16;  // with so few orbits left, all symmetric endings take about a millisecond
constexpr int kFewIfDense = 6;  // replaces both on a board whose last squares may all be neighbours

// SymmetricPath::finish checks the ends and the forbidden moves, and is_kept checks the class.
constexpr Abilities kSymmetricFinish{"finishing a symmetric path",
                                     abilities::kAnyMoves | abilities::kConventions |
                                         Features{Feature::holes, Feature::start, Feature::end, Feature::prefix,
                                                  Feature::closed, Feature::forbid, Feature::symmetry}};

// Runs a cursor until its budget is spent. It keeps two measures of work: `effort_`, a simple one, ends the quantum,
// and the yield's cost, which follows the time more closely, tells the queue when to consult the oracle.
class CursorSearch {
 public:
  CursorSearch(const SearchContext& context, Purpose purpose, Budget budget, Cursor& cursor, SubtreeLimits limits,
               Arena arena, std::optional<Square> pivot)
      : context_(context),
        purpose_(purpose),
        budget_(budget),
        limits_(limits),
        cursor_(cursor),
        position_(context, pivot),
        subtree_(limits, arena) {
    // However large the board, there is enough for a walk to its end with some backing up.
    budget_.effort += 2 * kStepEffort * (context.problem.length() - cursor.path.size());
    // A large board's nodes take longer.
    if (!context.fits_one_word()) budget_.subtree_size = std::min(budget_.subtree_size, kMostNodes / 4);
    const std::uint64_t likely_to_fit = limits.keeps_graph ? limits.most_in_graph() : 16 * limits.widest_level;
    budget_.subtree_size = std::min(budget_.subtree_size, likely_to_fit);
  }

  Yield run() {
    position_.assign(cursor_.path);
    // A plan whose prefixes are whole tours leaves nothing else to look at.
    if (position_.remaining() == 0 && cursor_.quanta == 0) yield_.nodes += position_.steps();
    if (purpose_ == Purpose::list && cursor_.quanta == 0 && !context_.fits_one_word()) follow_guess();
    while (!untried_.empty()) {
      if (untried_.back().empty()) {
        untried_.pop_back();
        position_.pop();
      } else if (yield_.tours >= budget_.tours || effort_ >= budget_.effort) {
        break;
      } else if (position_.remaining() == 0) {
        keep(position_.path());
        untried_.back() = {};
      } else if (!(context_.quotient ? take_symmetric_subtree() : take_subtree())) {
        step_down();
      }
    }
    cursor_.path = position_.path();
    return std::move(yield_);
  }

 private:
  void spend_on_subtree() {
    yield_.nodes += subtree_.nodes();
    effort_ += std::uint64_t{subtree_.nodes()} * (context_.fits_one_word() ? 1 : 2);
    yield_.cost += Effort{subtree_.nodes()} * (context_.fits_one_word() ? 1 : 6);
    yield_.cost += context_.step_domains.restricts() ? 1500 : 300;
  }

  void step_down() {
    ++yield_.nodes;
    effort_ += kStepEffort * (1 + context_.words / 4 * (budget_.subtree_size > 0 ? 2 : 0));
    yield_.cost += context_.fits_one_word() ? 10 : 20 * context_.words;
    const ArcSet moves = untried_.back() &= position_.viable_moves();
    if (!moves.empty()) take_move(position_.best_move(moves));
  }

  // Makes the first descent along a tour from the oracle; the other moves stay pending. On a narrow board Warnsdorff's
  // rule often makes a wrong move, and on a large one backing up seldom reaches it.
  void follow_guess() {
    if (context_.oracle == nullptr || untried_.back() != context_.every_move || position_.steps() < 2) return;
    const Tour& path = position_.path();
    const Advice advice = context_.oracle->guess(subproblem(context_.problem, path), context_.seed + path.back());
    yield_.cost += advice.effort;
    if (advice.tour.empty() || !contains(position_.ends(), advice.tour.back())) return;
    while (position_.remaining() > 0) take_move(context_.move_between(path.back(), advice.tour[path.size()]));
  }

  void take_move(Direction move) {
    untried_.back() = untried_.back().without(move);
    untried_.push_back(context_.every_move);
    position_.push_move(move);
  }

  void keep(const Tour& tour) {
    if (!is_kept(context_, tour)) return;
    ++yield_.tours;
    if (purpose_ == Purpose::list) yield_.bundles.push_back({written_form(context_, tour)});
  }

  // Finds all the endings of a symmetric path in one call, which is several times faster than stepping. False if the
  // path is too far from its end, or has conditions that SymmetricPath::finish does not check.
  bool take_symmetric_subtree() {
    SymmetricPath& path = *position_.symmetric();
    if (budget_.subtree_size == 0 || !can_finish_symmetric_ ||
        path.fresh_orbits() > (is_sparse_ ? kFewOrbits : kFewIfDense) ||
        position_.steps() < std::max<std::ptrdiff_t>(2, std::ssize(context_.prefix))) {
      return false;
    }
    const std::uint64_t before = yield_.tours;
    const std::uint64_t nodes = path.finish(std::exchange(untried_.back(), {}), [&](const Tour& tour) { keep(tour); });
    yield_.nodes += nodes;
    yield_.cost += 6 * static_cast<Effort>(nodes);
    effort_ += 1 + nodes + (purpose_ == Purpose::list ? (yield_.tours - before) * context_.problem.length() / 4 : 0);
    return true;
  }

  // Climbs the path as far as all that is pending below still fits one subtree, and searches that. False if even the
  // moves from the last square are too much.
  bool take_subtree() {
    if (budget_.subtree_size == 0 || !Endgame::fits(position_.steps(), context_.problem.length())) return false;
    const Tour path = position_.path();
    int root = 0;
    // An estimate may be far too low. Then it tries again, further down and with more caution.
    for (std::uint64_t most = budget_.subtree_size; (root = highest_root(path, root + 1, most)) != 0; most /= 4) {
      position_.assign(std::span(path).first(root));
      if (search({position_, std::span(path).subspan(root), std::span(untried_).subspan(root - 1)})) {
        untried_.resize(root);
        untried_.back() = {};
        return true;
      }
    }
    position_.assign(path);
    return false;
  }

  // The length of the shortest opening of the path, of at least `fewest` squares, under which about `most` nodes or
  // fewer are pending; 0 if there is none.
  int highest_root(std::span<const Square> path, int fewest, std::uint64_t most) {
    const int length = context_.problem.length();
    int root = 0;
    for (int steps = static_cast<int>(path.size()); steps >= fewest && Endgame::fits(steps, length); --steps) {
      if (untried_[steps - 1].empty()) continue;
      position_.assign(path.first(steps));
      const std::uint64_t size = size_under(untried_[steps - 1], most);
      if (size > most) break;
      most -= size;
      root = steps;
    }
    return root;
  }

  // About how many nodes lie under these moves from the position, or else a number over `most`.
  std::uint64_t size_under(ArcSet moves, std::uint64_t most) {
    if (position_.remaining() <= (is_sparse_ ? kSurelySmall : kFewIfDense)) return 0;
    const std::uint64_t size = subtree_.estimate_size({position_, {}, {&moves, 1}}, context_.isa, most);
    spend_on_subtree();
    return size;
  }

  // False if the endgame turns out too large.
  bool search(const Endgame& endgame) {
    const std::uint64_t most_nodes = std::min(4 * budget_.subtree_size, kMostNodes);
    const bool fits = subtree_.search(endgame, context_.isa, static_cast<std::uint32_t>(most_nodes));
    spend_on_subtree();
    if (!fits) return false;
    if (subtree_.tours() == 0 || !limits_.keeps_graph) {
      add_tours(yield_.tours, subtree_.tours());
      return true;
    }
    if (subtree_.tours() > limits_.most_tails()) return false;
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
      yield_.cost += static_cast<Effort>(found.size) * (10 + 4 * context_.words);
    }
    yield_.tours += bundle.size;
    if (purpose_ == Purpose::list && bundle.size > 0) yield_.bundles.push_back(std::move(bundle));
  }

  const SearchContext& context_;
  Purpose purpose_;
  Budget budget_;
  SubtreeLimits limits_;
  Cursor& cursor_;
  std::vector<ArcSet>& untried_ = cursor_.untried;
  Position position_;
  Subtree subtree_;
  const bool can_finish_symmetric_ = context_.quotient && honours(kSymmetricFinish, context_.problem);
  const bool is_sparse_ = context_.is_plain || context_.arcs <= 4;
  std::uint64_t effort_ = 0;
  Yield yield_;
};

}  // namespace

void add_tours(std::uint64_t& sum, std::uint64_t more) {
  if (!__builtin_add_overflow(sum, more, &sum)) return;
  throw ResourceError("the search counts only to 2^64, and there are more tours; use ‹method frontier› or ‹estimate›");
}

Yield run_quantum(const SearchContext& context, Purpose purpose, Budget budget, Cursor& cursor, SubtreeLimits limits,
                  Arena arena, std::optional<Square> pivot) {
  return CursorSearch(context, purpose, budget, cursor, limits, arena, pivot).run();
}

}  // namespace ktour::search
