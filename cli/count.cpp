#include <nlohmann/json.hpp>

#include "cli/console.hpp"
#include "cli/jobs.hpp"

namespace ktour::cli {
namespace {

struct Result {
  mpz_class tours;
  std::vector<mpz_class> by_start;
  std::uint64_t nodes = 0;
  int depth = 0;
};

// From any of its squares, a cycle runs in two directions.
std::vector<mpz_class> tours_by_start(const Problem& problem, const Rota& rota) {
  std::vector<mpz_class> counts(rota.tours_by_start().begin(), rota.tours_by_start().end());
  if (problem.counts_cycles()) counts.assign(counts.size(), mpz_class(rota.tours()) * 2);
  return counts;
}

Result count_by_search(const Job& job, const Options& options, const Control& control) {
  std::optional<RunFolder> run;
  const auto source = open_search(job, options, control, run);
  if (!source->exhausted() && !(run && run->checkpoint().complete())) {
    note("counting {}{} by search ({})", slice_words(options), describe(job.problem), resource_words());
    if (const auto tours = rough_count(job.problem, control)) source->expect(*tours);
  }
  const Rota& rota = source->rota();
  if (run) {
    run_to_folder(*run, *source, control, [&](Checkpoint& checkpoint) {
      if (options.by_start) checkpoint.by_start = tours_by_start(job.problem, rota);
      checkpoint.facts["nodes"] = std::to_string(rota.nodes());
    });
  } else {
    run_to_stream(job, kNoLimit, *source, {}, control);
  }
  return {rota.tours(), tours_by_start(job.problem, rota), rota.nodes(), source->plan().depth};
}

}  // namespace

Exit run_count(const Options& options, const Control& control) {
  const Stopwatch stopwatch;
  if (answers_at_once(options)) {
    write_stdout(options.json ? "{\"count\":\"0\"}\n" : "0\n");
    return Exit::done;
  }
  Job job = job_from("count", options);
  job.options["method"] = "search";
  const Problem& problem = job.problem;
  if (options.by_start) {
    if (problem.start() || problem.undirected || problem.classes) {
      throw InputError(
          "--by-start tries every start, so it cannot be used with --start, --prefix, a clue for step 1, "
          "--undirected or --classes");
    }
    job.options["by-start"] = "";
  }

  const Result result = count_by_search(job, options, control);
  if (options.json) {
    nlohmann::ordered_json record{{options.slice ? "slice_count" : "count", result.tours.get_str()},
                                  {"problem", describe(problem)},
                                  {"convention", convention_name(problem)},
                                  {"method", "search"},
                                  {"nodes", std::to_string(result.nodes)},
                                  {"depth", result.depth},
                                  {"seconds", stopwatch.seconds()},
                                  {"version", version()}};
    for (Square cell = 0; options.by_start && cell < problem.board.cells(); ++cell) {
      if (!problem.board.is_hole(cell))
        record["by_start"][square_name(problem.board, cell)] = result.by_start[cell].get_str();
    }
    write_stdout(record.dump() + "\n");
  } else if (!options.slice) {
    write_stdout(options.by_start ? grid_of_counts(problem.board, result.by_start) : result.tours.get_str() + "\n");
  }
  note("counted {} in {}: {}{}; {}", with_commas(result.tours.get_str()), in_time(stopwatch.seconds()),
       slice_words(options), describe(problem), describe_convention(problem));
  if (result.tours == 0 && !options.slice) explain_no_tours(problem);
  return Exit::done;
}

}  // namespace ktour::cli
