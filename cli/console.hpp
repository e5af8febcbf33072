// stdout is for data alone. Messages go to stderr through spdlog, and share it with the progress bar.
#pragma once

#include <fmt/format.h>

#include <string_view>

#include "jobs/job.hpp"

namespace ktour::cli {

// Unbuffered. Throws ResourceError if the bytes cannot be written.
void write_stdout(std::string_view bytes);

// Unbuffered and unadorned.
void write_stderr(std::string_view bytes);

// Messages under this level are dropped.
void set_least_level(Level level);
void log(Level level, std::string_view message);

// Hidden by --quiet.
template <class... Args>
void note(fmt::format_string<Args...> format, Args&&... args) {
  log(Level::note, fmt::format(format, std::forward<Args>(args)...));
}

// Always shown.
template <class... Args>
void warn(fmt::format_string<Args...> format, Args&&... args) {
  log(Level::warning, fmt::format(format, std::forward<Args>(args)...));
}

// Puts `line` on the terminal's last row, until the next one or the next message.
void show_bar(std::string_view line);

// Safe in a signal handler.
void erase_bar();

}  // namespace ktour::cli
