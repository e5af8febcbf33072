// `ktour solve`.
#include "jobs/solve.hpp"

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/json.hpp"
#include "cli/series.hpp"

namespace ktour::cli {
namespace {

Json record_of(const SolveJob& job, const Solution& solution) {
  Json record{{"moves", nullptr},
              {"method", name_of(job.method)},
              {"nodes", nullptr},
              {"backtracks", nullptr},
              {"problem", with_flags(describe(job.problem))}};
  for (const Square square : solution.tour) record["moves"].push_back(square_name(job.problem.board, square));
  if (!solution.found()) record["reason"] = with_flags(solution.reason);
  if (job.extreme) {
    record["statistic"] = name_of(job.extreme->statistic);
    record["value"] = solution.value ? Json(*solution.value) : Json();
    record["proved"] = solution.is_proved;
  }
  if (solution.walk) {
    record["nodes"] = std::to_string(solution.walk->nodes);
    record["backtracks"] = std::to_string(solution.walk->backtracks);
  }
  return record;
}

}  // namespace

Exit run_solve(const Options& options, const Control& control) {
  if (options.format == Format::npy) {
    throw InputError("--format npy needs --out, which solve does not have; --format csv or raw gives the same numbers");
  }
  if (options.format && options.json) throw InputError("--json takes the place of --format; leave one out");
  if (options.maximize) refuse_with("‹maximize›", {{options.minimize.has_value(), "minimize"}});
  if (takes_series(options)) {
    refuse_with(options.graphs ? "‹graphs›" : "‹prefixes›",
                {{options.minimize.has_value(), "minimize"}, {options.maximize.has_value(), "maximize"}});
    return solve_series(options, control);
  }
  const std::optional<Statistic>& statistic = options.minimize ? options.minimize : options.maximize;
  refuse_bytes_for_terminal(options);
  SolveJob job{options.problem.measuring(statistic).read(control), options.seed, options.move_order, options.method};
  if (statistic) job.extreme = {*statistic, options.maximize.has_value()};
  const Format format = options.format.value_or(job.problem.board.is_graph() ? Format::moves : Format::grid);
  require_format_for(job.problem.board, format);
  const Solution solution = run_job(job, control);
  if (options.json) write_stdout(text_of(record_of(job, solution)) + "\n");
  if (!solution.found()) {
    note("there are no {}: {}", describe(job.problem), solution.reason);
    return Exit::no;
  }
  if (options.has_seed && (job.move_order || (solution.walk && !solution.walk->drew_lots))) {
    note("--seed decided nothing here: no tie was left for it to break. For varied tours, use `ktour sample`");
  }
  if (!options.json) write_tour(job.problem.board, solution.tour, format, write_stdout);
  if (!statistic) return Exit::done;
  const std::string value = fmt::format("{}: {}", name_of(*statistic), solution.value.value());
  const char* const extreme = options.maximize ? "greatest" : "least";
  if (!solution.is_proved) throw Stopped(fmt::format("{}, the {} so far, but unproved", value, extreme));
  warn("{}, proved the {}", value, extreme);
  return Exit::done;
}

}  // namespace ktour::cli
