#include "search/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "search/walk.hpp"

namespace ktour {
namespace {

using search::Position;
using search::SearchContext;

constexpr std::size_t kMostPrefixes = 10'000'000;

// No symmetry but the identity keeps a move in place, so the images of a prefix of two squares or more all differ.
// Where direction does not count, an image would not be in its canonical form.
std::vector<Symmetry> symmetries_to_use(const Problem& problem, int prefix_length) {
  if (problem.ignores_direction() || prefix_length < 2) return {{}};
  return symmetries_of(problem);
}

bool is_least_image(const Board& board, const std::vector<Symmetry>& symmetries, const Tour& path) {
  return std::all_of(symmetries.begin() + 1, symmetries.end(), [&](Symmetry symmetry) {
    return std::pair{path[0], path[1]} < std::pair{symmetry(board, path[0]), symmetry(board, path[1])};
  });
}

int prefix_length(const SearchContext& context, int depth) {
  return std::min(std::max(1, static_cast<int>(context.prefix.size())) + depth, context.problem.length());
}

// Knuth's estimate: the mean, over random walks, of the product of the choices on the way.
double estimate_prefixes(const SearchContext& context, int length) {
  constexpr int kWalks = 200;
  Random random(0);
  Position position(context);
  double sum = 0;
  for (int i = 0; i < kWalks && !context.starts.empty(); ++i) {
    position.assign({&context.starts[random.below(context.starts.size())], 1});
    auto paths = static_cast<double>(context.starts.size());
    for (unsigned moves = 0; position.steps() < length && (moves = position.viable_moves()) != 0;) {
      paths *= std::popcount(moves);
      position.push_move(search::nth_of(moves, static_cast<int>(random.below(std::popcount(moves)))));
    }
    // A walk that died still shows how wide the tree had grown.
    if (position.steps() == length || paths > 1e15) sum += paths;
  }
  return sum / kWalks;
}

std::optional<Plan> split(const SearchContext& context, int depth, const Control& control) {
  const int length = prefix_length(context, depth);
  Plan plan{depth, symmetries_to_use(context.problem, length), context.prefix};
  plan.branch_length = length - static_cast<int>(plan.stem.size());
  search::Walk walk(context, length);
  for (std::size_t all = 1; walk.next(control); ++all) {
    if (all > kMostPrefixes) return std::nullopt;
    const Tour& path = walk.path();
    if (!is_least_image(context.problem.board, plan.symmetries, path)) continue;
    for (auto i = plan.stem.size(); i < path.size(); ++i) plan.branches.push_back(static_cast<std::uint16_t>(path[i]));
    ++plan.size;
  }
  return plan;
}

// Enough prefixes to spread a listing's limit, and in each slice enough for their uneven sizes to even out. A board
// that is small enough to finish gets fewer, since larger subtrees merge more positions.
Plan split_at_default_depth(const SearchContext& context, Purpose purpose, int slices, const Control& control) {
  constexpr std::size_t kForEachSlice = 4096, kEnough = 1'000'000;
  const bool lists = purpose == Purpose::list;
  const std::size_t unsliced = context.problem.length() >= 50 ? 4096 : lists ? 512 : 128;
  const std::size_t with_images = lists ? 1024 : 0;
  const std::size_t wanted = std::max(unsliced, slices > 1 ? std::min(kForEachSlice * slices, kEnough) : 0);
  Plan plan = *split(context, 0, control);
  while (plan.size > 0 && prefix_length(context, plan.depth) < context.problem.length() &&
         (plan.size < wanted || plan.size * plan.symmetries.size() < with_images)) {
    // Where the tree widens slowly, single steps would walk its top too often.
    auto deeper = split(context, plan.depth + 1 + plan.depth / 16, control);
    if (!deeper) break;
    plan = std::move(*deeper);
  }
  return plan;
}

void shuffle(Plan& plan, std::uint64_t seed) {
  Random random(seed);
  const auto branch = [&](std::size_t index) {
    return plan.branches.begin() + static_cast<std::ptrdiff_t>(index * plan.branch_length);
  };
  for (std::size_t count = plan.size; count > 1; --count) {
    const std::size_t other = random.below(count);
    if (other != count - 1) std::swap_ranges(branch(count - 1), branch(count), branch(other));
  }
}

}  // namespace

Tour Plan::prefix(std::size_t index) const {
  Tour squares = stem;
  const std::uint16_t* const branch = branches.data() + index * branch_length;
  squares.insert(squares.end(), branch, branch + branch_length);
  return squares;
}

Plan make_plan(const SearchContext& context, Purpose purpose, std::optional<int> depth, int slices,
               const Control& control) {
  constexpr double kSurelyOver = 30.0 * kMostPrefixes;
  std::optional<Plan> plan;
  if (!depth) {
    plan = split_at_default_depth(context, purpose, slices, control);
  } else if (estimate_prefixes(context, prefix_length(context, *depth)) < kSurelyOver) {
    plan = split(context, *depth, control);
  }
  if (!plan) {
    throw InputError(fmt::format("--depth {} gives more than {} prefixes; give a smaller depth, or leave it out",
                                 *depth, with_commas(kMostPrefixes)));
  }
  shuffle(*plan, context.seed);
  return std::move(*plan);
}

}  // namespace ktour
