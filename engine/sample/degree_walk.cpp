// Walking the degree table. A step reads a dozen weights that lie far apart, so one walk alone would mostly wait for
// memory. Many walks go through a layer together: a group asks for all its weights first, and chooses afterwards.
#include <array>
#include <bit>
#include <numeric>

#include "sample/degree_table.hpp"
#include "sample/pieces.hpp"

namespace ktour::sampling {

class DegreeTable::Walks {
 public:
  Walks(const DegreeTable& table, std::span<Attempt> attempts)
      : table_(table),
        sweep_(table.sweep_),
        attempts_(attempts),
        choices_(attempts.size() * sweep_.turns.size()),
        cells_(attempts.size() * (Pieces::kOwnCells + sweep_.nodes())) {
    for (std::uint32_t i = 0; i < attempts.size(); ++i) {
      walks_.push_back({attempts[i].random.below(table.weights_[0][0]), i, 0, 0});
      std::iota(&pieces_of(i).far_end(0), &pieces_of(i).far_end(0) + sweep_.nodes(), Pieces::Cell{0});
    }
  }

  void run() {
    for (std::size_t turn = 0; turn < sweep_.turns.size() && !walks_.empty(); ++turn) take_turn(turn);
    for (const Walk& walk : walks_) {
      attempts_[walk.attempt].tour = sweep_.trace({choices_of(walk.attempt), sweep_.turns.size()});
    }
  }

 private:
  static constexpr std::size_t kGroup = 8;

  struct Walk {
    std::uint64_t below_weight;
    std::uint32_t attempt, outer, inner;
  };
  struct Child {
    const Weight* weight;
    int choice;
  };

  std::uint16_t* choices_of(std::size_t attempt) { return choices_.data() + attempt * sweep_.turns.size(); }
  Pieces pieces_of(std::size_t attempt) { return Pieces(&cells_[attempt * (Pieces::kOwnCells + sweep_.nodes())]); }

  void take_turn(std::size_t turn) {
    const std::size_t choices = sweep_.turns[turn].choices.size();
    children_.resize(kGroup * choices);
    std::array<int, kGroup> found{};
    std::size_t kept = 0;
    for (std::size_t first = 0; first < walks_.size(); first += kGroup) {
      const std::size_t size = std::min(kGroup, walks_.size() - first);
      for (std::size_t i = 0; i < size; ++i)
        found[i] = fetch_children(turn, walks_[first + i], &children_[i * choices]);
      for (std::size_t i = 0; i < size; ++i) {
        Walk walk = walks_[first + i];
        if (step(turn, walk, &children_[i * choices], found[i])) walks_[kept++] = walk;
      }
    }
    walks_.resize(kept);
  }

  int fetch_children(std::size_t turn, const Walk& walk, Child* children) const {
    const HalfLinks &outer = table_.layers_[turn].outer_links, &inner = table_.layers_[turn].inner_links;
    const std::uint32_t *outers = outer.from(walk.outer), *inners = inner.from(walk.inner);
    const std::int64_t* const start = table_.layers_[turn + 1].start.data();
    const Weight* const weights = table_.weights_[turn + 1].data();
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

  // False if the walk draws a blank or closes a cycle too early.
  bool step(std::size_t turn, Walk& walk, const Child* children, int found) {
    const Layer& layer = table_.layers_[turn];
    walk.below_weight = table_.weights_[turn].ticket(walk.below_weight, attempts_[walk.attempt].random);
    const int holder = holder_of(walk.below_weight, found, [&](int child) { return *children[child].weight; });
    if (holder == found) return false;
    const int choice = children[holder].choice;
    choices_of(walk.attempt)[turn] = static_cast<std::uint16_t>(choice);
    walk.outer = layer.outer_links.after(walk.outer, choice);
    walk.inner = layer.inner_links.after(walk.inner, choice);
    const bool is_last = turn + 1 == sweep_.turns.size();
    if (!is_last) {
      table_.layers_[turn + 1].outer_links.prefetch(walk.outer);
      table_.layers_[turn + 1].inner_links.prefetch(walk.inner);
    }

    const auto [one, other] = sweep_.turns[turn].choices[choice].to;
    if (other == kOutside) return true;  // a path that is finished too early leaves a cycle, which shows later
    const bool closes = pieces_of(walk.attempt).join(one, other) == Pieces::Joined::cycle;
    return !closes || (sweep_.closed && is_last);
  }

  const DegreeTable& table_;
  const Sweep& sweep_;
  std::span<Attempt> attempts_;
  std::vector<Walk> walks_;  // those still under way
  std::vector<std::uint16_t> choices_;
  std::vector<Pieces::Cell> cells_;  // a receiver's place is its node
  std::vector<Child> children_;
};

void DegreeTable::attempt(std::span<Attempt> attempts) const { Walks(*this, attempts).run(); }

}  // namespace ktour::sampling
