#include "jobs/job.hpp"

#include <fmt/ranges.h>
#include <tbb/task_arena.h>

namespace ktour {

constexpr std::array<std::string_view, 6> kMethodNames{"auto", "search", "frontier", "join", "backtrack", "warnsdorff"};

std::string_view name_of(Method method) { return kMethodNames.at(static_cast<std::size_t>(method)); }

Method parse_method(std::string_view name) {
  const auto* const found = std::ranges::find(kMethodNames, lower_case(name));
  if (found != kMethodNames.end()) return static_cast<Method>(found - kMethodNames.begin());
  throw InputError(
      "the methods are auto, search, frontier and join for count; search and join for enumerate; auto, backtrack and "
      "warnsdorff for solve");
}

void require_method(Method method, std::initializer_list<Method> allowed, std::string_view verb) {
  if (method == Method::automatic || std::ranges::count(allowed, method) > 0) return;
  std::vector<std::string_view> names;
  for (const Method other : allowed) names.push_back(name_of(other));
  throw InputError(fmt::format("‹method {}› cannot {}; use auto, {}", name_of(method), verb, fmt::join(names, " or ")));
}

void refuse_with(std::string_view other, GivenOptions options) {
  for (const auto& [is_given, name] : options) {
    if (is_given) throw InputError(fmt::format("‹{}› cannot be used with {}; leave one out", name, other));
  }
}

void run_within_limits(std::optional<int> threads, const Control& control, const std::function<void()>& work) {
  const int wanted = threads ? *threads : available_cpus(), allowed = affordable_threads(wanted, control.memory);
  if (allowed < wanted) {
    control.say(threads ? Level::note : Level::detail, "the limits on memory and processes leave room for {}, not {}",
                counted(allowed, "thread"), wanted);
  }
  run_in_pool(allowed, work);
}

int pool_threads() { return tbb::this_task_arena::max_concurrency(); }

double on_all_threads(double seconds) { return seconds / std::min(pool_threads(), available_cpus()); }

std::string resource_words() { return fmt::format("{}, {}", counted(pool_threads(), "thread"), name_of(active_isa())); }

}  // namespace ktour
