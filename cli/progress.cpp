#include "cli/progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

#include "cli/console.hpp"

namespace ktour::cli {
namespace {

int terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string in_rate(double per_second) {
  if (per_second >= 999.5e6) return fmt::format("{:.3g}G/s", per_second / 1e9);
  if (per_second >= 999.5e3) return fmt::format("{:.3g}M/s", per_second / 1e6);
  return per_second >= 999.5 ? fmt::format("{:.3g}k/s", per_second / 1e3) : fmt::format("{:.3g}/s", per_second);
}

// The most telling first: a narrow terminal drops the last.
std::vector<std::string> figures(const Progress& first, const Progress& now, double between, double elapsed) {
  std::vector<std::string> parts;
  if (now.share) parts.push_back(fmt::format("{:.1f}%", std::min(99.9, 100 * *now.share)));
  if (now.tours) parts.push_back(counted(*now.tours, "tour"));
  if (const double gained = now.share.value_or(0) - first.share.value_or(0); gained > 0 && between > 0) {
    parts.push_back(in_time(std::max(0.0, 1 - *now.share) * between / gained) + " left");
  } else {
    parts.push_back(in_time(elapsed) + " so far");
  }
  if (now.tours && first.tours && *now.tours > *first.tours && between > 0) {
    parts.push_back(in_rate(static_cast<double>(*now.tours - *first.tours) / between));
  }
  if (!now.phase.empty()) parts.push_back(now.phase);
  return parts;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator, std::size_t width) {
  std::string line = parts.front().substr(0, width);
  for (std::size_t i = 1; i < parts.size() && line.size() + separator.size() + parts[i].size() <= width; ++i) {
    line.append(separator).append(parts[i]);
  }
  return line;
}

std::string bar_line(const std::vector<std::string>& parts, std::optional<double> share, int columns) {
  constexpr int kFigureColumns = 56, kNarrowest = 8, kWidest = 30;
  const int width = std::min(kWidest, columns - kFigureColumns - 4);
  std::string bar;
  if (share && width >= kNarrowest) {
    bar = fmt::format("[{:-<{}}] ", std::string(static_cast<std::size_t>(std::clamp(*share, 0.0, 1.0) * width), '#'),
                      width);
  }
  return bar + joined(parts, "  ", columns - 1 - bar.size());
}

}  // namespace

void ProgressDisplay::update(const Progress& progress, double seconds) {
  const std::scoped_lock lock(mutex_);
  const bool starts_again = !latest_ || progress.share.has_value() != latest_->progress.share.has_value() ||
                            progress.share.value_or(0) + 0.25 < latest_->progress.share.value_or(0);
  latest_ = {progress, seconds};
  if (starts_again) first_ = latest_;
}

void ProgressDisplay::refresh(double seconds) {
  constexpr double kBarAfterSeconds = 0.5, kLongestSilence = 300;
  std::unique_lock lock(mutex_);
  if (!first_ || !latest_) return;
  const Report first = *first_, now = *latest_;
  lock.unlock();

  const auto parts = figures(first.progress, now.progress, now.seconds - first.seconds, seconds);
  if (isatty(STDERR_FILENO) != 0) {
    if (seconds >= kBarAfterSeconds) show_bar(bar_line(parts, now.progress.share, terminal_columns()));
  } else if (seconds >= next_line_seconds_) {
    note("{}", joined(parts, ", ", std::string::npos));
    next_line_seconds_ = seconds + std::min(seconds, kLongestSilence);
  }
}

}  // namespace ktour::cli
