#include "sample/search_table.hpp"

#include <bit>
#include <string>
#include <unordered_map>

#include "sample/diagram.hpp"
#include "search/search.hpp"

namespace ktour::sampling {
namespace {

// The same tours as sequences: each in both directions, and a cycle from one fixed square.
Problem as_sequences(Problem problem) {
  problem.undirected = problem.classes = false;
  if (problem.counts_cycles()) {
    Square first = 0;
    while (problem.board.is_hole(first)) ++first;
    problem.pin_start(first);
  }
  return problem;
}

class TreeBuilder {
 public:
  TreeBuilder(const Problem& problem, double most_nodes, const Allowance& allowance)
      : terrain_(as_sequences(problem)),
        position_(terrain_),
        most_nodes_(most_nodes),
        allowance_(allowance),
        layers_(problem.length()) {}

  std::optional<Diagram::Layers> build() {
    const State root = branch(terrain_.starts, 1);
    if (gave_up_) return std::nullopt;
    if (root == kDead) layers_[0].end_state();
    Diagram::Layers layers;
    for (Links& links : layers_) layers.push_back(std::make_shared<const Links>(std::move(links)));
    return layers;
  }

 private:
  using State = std::uint32_t;
  static constexpr State kDead = UINT32_MAX;
  static constexpr std::uint64_t kNodesBetweenChecks = 1 << 14;
  static constexpr std::uint64_t kNodesWorthRemembering = 16;  // of a dead end
  // The share done is a rough guide, and shared states save more as the search goes on, so it is trusted this little.
  static constexpr double kMostSurprise = 0x1p24;

  // The position's state in its layer. `share` is its part of the tree, if every fork splits a part evenly.
  State visit(double share) {
    if (++nodes_ % kNodesBetweenChecks == 0) check_budget();
    Neighbours next;
    for (unsigned moves = position_.remaining() == 0 ? 0 : position_.viable_moves(); moves != 0; moves &= moves - 1) {
      next.add(terrain_.after(position_.path().back(), std::countr_zero(moves)));
    }
    if (next.size() == 0) {
      share_done_ += share;
      return position_.remaining() == 0 ? 0 : kDead;
    }
    if (next.size() == 1) return branch(next, share);  // paths that meet here are merged at the next fork

    std::string key = position_key();
    if (const auto known = known_.find(key); known != known_.end()) {
      share_done_ += share;
      return known->second;
    }
    const std::uint64_t nodes_before = nodes_;
    const State state = branch(next, share);
    if (state != kDead || nodes_ - nodes_before >= kNodesWorthRemembering) known_.emplace(std::move(key), state);
    return state;
  }

  State branch(std::span<const Square> next, double share) {
    Links& links = layers_[position_.steps()];
    for (const Square square : next) {
      if (gave_up_) return kDead;
      position_.push(square);
      const State child = visit(share / static_cast<double>(next.size()));
      position_.pop();
      if (child != kDead) links.add(child, square);
    }
    if (links.child.size() == links.first.back()) return kDead;
    links.end_state();
    return links.states() - 1;
  }

  // All that the endings depend on.
  std::string position_key() const {
    const Tour& path = position_.path();
    const std::array<std::uint16_t, 2> ends{static_cast<std::uint16_t>(terrain_.problem.closed ? path.front() : 0),
                                            static_cast<std::uint16_t>(path.back())};
    std::string key(reinterpret_cast<const char*>(ends.data()), sizeof ends);
    return key.append(reinterpret_cast<const char*>(position_.unvisited().words.data()), key_bytes() - sizeof ends);
  }
  std::size_t key_bytes() const { return 2 * sizeof(std::uint16_t) + terrain_.words * sizeof(std::uint64_t); }

  void check_budget() {
    constexpr double kBytesOfEntry = 88;  // with its bucket, also while the buckets grow
    allowance_.control.throw_if_stopped();
    allowance_.control.report({{}, {}, "counting the search tree"});
    const auto nodes = static_cast<double>(nodes_);
    gave_up_ = nodes >= most_nodes_ || nodes > share_done_ * most_nodes_ * kMostSurprise;
    double bytes = static_cast<double>(known_.size()) * (kBytesOfEntry + 2 * static_cast<double>(key_bytes()));
    for (const Links& links : layers_) bytes += links.bytes() + static_cast<double>(links.states() * sizeof(Weight));
    allowance_.require(bytes);
  }

  const search::Terrain terrain_;
  search::Position position_;
  const double most_nodes_;
  const Allowance& allowance_;
  std::vector<Links> layers_;  // by the number of squares visited
  std::unordered_map<std::string, State> known_;
  std::uint64_t nodes_ = 0;
  double share_done_ = 0;
  bool gave_up_ = false;
};

}  // namespace

std::unique_ptr<Table> search_table(const Problem& problem, double most_nodes, const Allowance& allowance) {
  std::optional<Diagram::Layers> layers = TreeBuilder(problem, most_nodes, allowance).build();
  if (!layers) return nullptr;
  const auto as_tour = [](std::span<const std::uint16_t> squares) { return Tour(squares.begin(), squares.end()); };
  return std::make_unique<Diagram>(std::move(*layers), as_tour, allowance.control);
}

}  // namespace ktour::sampling
