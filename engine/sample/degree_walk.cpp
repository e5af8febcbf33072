// Walks through the degree table. A step reads a dozen weights that lie far apart, so a lone walk would mostly wait for
// memory. Instead many walks cross each layer together: a group prefetches all its weights, and then chooses.
#include <array>
#include <bit>
#include <numeric>

#include "sample/degree_table.hpp"
#include "sample/mate_level.hpp"

namespace ktour::sampling {

class DegreeTable::DegreeWalks {
 public:
  DegreeWalks(const DegreeTable& table, std::span<Attempt> attempts)
      : table_(table),
        sweep_(table.sweep_),
        attempts_(attempts),
        choices_(attempts.size() * sweep_.levels.size()),
        cells_(attempts.size() * (MateView::kOwnCells + sweep_.nodes())) {
    for (std::uint32_t i = 0; i < attempts.size(); ++i) {
      walks_.push_back({attempts[i].random.below(table.weights_[0][0]), i, 0, 0});
      std::iota(cells_of(i) + MateView::kOwnCells, cells_of(i + 1), MateCell{0});
    }
    if (!attempts.empty() && !attempts.front().symmetries.empty()) watch(attempts.front().symmetries);
  }

  void run() {
    for (std::size_t level = 0; level < sweep_.levels.size() && !walks_.empty(); ++level) take_level(level);
    for (const DegreeWalk& walk : walks_) {
      attempts_[walk.attempt].tour = sweep_.trace({choices_of(walk.attempt), sweep_.levels.size()});
    }
  }

 private:
  static constexpr std::size_t kGroup = 8;

  struct DegreeWalk {
    std::uint64_t below_weight;
    std::uint32_t attempt, outer, inner;
  };
  struct WeighedChoice {
    const Weight* weight;
    int choice;
  };

  std::uint16_t* choices_of(std::size_t attempt) { return choices_.data() + attempt * sweep_.levels.size(); }
  MateCell* cells_of(std::size_t attempt) { return cells_.data() + attempt * (MateView::kOwnCells + sweep_.nodes()); }

  // Prepares to follow which of these symmetries each walk still has.
  void watch(std::span<const Permutation> symmetries) {
    level_of_.assign(sweep_.nodes(), SIZE_MAX);
    for (std::size_t level = 0; level < sweep_.levels.size(); ++level) level_of_[sweep_.levels[level].chooser] = level;
    for (const Permutation& image : symmetries) {
      std::vector<Node>& nodes = images_.emplace_back();
      for (const Square square : sweep_.squares) nodes.push_back(node_of(sweep_.squares, image[square]));
    }
    unbroken_.assign(attempts_.size(), (1U << symmetries.size()) - 1);
  }

  // A symmetry is broken once a move is made whose image was passed over at an earlier level.
  bool may_have_its_symmetries(std::size_t attempt, std::size_t level) {
    const int needed = attempts_[attempt].symmetries_needed;
    if (needed == 0) return true;
    const auto chosen_at = [&](std::size_t at) { return sweep_.levels[at].choices[choices_of(attempt)[at]].to; };
    for (std::size_t i = 0; i < images_.size(); ++i) {
      for (const Node to : chosen_at(level)) {
        if (to == kOutside) continue;
        Node chooser = images_[i][sweep_.levels[level].chooser], receiver = images_[i][to];
        if (level_of_[chooser] == SIZE_MAX) std::swap(chooser, receiver);
        if (level_of_[chooser] > level) continue;
        const auto [one, other] = chosen_at(level_of_[chooser]);
        if (one != receiver && other != receiver) unbroken_[attempt] &= ~(1U << i);
      }
    }
    return std::popcount(unbroken_[attempt]) >= needed;
  }

  void take_level(std::size_t level) {
    const std::size_t choices = sweep_.levels[level].choices.size();
    children_.resize(kGroup * choices);
    std::array<int, kGroup> found{};
    std::size_t kept = 0;
    for (std::size_t first = 0; first < walks_.size(); first += kGroup) {
      const std::size_t size = std::min(kGroup, walks_.size() - first);
      for (std::size_t i = 0; i < size; ++i)
        found[i] = fetch_children(level, walks_[first + i], &children_[i * choices]);
      for (std::size_t i = 0; i < size; ++i) {
        DegreeWalk walk = walks_[first + i];
        if (step(level, walk, &children_[i * choices], found[i]) &&
            (images_.empty() || may_have_its_symmetries(walk.attempt, level))) {
          walks_[kept++] = walk;
        }
      }
    }
    walks_.resize(kept);
  }

  int fetch_children(std::size_t level, const DegreeWalk& walk, WeighedChoice* children) const {
    const HalfLinks &outer = table_.layers_[level].outer_links, &inner = table_.layers_[level].inner_links;
    const std::uint32_t *outers = outer.from(walk.outer), *inners = inner.from(walk.inner);
    const std::int64_t* const start = table_.layers_[level + 1].start.data();
    const Weight* const weights = table_.weights_[level + 1].data();
    int found = 0;
    for (int word = 0; word < outer.words(); ++word) {
      std::uint64_t open = outer.open_choices(walk.outer)[word] & inner.open_choices(walk.inner)[word];
      for (; open != 0; open &= open - 1) {
        const int choice = 64 * word + std::countr_zero(open);
        const Weight* weight = weights + (start[outers[outer.effect_of(choice)]] + inners[inner.effect_of(choice)]);
        __builtin_prefetch(weight);
        children[found++] = {weight, choice};
      }
    }
    return found;
  }

  // False if the walk draws a blank ticket or closes a cycle too early.
  bool step(std::size_t level, DegreeWalk& walk, const WeighedChoice* children, int found) {
    const PatternLayer& layer = table_.layers_[level];
    walk.below_weight = table_.weights_[level].ticket(walk.below_weight, attempts_[walk.attempt].random);
    const int holder = holder_of(walk.below_weight, found, [&](int child) { return *children[child].weight; });
    if (holder == found) return false;
    const int choice = children[holder].choice;
    choices_of(walk.attempt)[level] = static_cast<std::uint16_t>(choice);
    walk.outer = layer.outer_links.after(walk.outer, choice);
    walk.inner = layer.inner_links.after(walk.inner, choice);
    const bool is_last = level + 1 == sweep_.levels.size();
    if (!is_last) {
      table_.layers_[level + 1].outer_links.prefetch(walk.outer);
      table_.layers_[level + 1].inner_links.prefetch(walk.inner);
    }

    const auto [one, other] = sweep_.levels[level].choices[choice].to;
    if (other == kOutside) return true;  // a path that is finished too early leaves a cycle, which shows later
    const bool closes = MateView(cells_of(walk.attempt)).add_edge(one, other) == Closure::cycle;
    return !closes || (sweep_.closed && is_last);
  }

  const DegreeTable& table_;
  const ColourSweep& sweep_;
  std::span<Attempt> attempts_;
  std::vector<DegreeWalk> walks_;  // those still under way
  std::vector<std::uint16_t> choices_;
  std::vector<MateCell> cells_;  // a receiver's place is its node
  std::vector<WeighedChoice> children_;

  // For attempts that need symmetries.
  std::vector<std::vector<Node>> images_;
  std::vector<std::size_t> level_of_;  // by node; SIZE_MAX for a receiver
  std::vector<unsigned> unbroken_;     // by attempt, a bit for each symmetry
};

void DegreeTable::attempt(std::span<Attempt> attempts) const { DegreeWalks(*this, attempts).run(); }

}  // namespace ktour::sampling
