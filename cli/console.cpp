#include "cli/console.hpp"

#include <poll.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <mutex>
#include <system_error>

namespace ktour::cli {
namespace {

std::mutex stderr_mutex;
std::atomic<bool> bar_is_shown = false;

spdlog::logger& logger() {
  static const auto instance = [] {
    auto made = std::make_shared<spdlog::logger>("ktour", std::make_shared<spdlog::sinks::stderr_sink_st>());
    made->set_pattern("%n: %v");
    return made;
  }();
  return *instance;
}

spdlog::level::level_enum spdlog_level(Level level) {
  constexpr std::array kLevels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  return kLevels[static_cast<std::size_t>(level)];
}

// Returns 0, or the error's number.
int write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    if (const ssize_t written = write(descriptor, bytes.data(), bytes.size()); written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) {
      pollfd ready{descriptor, POLLOUT, 0};
      poll(&ready, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

}  // namespace

void write_stdout(std::string_view bytes) {
  if (bar_is_shown && isatty(STDOUT_FILENO) != 0) erase_bar();
  if (const int error = write_all(STDOUT_FILENO, bytes); error != 0) {
    throw ResourceError("cannot write to stdout: " + std::generic_category().message(error));
  }
}

void write_stderr(std::string_view bytes) { write_all(STDERR_FILENO, bytes); }

void set_least_level(Level level) { logger().set_level(spdlog_level(level)); }

void log(Level level, std::string_view message) {
  if (!logger().should_log(spdlog_level(level))) return;
  const std::scoped_lock lock(stderr_mutex);
  erase_bar();
  logger().log(spdlog_level(level), with_flags(message));
}

void show_bar(std::string_view line) {
  const std::scoped_lock lock(stderr_mutex);
  bar_is_shown = true;
  write_all(STDERR_FILENO, fmt::format("\r{}\x1b[K", line));
}

void erase_bar() {
  if (bar_is_shown.exchange(false)) write_all(STDERR_FILENO, "\r\x1b[K");
}

}  // namespace ktour::cli
