#include "search/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/headroom.hpp"
#include "search/knuth.hpp"
#include "search/twins.hpp"
#include "search/walk.hpp"

namespace ktour {
namespace {

using search::Position;
using search::SearchContext;

constexpr std::size_t kMostPrefixes = 10'000'000;

bool keeps_a_first_move(const SearchContext& context, const Permutation& image) {
  return std::ranges::any_of(context.starts, [&](Square start) {
    return image[start] == start &&
           std::ranges::any_of(context.graph.neighbours(start), [&](Square next) { return image[next] == next; });
  });
}

// The symmetries under which one prefix can stand for its images. Those images must all differ, so mirrors are left out
// if one keeps a first move in place, as it does for a piece that moves along its axis. Where direction does not count
// there are none, since an image would not be in its canonical form.
std::vector<Symmetry> symmetries_to_use(const SearchContext& context, int prefix_length) {
  if (context.problem.ignores_direction() || prefix_length < 2) return {{}};
  std::vector<Symmetry> symmetries = context.group.symmetries;
  symmetries.resize(context.group.keeping_tours);
  if (std::ranges::any_of(context.group.tour_images().subspan(1),
                          [&](const Permutation& image) { return keeps_a_first_move(context, image); })) {
    std::erase_if(symmetries, [](Symmetry each) { return (each.flip_rows != each.flip_cols) != each.transpose; });
  }
  return symmetries;
}

bool is_least_image(const Board& board, const std::vector<Symmetry>& symmetries, const Tour& path) {
  return std::all_of(symmetries.begin() + 1, symmetries.end(), [&](Symmetry symmetry) {
    return std::pair{path[0], path[1]} < std::pair{symmetry(board, path[0]), symmetry(board, path[1])};
  });
}

int prefix_length(const SearchContext& context, int depth) {
  const int own = std::max(1, static_cast<int>(context.prefix.size()));
  return own + std::min(depth, context.problem.length() - own);
}

double estimate_prefixes(const SearchContext& context, int length) {
  constexpr int kWalks = 200;
  Random random(0);
  Position position(context);
  double sum = 0;
  for (int i = 0; i < kWalks && !context.starts.empty(); ++i) {
    // A walk that died still shows how wide the tree had grown.
    const search::KnuthProbe probe = knuth_probe(position, random, length);
    if (probe.arrived || probe.width > 1e15) sum += probe.width;
  }
  return sum / kWalks;
}

// Shows the progress of planning. Throws unless the cap has room for the copies that growing and saving the plan make.
void report_and_check_room(const Plan& plan, const Control& control) {
  constexpr std::uint64_t kCopies = 4;
  control.report({.phase = fmt::format("planning to depth {}", plan.depth)});
  require_room(room_under(control), kCopies * plan.branches.size() * sizeof(std::uint16_t),
               "the plan of prefixes, which a smaller ‹depth› shrinks,");
}

// Walks on from the prefixes of a shallower plan, or else from the starts. Nothing if there are too many.
std::optional<Plan> split(const SearchContext& context, const Plan* shallower, int depth, const Control& control) {
  constexpr std::size_t kPrefixesBetweenChecks = 1 << 15;
  const int length = prefix_length(context, depth);
  Plan plan{0, depth, symmetries_to_use(context, length), context.prefix};
  plan.branch_length = length - static_cast<int>(plan.stem.size());
  plan.depth = plan.true_depth();
  const bool drops_images = shallower == nullptr || shallower->prefix_length() < 2;
  if (shallower != nullptr) plan.branches.reserve(2 * shallower->size * plan.branch_length);
  search::Walk walk(context, length);
  Tour root = plan.stem;
  for (std::size_t index = 0; index < (shallower != nullptr ? shallower->size : 1); ++index) {
    if (shallower != nullptr) {
      root.resize(shallower->prefix_length());
      std::ranges::copy(shallower->branch(index), root.begin() + std::ssize(plan.stem));
      walk.restart_under(root);
    }
    while (walk.next(control)) {
      const Tour& path = walk.path();
      if (drops_images && !is_least_image(context.problem.board, plan.symmetries, path)) continue;
      plan.branches.insert(plan.branches.end(), path.begin() + std::ssize(plan.stem), path.end());
      if (++plan.size * plan.symmetries.size() > kMostPrefixes) return std::nullopt;
      if (plan.size % kPrefixesBetweenChecks == 0) report_and_check_room(plan, control);
    }
  }
  plan.nodes = walk.nodes() + (shallower != nullptr ? shallower->nodes : 0);
  return plan;
}

// Mirror images are dropped after the first move, so that the rest of the walk is spared them.
std::optional<Plan> split_at_depth(const SearchContext& context, int depth, const Control& control) {
  constexpr double kSurelyOver = 30.0 * kMostPrefixes;
  if (estimate_prefixes(context, prefix_length(context, depth)) >= kSurelyOver) return std::nullopt;
  if (prefix_length(context, depth) <= prefix_length(context, 1)) return split(context, nullptr, depth, control);
  const Plan first_moves = split(context, nullptr, 1, control).value();
  return split(context, &first_moves, depth, control);
}

// Enough prefixes to spread a listing's limit, and in each slice enough for their uneven sizes to even out. A board
// that is small enough to finish gets fewer, since larger subtrees merge more positions.
Plan split_at_default_depth(const SearchContext& context, Purpose purpose, int slices, const Control& control) {
  constexpr std::size_t kForEachSlice = 4096, kEnough = 1'000'000;
  const bool lists = purpose == Purpose::list;
  const std::size_t unsliced = context.problem.length() >= 50 ? 4096 : lists ? 512 : 128;
  const std::size_t with_images = lists ? 1024 : 0;
  const std::size_t wanted = std::max(unsliced, slices > 1 ? std::min(kForEachSlice * slices, kEnough) : 0);
  Plan plan = split(context, nullptr, 0, control).value();
  while (plan.size > 0 && plan.prefix_length() < context.problem.length() &&
         (plan.size < wanted || plan.size * plan.symmetries.size() < with_images)) {
    // Where the tree widens slowly, single steps would copy the prefixes too often.
    auto deeper = split(context, &plan, plan.depth + 1 + plan.depth / 16, control);
    if (!deeper) break;
    plan = std::move(*deeper);
  }
  return plan;
}

void shuffle(Plan& plan, std::uint64_t seed) {
  Random random(seed);
  const auto branch = [&](std::size_t index) { return plan.branches.data() + index * plan.branch_length; };
  for (std::size_t count = plan.size; count > 1; --count) {
    const std::size_t other = random.below(count);
    if (other != count - 1) std::swap_ranges(branch(count - 1), branch(count), branch(other));
  }
}

}  // namespace

Tour Plan::prefix(std::size_t index) const {
  Tour squares = stem;
  squares.insert(squares.end(), branch(index).begin(), branch(index).end());
  return squares;
}

Plan make_plan(const SearchContext& context, Purpose purpose, std::optional<int> depth, int slices,
               const Control& control) {
  std::optional<Plan> plan =
      depth ? split_at_depth(context, *depth, control) : split_at_default_depth(context, purpose, slices, control);
  if (!plan) {
    throw InputError(fmt::format("‹depth {}› gives more than {} prefixes; give a smaller depth, or leave it out",
                                 depth.value_or(0), with_commas(kMostPrefixes)));
  }
  if (purpose == Purpose::list) search::use_twins(context, *plan);
  shuffle(*plan, context.seed);
  return std::move(*plan);
}

}  // namespace ktour
