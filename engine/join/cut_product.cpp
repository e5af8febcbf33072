#include "join/cut_product.hpp"

#include <algorithm>

#include "join/group_fit.hpp"

namespace ktour::join {

// Gathers tails until they fill much of the first-level cache, and then passes them on.
class CutProduct::ProductWriter {
 public:
  ProductWriter(const CutProduct& product, Isa isa, const BatchVisitor& visit)
      : product_(product), isa_(isa), stride_(tail_stride(isa)), visit_(visit), stem_(product.remainder_.stem()) {
    stem_.push_back(product.remainder_.squares()[product.first_]);
    for (const int half : {0, 1}) {
      leads_[half] = takes_couples(isa) && has(product.remainder_.half(half).members, product.first_) ? 1 : 0;
    }
  }

  // Writes the tours in [from, to) of these two groups.
  void write(const SolutionGroup& first, const SolutionGroup& second, std::size_t from, std::size_t to) {
    const std::size_t width = second.members.size();
    std::array<DirectedSegment, kMostRounds> own, theirs;
    const std::size_t rounds = (product_.segments_ + 1) / 2;
    Label at = product_.first_;
    for (std::size_t round = 0; round < rounds; ++round) {
      own[round] = first.segment_from[at];
      theirs[round] = second.segment_from[first.mate[at]];
      at = second.mate[first.mate[at]];
    }
    const std::size_t first_row = from / width, rows = (to + width - 1) / width - first_row;
    first_.arrange(isa_, std::span(first.members).subspan(first_row, rows), std::span(own).first(rounds), leads_[0]);
    second_.arrange(isa_, second.members, std::span(theirs).first(rounds), leads_[1]);

    // Only whole rows are made. The surplus at either end, which a block has once at most, is left out of the batch.
    assert(from == 0 || filled_ == 0);
    skipped_ += from % width;
    for (std::size_t row = 0; row < rows;) {
      if ((filled_ + width) * stride_ > kTailBytes) flush();
      const std::size_t more = std::min(rows - row, (kTailBytes / stride_ - filled_) / width);
      interleave(isa_, first_, static_cast<int>(row), static_cast<int>(row + more), second_,
                 &tails_[filled_ * stride_]);
      row += more;
      filled_ += more * width;
    }
    filled_ -= (first_row + rows) * width - to;
  }

  void flush() {
    const Remainder& remainder = product_.remainder_;
    const Label* const first = &tails_[skipped_ * stride_ + leads_[0] + leads_[1]];
    visit_({stem_, remainder.squares(), first, remainder.size() - 1, static_cast<int>(stride_), filled_ - skipped_});
    filled_ = skipped_ = 0;
  }

 private:
  static constexpr std::size_t kTailBytes = 12 << 10;

  const CutProduct& product_;
  const Isa isa_;
  const std::size_t stride_;
  const BatchVisitor& visit_;
  Tour stem_;
  ArrangedGroup first_, second_;
  std::array<int, 2> leads_{};                           // by half
  alignas(64) std::array<Label, kTailBytes + 1> tails_;  // a whole stride may be read from a tail that is a byte late
  std::size_t filled_ = 0, skipped_ = 0;
};

CutProduct::CutProduct(const Remainder& remainder, const JoinCut& cut, std::uint64_t& effort, Isa isa)
    : remainder_(remainder), first_(cut.first), last_(cut.last) {
  const auto [own, theirs] = cut.degrees;
  segments_ = (std::popcount(own.segment_ends()) + std::popcount(theirs.segment_ends())) / 2 +
              (has(theirs.segment_ends(), first_) ? 1 : 0);
  if (!has_solution(remainder.half(0), own, effort)) return;
  groups_[1] = solve_half(remainder.half(1), theirs, last_, effort);
  if (groups_[1].empty()) return;
  groups_[0] = solve_half(remainder.half(0), own, last_, effort);

  effort += groups_[0].size() * groups_[1].size();
  tours_before_.push_back(0);
  std::vector<std::uint32_t> fitting(groups_[1].size());
  std::vector<std::uint8_t> sizes;
  for (const SolutionGroup& second : groups_[1]) sizes.push_back(static_cast<std::uint8_t>(second.members.size()));
  GroupFit fit(isa, cut, segments_, groups_[1]);
  for (const SolutionGroup& first : groups_[0]) {
    std::size_t found = 0, members = 0;
    const std::span<const std::uint8_t> fits = fit.with(first);  // too random for a branch
    for (std::uint32_t number = 0; number < fits.size(); ++number) {
      fitting[found] = number;
      found += fits[number];
      members += std::size_t{fits[number]} * sizes[number];
    }
    partners_.emplace_back(fitting.data(), fitting.data() + found);
    tours_before_.push_back(tours() + first.members.size() * members);
  }
}

std::uint64_t CutProduct::number_of(std::span<const Label> path) const {
  std::array<int, kMostLabels> step_of{};
  for (int step = 0; step < std::ssize(path); ++step) step_of[path[step]] = step;
  const auto lies_on_path = [&](const SolutionGroup& group, const HalfSolution& member) {
    for (const Label end : path) {
      const DirectedSegment segment = group.segment_from[end];
      Label at = end;
      for (const Label next : std::span(member.begin(segment), member.length(segment))) {
        if (std::abs(step_of[std::exchange(at, next)] - step_of[next]) != 1) return false;
      }
    }
    return true;
  };
  const auto group_and_member = [&](const std::vector<SolutionGroup>& groups) {
    for (std::size_t group = 0; group < groups.size(); ++group) {
      for (std::size_t member = 0; member < groups[group].members.size(); ++member) {
        if (lies_on_path(groups[group], groups[group].members[member])) return std::pair(group, member);
      }
    }
    throw Error("a tour is missing from its cut");
  };
  const auto [own, row] = group_and_member(groups_[0]);
  const auto [theirs, column] = group_and_member(groups_[1]);
  std::uint64_t number = tours_before_[own];
  for (const std::uint32_t partner : partners_[own]) {
    if (partner < theirs) number += groups_[0][own].members.size() * groups_[1][partner].members.size();
  }
  return number + row * groups_[1][theirs].members.size() + column;
}

void CutProduct::expand(Isa isa, std::uint64_t first, std::uint64_t count, const BatchVisitor& visit) const {
  assert(count > 0 && first + count <= tours());
  ProductWriter writer(*this, isa, visit);
  std::size_t number = std::ranges::upper_bound(tours_before_, first) - tours_before_.begin() - 1;
  for (first -= tours_before_[number];; ++number) {
    const SolutionGroup& own = groups_[0][number];
    for (const std::uint32_t partner : partners_[number]) {
      const std::uint64_t size = own.members.size() * groups_[1][partner].members.size();
      if (first >= size) {
        first -= size;
        continue;
      }
      const std::uint64_t taken = std::min(count, size - first);
      writer.write(own, groups_[1][partner], first, first + taken);
      if ((count -= taken) == 0) return writer.flush();
      first = 0;
    }
  }
}

}  // namespace ktour::join
