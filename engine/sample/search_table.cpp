#include "sample/search_table.hpp"

#include <string>
#include <unordered_map>

#include "sample/decision_diagram.hpp"
#include "search/search.hpp"

namespace ktour::sampling {
namespace {

// The same tours as sequences: each in both directions, and a cycle from one fixed square.
Problem as_sequences(const Problem& problem) {
  return search::subproblem(problem, problem.counts_cycles() ? Tour{problem.board.least_square()} : Tour());
}

// Judges by Knuth's estimate. That mostly falls short, so a tree that seems far too large really is.
bool seems_far_larger(const search::SearchContext& context, double most_nodes) {
  constexpr double kShareForWalks = 1.0 / 32;
  // The most by which shared states can shrink the tree. On 8x8 it is about 10 under the strict rule and 3 without it;
  // where squares have more neighbours, far more paths meet.
  const double most_saved = !context.is_plain ? 1 << 16 : context.problem.strict_warnsdorff ? 256 : 32;
  const int walks = static_cast<int>(std::clamp(most_nodes * kShareForWalks / context.problem.length(), 16.0, 8192.0));
  search::Position position(context);
  Random random(0);
  double nodes = 0;
  for (int walk = 0; walk < walks && !context.starts.empty(); ++walk) {
    nodes += knuth_probe(position, random, context.problem.length()).nodes;
    if (nodes / walks > most_nodes * most_saved) return true;
  }
  return false;
}

class TreeBuilder {
 public:
  TreeBuilder(const Problem& problem, double most_nodes, const MemoryAllowance& allowance)
      : context_(as_sequences(problem)),
        position_(context_),
        most_nodes_(most_nodes),
        allowance_(allowance),
        layers_(problem.length()) {}

  std::optional<DiagramLayers> build() {
    if (seems_far_larger(context_, most_nodes_)) return std::nullopt;
    const StateNumber root = branch(context_.starts);
    if (gave_up_) return std::nullopt;
    if (root == kDead) layers_[0].end_state();
    DiagramLayers layers;
    for (DiagramLayer& links : layers_) layers.push_back(std::make_shared<const DiagramLayer>(std::move(links)));
    return layers;
  }

 private:
  using StateNumber = std::uint32_t;
  static constexpr StateNumber kDead = UINT32_MAX;
  static constexpr std::uint64_t kNodesBetweenChecks = 1 << 14;
  static constexpr std::uint64_t kNodesWorthRemembering = 16;  // a dead end that took fewer is searched again

  // Searches on from the position, and returns its state's number in its layer.
  StateNumber visit() {
    if (++nodes_ % kNodesBetweenChecks == 0) check_budget();
    if (position_.remaining() == 0) return 0;
    Neighbours next;
    for (const Direction move : position_.viable_moves()) next.add(context_.after(position_.path().back(), move));
    if (next.size() == 0) return kDead;
    if (next.size() == 1) return branch(next);  // paths that meet here are merged at the next fork

    std::string key = position_key();
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    const std::uint64_t nodes_before = nodes_;
    const StateNumber state = branch(next);
    if (state != kDead || nodes_ - nodes_before >= kNodesWorthRemembering) known_.emplace(std::move(key), state);
    return state;
  }

  StateNumber branch(std::span<const Square> next) {
    DiagramLayer& links = layers_[position_.steps()];
    for (const Square square : next) {
      if (gave_up_) return kDead;
      position_.push(square);
      const StateNumber child = visit();
      position_.pop();
      if (child != kDead) links.add(child, square);
    }
    if (links.child.size() == links.first.back()) return kDead;
    links.end_state();
    return links.states() - 1;
  }

  // Positions with the same key have the same endings.
  std::string position_key() const {
    const Tour& path = position_.path();
    const std::array<std::uint16_t, 2> ends{static_cast<std::uint16_t>(context_.problem.closed ? path.front() : 0),
                                            static_cast<std::uint16_t>(path.back())};
    std::string key(reinterpret_cast<const char*>(ends.data()), sizeof ends);
    return key.append(reinterpret_cast<const char*>(position_.unvisited().words.data()), key_bytes() - sizeof ends);
  }
  std::size_t key_bytes() const { return 2 * sizeof(std::uint16_t) + context_.words * sizeof(std::uint64_t); }

  void check_budget() {
    constexpr double kBytesOfEntry = 88;  // with its bucket, also while the buckets grow
    allowance_.control.throw_if_stopped();
    allowance_.control.report({{}, {}, "counting the search tree"});
    gave_up_ = static_cast<double>(nodes_) >= most_nodes_;
    double bytes = static_cast<double>(known_.size()) * (kBytesOfEntry + 2 * static_cast<double>(key_bytes()));
    for (const DiagramLayer& links : layers_)
      bytes += links.bytes() + static_cast<double>(links.states() * sizeof(Weight));
    allowance_.require(bytes);
  }

  const search::SearchContext context_;
  search::Position position_;
  const double most_nodes_;
  const MemoryAllowance& allowance_;
  std::vector<DiagramLayer> layers_;  // by the number of squares visited
  std::unordered_map<std::string, StateNumber> known_;
  std::uint64_t nodes_ = 0;
  bool gave_up_ = false;
};

}  // namespace

std::unique_ptr<SamplingTable> search_table(const Problem& problem, double most_nodes,
                                            const MemoryAllowance& allowance) {
  std::optional<DiagramLayers> layers = TreeBuilder(problem, most_nodes, allowance).build();
  if (!layers) return nullptr;
  const auto as_tour = [](std::span<const std::uint16_t> squares) { return Tour(squares.begin(), squares.end()); };
  return std::make_unique<DecisionDiagram>(std::move(*layers), as_tour, allowance.control);
}

}  // namespace ktour::sampling
