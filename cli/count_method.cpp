// The method that the options ask for, or else the one that a folder was begun with, or else the faster.
#include "cli/console.hpp"
#include "cli/counting.hpp"

namespace ktour::cli {

std::optional<FrontierCount> choose_method(const RunSpec& job, const Options& options, const Control& control) {
  Method method = options.method;
  if (const char* const option = options.depth ? "--depth" : options.slice ? "--slice" : nullptr) {
    if (method == Method::frontier) {
      throw InputError(fmt::format("{} splits a search, so it cannot be used with --method frontier", option));
    }
    method = Method::search;
  }
  if (method == Method::automatic && options.out && holds_run(*options.out)) {
    const auto before = read_manifest(*options.out).job.options;
    const bool was_frontier = before.contains("method") && before.at("method") == "frontier";
    method = was_frontier && !why_no_frontier(job.problem) ? Method::frontier : Method::search;
  }
  if (method == Method::automatic) return choose_faster_method(job, options.memory.has_value(), control);
  if (method == Method::search) return std::nullopt;
  return plan_frontier(job, control);
}

}  // namespace ktour::cli
