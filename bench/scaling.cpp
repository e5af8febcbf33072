// Times every task of a run on one thread, and replays those times on many cores.
//
//   ktour_scaling count|enumerate|join BOARD LIMIT CORES FOLDER      (closed tours; a LIMIT of 0 is none)
//
// Whatever is not a task counts as serial: the plan, the scheduler, checkpoints. Time that is spent waiting for the
// disk is left out, since the clock is the thread's CPU time.
#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <queue>

#include "jobs/search_source.hpp"
#include "join/join.hpp"
#include "run/run.hpp"

namespace ktour {
namespace {

double cpu_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

struct TimedTask {
  TaskKind kind;
  double serial_before, seconds;
};

// Tasks start in the recorded order on the first free core, after the serial time that came before them. A block
// waits for all the quanta before it, and a write for its block. A quantum waits for the quantum that is a window
// before it.
double replay(const std::vector<TimedTask>& tasks, int cores) {
  constexpr double kPause = 1e-3;  // serial time this long is a checkpoint, before which all tasks end
  const std::size_t window = 4 * static_cast<std::size_t>(cores);  // the pipeline allows about five, or more
  std::priority_queue<double, std::vector<double>, std::greater<>> free_at({}, std::vector<double>(cores));
  double lock_free_at = 0, all_done = 0;
  const auto run = [&](const TimedTask& task, double ready) {
    if (task.serial_before > kPause) ready = all_done;
    lock_free_at = std::max({lock_free_at, free_at.top(), ready}) + task.serial_before;
    free_at.pop();
    free_at.push(lock_free_at + task.seconds);
    all_done = std::max(all_done, lock_free_at + task.seconds);
    return lock_free_at + task.seconds;
  };

  // One thread writes a quantum's tours before it takes the next quantum; many keep a window of quanta ahead.
  std::vector<std::size_t> quanta;
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    if (tasks[i].kind == TaskKind::quantum) quanta.push_back(i);
  }
  std::vector<double> quantum_done;
  double quanta_done = 0;
  for (std::size_t quantum = 0; quantum < quanta.size(); ++quantum) {
    while (quantum_done.size() < std::min(quanta.size(), quantum + window))
      quantum_done.push_back(run(tasks[quanta[quantum_done.size()]], 0));
    quanta_done = std::max(quanta_done, quantum_done[quantum]);
    const std::size_t end = quantum + 1 < quanta.size() ? quanta[quantum + 1] : tasks.size();
    for (std::size_t i = quanta[quantum] + 1; i + 1 < end; i += 2) {
      const TimedTask &block = tasks[i], &write = tasks[i + 1];
      run({block.kind, block.serial_before + write.serial_before, block.seconds + write.seconds}, quanta_done);
    }
    lock_free_at = std::max(lock_free_at, quanta_done);
  }
  return all_done;
}

void measure(const RunSpec& spec, bool joins, std::uint64_t limit, int cores, const fs::path& folder) {
  // Reading the clock is a system call, which is no part of the run.
  constexpr int kReadings = 10'000;
  const double before = cpu_seconds();
  for (int i = 1; i < kReadings; ++i) cpu_seconds();
  const double reading = (cpu_seconds() - before) / kReadings;

  std::vector<TimedTask> tasks;
  double last = cpu_seconds();
  const auto lap = [&] {
    const double now = cpu_seconds();
    return std::max(0.0, now - std::exchange(last, now) - reading);
  };
  const auto time_task = [&](TaskKind kind, const std::function<void()>& work) {
    const double serial = lap();
    work();
    tasks.push_back({kind, serial, lap()});
  };
  const Control control;
  RunFolder run({folder, spec, 1, limit, 10, joins ? nullptr : SearchSource::plan_maker(spec, control)});
  const auto source = joins ? std::unique_ptr<TourSource>(std::make_unique<JoinSource>(spec.problem, spec.seed))
                            : std::make_unique<SearchSource>(run, control);
  run_to_folder(run, *source, control, {}, time_task);

  const double ending = lap();
  double serial = ending, parallel = 0;
  for (const TimedTask& task : tasks) {
    serial += task.serial_before;
    parallel += task.seconds;
  }
  fmt::print("{} {} {}\n", serial + parallel, serial / (serial + parallel),
             (serial + parallel) / (replay(tasks, cores) + ending));
}

}  // namespace
}  // namespace ktour

int main(int argc, char** argv) try {
  using namespace ktour;
  if (argc != 6) throw InputError("usage: ktour_scaling count|enumerate|join BOARD LIMIT CORES FOLDER");
  const bool joins = argv[1] == std::string_view("join");
  const RunSpec spec{.command = joins ? "enumerate" : argv[1],
                     .problem = {.board = parse_board(argv[2]), .closed = true},
                     .format = Format::npy};
  const std::uint64_t limit = std::stoull(argv[3]);
  run_in_pool(1, [&] { measure(spec, joins, limit == 0 ? kNoLimit : limit, std::stoi(argv[4]), argv[5]); });
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
