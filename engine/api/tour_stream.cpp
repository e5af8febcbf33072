#include <cmath>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "api/call.hpp"
#include "jobs/deadline.hpp"

namespace ktour {

// Runs the listing on a thread of its own, into a short queue.
class TourStream::Producer {
 public:
  Producer(EnumerateJob job, Settings settings) : stop_(INFINITY, settings.cancel) {
    job.output =
        api::as_arrays(job.problem.board, job.output.limit, [this](TourArray array) { push(std::move(array)); });
    settings.cancel = stop_.flag();
    thread_ = std::jthread([this, job = std::move(job), settings = std::move(settings)] { produce(job, settings); });
  }

  ~Producer() {
    stop_.expire();
    const std::scoped_lock lock(mutex_);
    abandoned_ = true;
    changed_.notify_all();
  }

  std::optional<TourArray> next() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !queue_.empty() || ended_; });
    if (queue_.empty()) {
      if (error_) std::rethrow_exception(error_);
      return std::nullopt;
    }
    TourArray array = std::move(queue_.front());
    queue_.pop_front();
    changed_.notify_all();
    return array;
  }

 private:
  void produce(const EnumerateJob& job, const Settings& settings) {
    std::exception_ptr error;
    try {
      api::run_under(settings, [&](const Control& control) { run_job(job, control); });
    } catch (...) {
      error = std::current_exception();
    }
    const std::scoped_lock lock(mutex_);
    error_ = error;
    ended_ = true;
    changed_.notify_all();
  }

  void push(TourArray array) {
    constexpr std::size_t kMostAhead = 4;
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return queue_.size() < kMostAhead || abandoned_; });
    if (abandoned_) throw Stopped();
    queue_.push_back(std::move(array));
    changed_.notify_all();
  }

  Deadline stop_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<TourArray> queue_;
  bool ended_ = false, abandoned_ = false;
  std::exception_ptr error_;
  std::jthread thread_;  // last, so that it is joined first
};

TourStream::TourStream(const ProblemSpec& problem, std::optional<std::uint64_t> limit, const Settings& settings)
    : producer_(api::spelling_fields([&] {
        const EnumerateJob job{api::problem_of(problem), settings.seed, {limit}, settings.method, settings.depth};
        return std::make_unique<Producer>(job, settings);
      })) {}

TourStream::TourStream(TourStream&&) noexcept = default;
TourStream& TourStream::operator=(TourStream&&) noexcept = default;
TourStream::~TourStream() = default;

std::optional<TourArray> TourStream::next() { return producer_->next(); }

}  // namespace ktour
