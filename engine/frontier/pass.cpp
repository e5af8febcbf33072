#include "frontier/pass.hpp"

#include <utility>

namespace ktour::frontier {

Pass Pass::begin(const PassTree& tree, SweepWorkspace& workspace, const Degrees& degrees) {
  const SharedTable start = workspace.start_table();
  return {tree.root(degrees), {start, start}};
}

double Pass::bytes() const {
  return tables[kNear]->bytes() + (tables[kFar] == tables[kNear] ? 0 : tables[kFar]->bytes());
}

void Pass::make_excerpts(const PassTree& tree, MemoryPool& pool) {
  for (const Side side : kSides) {
    const SiftedTable whole = sifted(tree, side);
    if (whole.table->buckets() * sizeof(Bucket) < whole.table->parts.size() * pool.page_bytes()) continue;
    std::uint64_t kept = 0;
    for (const TablePart& part : whole.table->parts)
      part.for_each_bucket([&](const Bucket& bucket) { kept += whole.sieve.bars(bucket.pattern) ? 0 : 1; });
    if (2 * kept < whole.table->buckets()) excerpts[side] = excerpt_of(pool, whole);
  }
}

void Pass::begin_portions(const PassTree& tree, Side side, SweepWorkspace& workspace, std::vector<Portion> all) {
  portions = std::move(all);
  tree.restart(node, side);
  set_table(side, workspace.start_table());
}

bool Pass::advance(const PassTree& tree, Side side, SweepWorkspace& workspace, StageWork& work,
                   const ShouldPause& should_pause) {
  if (tree.is_swept(node, side)) return add_portion(tree, side, workspace, work, should_pause);
  const HalfSweep& sweep = tree.sweep(side);
  const std::size_t step = node.steps[side];
  const Sieve sieve = sweep.sieve(node.degrees, step + 1, portion());
  if (!workspace.advance(sifted(tree, side), sweep.steps()[step], sieve, work, should_pause)) return false;
  tree.advance(node, side, portion());
  set_table(side, std::exchange(work, {}).next);
  return true;
}

bool Pass::add_portion(const PassTree& tree, Side side, SweepWorkspace& workspace, StageWork& work,
                       const ShouldPause& should_pause) {
  StateTable& table = *tables[side];
  if (earlier_portions) std::ranges::move(std::exchange(earlier_portions, {})->parts, std::back_inserter(table.parts));
  if (!workspace.advance({&table}, tree.sweep(side).adding_step(), {}, work, should_pause)) return false;
  earlier_portions = std::exchange(work, {}).next;
  portions.pop_back();
  tree.restart(node, side);
  while (portions.empty() && !tree.is_swept(node, side)) tree.advance(node, side);  // the forecast for the sum
  set_table(side, portions.empty() ? std::exchange(earlier_portions, {}) : workspace.start_table());
  return true;
}

void Pass::set_table(Side side, const SharedTable& table) {
  for (const Side each : kSides) {
    if (each == side || node.is_shared) std::tie(tables[each], excerpts[each]) = std::pair(table, nullptr);
  }
}

}  // namespace ktour::frontier
