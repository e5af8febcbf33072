#include "run/merge.hpp"

#include <algorithm>
#include <sstream>

namespace ktour {
namespace {

// The proof that the slice is damaged, if there is one. Its first absent shard is added to `absent`.
std::optional<std::string> damage_of(const RunView& run, const SliceView& slice, std::vector<std::string>& absent) {
  if (!slice.damage.empty()) return slice.damage;
  if (slice.state != RunState::complete) return std::nullopt;
  try {
    mpz_class tours;
    const std::size_t absent_before = absent.size();
    for (const Shard& shard : shards_of(run, slice)) {
      tours += shard.seal.tours;
      auto fault = check_length(shard);
      if (fault && path_exists(shard.file)) return fault;
      if (fault && absent.size() == absent_before) absent.push_back(std::move(*fault));
    }
    if (run.manifest.spec.writes_tours() && tours != slice.checkpoint->tours) {
      throw_damaged(slice.paths.folder, "its shards do not hold all its tours");
    }
  } catch (const Damaged& error) {
    return marked_text(error);
  }
  return std::nullopt;
}

// The tours that the user asked for. A limit that merge named only makes up for dry slices, so it asks for no more.
std::uint64_t goal_of(const RunView& run) {
  std::uint64_t limit = 0, goal = 0;
  std::istringstream record(path_exists(run.paths.top_up()) ? read_file(run.paths.top_up()) : "");
  while (record >> limit >> goal) {
    if (limit == run.limit) return goal;
  }
  return run.limit;
}

// The least limit with which the slices that have more tours would reach the goal.
std::optional<std::uint64_t> limit_to_reach(const RunView& run, std::uint64_t goal) {
  const auto is_dry = [](const SliceView& slice) { return slice.checkpoint->exhausted; };
  if (run.tours() >= goal || std::ranges::all_of(run.slices, is_dry)) return std::nullopt;
  const auto tours_with = [&](std::uint64_t limit) {
    std::uint64_t tours = 0;
    for (const SliceView& slice : run.slices) {
      tours +=
          is_dry(slice) ? slice.checkpoint->tours.get_ui() : quota_of(limit, slice.number, run.manifest.spec.slices);
    }
    return tours;
  };
  std::uint64_t low = run.limit, high = kNoLimit / 2;
  while (high - low > 1) {
    const std::uint64_t middle = low + (high - low) / 2;
    (tours_with(middle) >= goal ? high : low) = middle;
  }
  return high;
}

}  // namespace

mpq_class fraction_of(const Checkpoint& checkpoint) {
  const auto fact = checkpoint.facts.find(kFractionFact);
  return fact == checkpoint.facts.end() ? mpq_class() : mpq_class(fact->second);
}

Census census_of(const Checkpoint& checkpoint) {
  const auto fact = checkpoint.facts.find(kCensusFact);
  return fact == checkpoint.facts.end() ? Census() : Census::of_text(fact->second);
}

mpq_class exact_tours(const RunView& run) {
  mpq_class tours = run.tours();
  for (const SliceView& slice : run.slices) {
    if (slice.checkpoint) tours += fraction_of(*slice.checkpoint);
  }
  return tours;
}

MergeResult merge_run(const RunView& run, bool shards_may_be_elsewhere) {
  const mpq_class tours = exact_tours(run);
  MergeResult result{run.manifest.spec.problem, run.slices.size(), mpz_class(tours)};
  std::vector<std::string> absent;
  for (const SliceView& slice : run.slices) {
    const auto fault = damage_of(run, slice, absent);
    if (fault) {
      result.faults.push_back(*fault);
      result.damaged.push_back(slice.number);
    }
    if (fault || slice.state != RunState::complete) {
      result.rerun.push_back(slice.number);
      continue;
    }
    const Checkpoint& last = *slice.checkpoint;
    result.parts.push_back({slice.number, last.tours, fraction_of(last), last.seconds});
    result.census.add(census_of(last));
    result.by_start.resize(std::max(result.by_start.size(), last.by_start.size()));
    for (std::size_t cell = 0; cell < last.by_start.size(); ++cell) result.by_start[cell] += last.by_start[cell];
  }
  if (result.rerun.empty() && tours != result.tours) {
    result.faults.emplace_back("the slices come to no whole number of classes, so one of them is wrong");
  }
  if (const auto stray = check_strays(run)) result.faults.push_back(*stray);
  const bool is_undecided = result.whole() && !absent.empty() && !shards_may_be_elsewhere;
  if (!shards_may_be_elsewhere) result.faults.insert(result.faults.end(), absent.begin(), absent.end());
  if (is_undecided || run.manifest.spec.slices == 0) return result;  // an unsliced run's _SUCCESS is its writer's

  if (const std::uint64_t goal = goal_of(run); result.whole() && (result.next_limit = limit_to_reach(run, goal))) {
    replace_file(run.paths.top_up(), fmt::format("{0} {2}\n{1} {2}\n", run.limit, *result.next_limit, goal));
  }
  if (result.whole() == path_exists(run.paths.success())) return result;
  result.whole() ? File(run.paths.success(), File::Mode::write).close() : remove_file(run.paths.success());
  sync_folder(run.paths.folder);
  return result;
}

std::string as_ranges(const std::vector<int>& numbers) {
  std::string text;
  for (auto first = numbers.begin(); first != numbers.end();) {
    auto last = first;
    while (last + 1 != numbers.end() && last[1] == *last + 1) ++last;
    text += fmt::format("{}{}", text.empty() ? "" : ",", *first);
    if (last != first) text += fmt::format("-{}", *last);
    first = last + 1;
  }
  return text;
}

}  // namespace ktour
