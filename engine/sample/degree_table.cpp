#include "sample/degree_table.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_reduce.h>

#include <cmath>

namespace ktour::sampling {
namespace {

constexpr int kOuter = 0, kInner = 1;

template <typename OfCounter>
std::vector<OfCounter> in_half(std::vector<OfCounter> items, const std::vector<int>& half_of, int half) {
  std::erase_if(items, [&](const OfCounter& item) { return half_of[item.counter] != half; });
  return items;
}

// An inner pattern, as its offset among those with the same sum, and the pattern to which an effect takes it.
struct InnerLink {
  std::uint32_t offset, next;
};

// By effect, the links of the inner patterns from `first` up to `last` that lead anywhere.
std::vector<std::vector<InnerLink>> live_links(const HalfLinks& links, std::uint32_t first, std::uint32_t last) {
  std::vector<std::vector<InnerLink>> live(links.effects());
  for (std::uint32_t inner = first; inner < last; ++inner) {
    for (int effect = 0; effect < links.effects(); ++effect) {
      const std::uint32_t next = links.from(inner)[effect];
      if (next != HalfLinks::kNowhere) live[effect].push_back({inner - first, next});
    }
  }
  return live;
}

}  // namespace

double DegreeTable::bytes_for(const DegreeCounters& degrees) {
  if (std::isinf(degrees.patterns())) return degrees.patterns();
  const std::vector<int> half_of = deal_counters(degrees);
  double bytes = degrees.patterns() * sizeof(Weight), most_links = 0;
  for (std::size_t level = 0; level < degrees.touches.size(); ++level) {
    const int choices = static_cast<int>(degrees.touches[level].front().gains.size());
    for (const int half : {kOuter, kInner}) {
      double size = 1;
      for (const OpenCounter& open : in_half(degrees.cuts[level].open, half_of, half)) size *= open.range.values();
      const int effects = std::ranges::max(effects_of(in_half(degrees.touches[level], half_of, half), choices)) + 1;
      bytes += size * (effects + 5) * sizeof(std::uint32_t);  // a half's links, and five words for its numbering
      most_links = std::max(most_links, size * effects);
    }
  }
  return bytes + most_links * sizeof(InnerLink);
}

DegreeTable::DegreeTable(ColourSweep sweep, const DegreeCounters& degrees, const MemoryAllowance& allowance)
    : SamplingTable(sweep.levels.size()),
      sweep_(std::move(sweep)),
      bytes_(bytes_for(degrees)),
      layers_(degrees.cuts.size()) {
  allowance.require(bytes_);
  const Control& control = allowance.control;
  const std::vector<int> half_of = deal_counters(degrees);
  const int levels = static_cast<int>(sweep_.levels.size());
  const auto choices_in = [&](int level) { return static_cast<int>(sweep_.levels[level].choices.size()); };
  tbb::parallel_for(0, levels + 1, [&](int cut) {
    PatternLayer& layer = layers_[cut];
    layer.outer = HalfPatterns(in_half(degrees.cuts[cut].open, half_of, kOuter));
    layer.inner = HalfPatterns(in_half(degrees.cuts[cut].open, half_of, kInner));
    layer.surplus = degrees.cuts[cut].surplus;
    layer.number_patterns();
  });
  tbb::parallel_for(0, levels, [&](int level) {
    control.throw_if_stopped();
    PatternLayer &layer = layers_[level], &next = layers_[level + 1];
    const std::vector<Touch>& touches = degrees.touches[level];
    layer.outer_links = HalfLinks(layer.outer, next.outer, in_half(touches, half_of, kOuter), choices_in(level));
    layer.inner_links = HalfLinks(layer.inner, next.inner, in_half(touches, half_of, kInner), choices_in(level));
  });

  Weight most = 1;
  const double patterns = degrees.patterns();
  double weighed = 0;
  for (int level = levels - 1; level >= 0; --level) {
    weights_[level] = Weights(layers_[level].patterns, std::uint64_t{most} * choices_in(level));
    most = weigh(level, control);
    weighed += static_cast<double>(layers_[level].patterns);
    control.report({weighed / patterns, {}, "weighing degree patterns"});
  }
}

void DegreeTable::PatternLayer::number_patterns() {
  for (int sum = 0; sum <= outer.most_sum(); ++sum) {
    const std::uint32_t first = inner.first_with(surplus - sum), last = inner.first_with(surplus - sum + 1);
    while (start.size() < outer.first_with(sum + 1)) {
      start.push_back(static_cast<std::int64_t>(patterns) - first);
      patterns += last - first;
    }
  }
}

// The inner patterns that go with one outer pattern are a run of weights, and a choice takes all of them into one run
// of the next layer. So the innermost loop has no branch, and stays within a few kilobytes.
Weight DegreeTable::weigh(int level, const Control& control) {
  using Outers = tbb::blocked_range<std::uint32_t>;
  constexpr std::uint32_t kPatternsInTask = 16384;
  const PatternLayer& layer = layers_[level];
  const Weight* const children = weights_[level + 1].data();
  const int choices = static_cast<int>(sweep_.levels[level].choices.size());
  Weight most = 0;
  for (int sum = 0; sum <= layer.outer.most_sum(); ++sum) {
    const std::uint32_t first = layer.inner.first_with(layer.surplus - sum);
    const std::uint32_t size = layer.inner.first_with(layer.surplus - sum + 1) - first;
    if (size == 0) continue;
    const std::vector<std::vector<InnerLink>> live = live_links(layer.inner_links, first, first + size);
    const auto weigh_runs = [&](const Outers& outers, Weight greatest) {
      std::vector<std::uint64_t> sums;
      for (std::uint32_t outer = outers.begin(); outer < outers.end(); ++outer) {
        control.throw_if_stopped();
        sums.assign(size, 0);
        for (int choice = 0; choice < choices; ++choice) {
          const std::uint32_t next_outer = layer.outer_links.after(outer, choice);
          if (next_outer == HalfLinks::kNowhere) continue;
          const std::int64_t run = layers_[level + 1].start[next_outer];
          for (const auto [offset, next] : live[layer.inner_links.effect_of(choice)])
            sums[offset] += children[run + next];
        }
        greatest = std::max(greatest, weights_[level].set(layer.start[outer] + first, sums));
      }
      return greatest;
    };
    const Outers outers(layer.outer.first_with(sum), layer.outer.first_with(sum + 1), kPatternsInTask / size + 1);
    most = std::max(most, tbb::parallel_reduce(outers, Weight{0}, weigh_runs, std::ranges::max));
  }
  return most;
}

}  // namespace ktour::sampling
