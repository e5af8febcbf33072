#include "cli/process.hpp"

#include <fcntl.h>
#include <gmp.h>
#include <unistd.h>

#include <cstring>

#include "cli/console.hpp"
#include "cli/supervisor.hpp"

namespace ktour::cli {
namespace {

// These go out as they are, since a message may find no memory.
constexpr std::string_view kNoMemory =
    "ktour: out of memory. Nothing that was committed is lost. Give a lower --memory or fewer --threads, or raise "
    "`ulimit -v` and `ulimit -d`\n";
constexpr std::string_view kNoThread =
    "ktour: cannot start a thread. Nothing that was committed is lost. Give fewer --threads, or raise `ulimit -u`, "
    "`ulimit -v` or the cgroup's pids.max\n";

Exit cannot_go_on(std::string_view line) {
  write_stderr(line);
  return Exit::cannot_go_on;
}

Exit fail(Exit status, std::string_view message) {
  log(Level::error, message);
  return status;
}

void* or_exit(void* block) {
  if (block == nullptr) _exit(static_cast<int>(cannot_go_on(kNoMemory)));
  return block;
}

}  // namespace

void prepare_process() {
  // Opened the wrong way round, so that using one still fails.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
  // oneTBB throws from a noexcept function when it cannot start a thread, and GMP aborts when it cannot allocate.
  std::set_terminate([] {
    if (std::current_exception()) _exit(static_cast<int>(report_error()));
    std::abort();
  });
  mp_set_memory_functions(
      [](std::size_t bytes) { return or_exit(std::malloc(bytes)); },
      [](void* block, std::size_t /*old*/, std::size_t bytes) { return or_exit(std::realloc(block, bytes)); }, nullptr);
}

Exit report_error() {
  try {
    throw;
  } catch (const Stopped& stopped) {
    const std::string advice = marked_text(stopped);
    return fail(Exit::stopped,
                advice == Stopped().what() ? stop_reason() : fmt::format("{}; {}", stop_reason(), advice));
  } catch (const InputError& error) {
    return fail(Exit::bad_input, marked_text(error));
  } catch (const Error& error) {
    return fail(Exit::cannot_go_on, marked_text(error));
  } catch (const std::bad_alloc&) {
    return cannot_go_on(kNoMemory);
  } catch (const std::exception& error) {
    // The standard library and oneTBB have no type in common for it.
    const bool is_thread = std::string_view(error.what()).ends_with(std::strerror(EAGAIN));
    return is_thread ? cannot_go_on(kNoThread) : fail(Exit::cannot_go_on, unmarked(error.what()));
  }
}

}  // namespace ktour::cli
