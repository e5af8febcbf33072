#include "cli/supervisor.hpp"

#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <csignal>

#include "cli/commands.hpp"
#include "cli/console.hpp"

namespace ktour::cli {
namespace {

std::atomic<bool> must_stop = false;
std::atomic<int> stop_signal = 0;

void on_stop_signal(int signal) {
  stop_signal = signal;
  must_stop = true;
}

void on_closed_pipe(int signal) {
  erase_bar();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

Supervisor::Supervisor(const Options& options)
    : time_limit_(options.estimate ? std::nullopt : options.time_limit_seconds),  // an estimate spends it as a budget
      shows_progress_(!options.quiet) {
  std::signal(SIGINT, on_stop_signal);
  std::signal(SIGTERM, on_stop_signal);
  std::signal(SIGPIPE, on_closed_pipe);
  std::signal(SIGXFSZ, SIG_IGN);  // so that a file-size limit is an error of write(), like a full disk
  control_.stop = &must_stop;
  control_.memory = options.memory ? *options.memory : default_memory_cap();
  control_.on_progress = [this](const Progress& progress) { display_.update(progress, seconds()); };
  control_.on_message = log;
  control_.has_work_to_save = &has_work_to_save_;
  watcher_ = std::jthread([this](const std::stop_token& finished) { watch(finished); });
}

Supervisor::~Supervisor() {
  watcher_.request_stop();
  watcher_.join();
  erase_bar();
}

void Supervisor::watch(const std::stop_token& finished) {
  constexpr double kTick = 0.1, kGrace = 0.6;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any wake;
  std::optional<double> stop_seen;
  for (;;) {
    const double wait = time_limit_ && !must_stop ? std::min(kTick, *time_limit_ - seconds()) : kTick;
    wake.wait_for(lock, finished, std::chrono::duration<double>(wait), [] { return false; });
    if (finished.stop_requested()) return;
    if (time_limit_ && seconds() >= *time_limit_) must_stop = true;
    if (must_stop && (!stop_seen || has_work_to_save_)) stop_seen = seconds();
    if (stop_seen && seconds() - *stop_seen > kGrace) {
      warn("{}", stop_reason());
      _exit(static_cast<int>(Exit::stopped));
    }
    if (shows_progress_) display_.refresh(seconds());
  }
}

std::string stop_reason() {
  if (stop_signal == 0) return "stopped at the time limit";
  return stop_signal == SIGINT ? "stopped by SIGINT" : "stopped by SIGTERM";
}

}  // namespace ktour::cli
