#include <unistd.h>

#include <cmath>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <tuple>

#include "api/call.hpp"
#include "api/own_stack_thread.hpp"
#include "jobs/deadline.hpp"
#include "jobs/load.hpp"

namespace ktour {

// Passes the rows of arrays on in arrays of one length.
class Rebatcher {
 public:
  Rebatcher(std::size_t size, std::function<void(TourArray)> take) : size_(size), take_(std::move(take)) {}

  void add(const TourArray& array) {
    if (size_ == 0) return take_(array);
    const std::size_t row_bytes = array.squares * array.index_bytes;
    for (std::size_t row = 0; row < array.tours;) {
      const std::size_t rows = std::min(array.tours - row, size_ - open_.tours);
      const std::uint8_t* const first = array.data.get() + row * row_bytes;
      bytes_.insert(bytes_.end(), first, first + rows * row_bytes);
      open_ = {open_.tours + rows, array.squares, array.index_bytes};
      row += rows;
      if (open_.tours == size_) flush();
    }
  }

  void flush() {
    if (open_.tours == 0) return;
    const auto owner = std::make_shared<std::vector<std::uint8_t>>(std::exchange(bytes_, {}));
    bytes_.reserve(owner->size());
    open_.data = {owner, owner->data()};
    take_(std::exchange(open_, {}));
  }

 private:
  const std::size_t size_;
  const std::function<void(TourArray)> take_;
  TourArray open_;
  std::vector<std::uint8_t> bytes_;
};

namespace {

// The batches are the stream's own affair, so its job does not hear of them.
Settings unbatched(Settings settings) {
  settings.batch_size = 0;
  return settings;
}

}  // namespace

// Runs a job on a thread of its own, into a short queue.
class TourStream::Producer {
 public:
  using Take = std::function<void(TourArray)>;
  using Work = std::function<void(const Take&, const Control&)>;

  Producer(Work work, Settings settings) : stop_(INFINITY, settings.cancel) {
    settings.cancel = stop_.flag();
    thread_.emplace([this, work = std::move(work), settings = std::move(settings)] { produce(work, settings); });
  }

  // For an EnumerateJob or a SampleJob, which `make_job` makes at once.
  static std::unique_ptr<Producer> of(const auto& make_job, const Settings& settings) {
    const auto work = [job = api::spelling_fields(make_job)](const Take& take, const Control& control) {
      auto into_arrays = job;
      into_arrays.output = api::as_arrays(job.problem.board, job.output, take);
      run_job(into_arrays, control);
    };
    return std::make_unique<Producer>(work, settings);
  }

  ~Producer() {
    stop_.expire();
    const std::scoped_lock lock(mutex_);
    abandoned_ = true;
    changed_.notify_all();
  }

  // A forked child has a copy of this object, but not its threads.
  bool is_inherited() const { return process_ != getpid(); }

  bool wait(double seconds) {
    if (is_inherited()) return true;
    std::unique_lock lock(mutex_);
    for (const Stopwatch stopwatch; !has_answer() && stopwatch.seconds() < seconds;)
      changed_.wait_for(lock, kLongestNap);
    return has_answer();
  }

  std::optional<TourArray> next() {
    if (is_inherited())
      throw InputError("these tours were begun before a fork, by another process; begin them anew in this one");
    std::unique_lock lock(mutex_);
    while (!has_answer()) changed_.wait_for(lock, kLongestNap);
    if (queue_.empty()) {
      if (error_) std::rethrow_exception(error_);
      return std::nullopt;
    }
    TourArray array = std::move(queue_.front());
    queue_.pop_front();
    if (queue_.size() == kWorthWaking) changed_.notify_all();
    return array;
  }

 private:
  // A join fills an array in less time than it takes to wake a thread. So each side wakes the other only when the queue
  // is half full, and the caller looks now and then for arrays that come slowly.
  static constexpr std::size_t kMostAhead = 16, kWorthWaking = kMostAhead / 2;
  static constexpr std::chrono::milliseconds kLongestNap{2};

  bool has_answer() const { return !queue_.empty() || ended_; }

  void produce(const Work& work, const Settings& settings) {
    std::exception_ptr error;
    const auto attempt = [&](const auto& step) {
      try {
        step();
      } catch (...) {
        if (!error) error = std::current_exception();
      }
    };
    Rebatcher batches(settings.batch_size, [this](TourArray array) { push(std::move(array)); });
    attempt([&] {
      api::run_under(settings,
                     [&](const Control& control) { work(std::bind_front(&Rebatcher::add, &batches), control); });
    });
    attempt([&] { batches.flush(); });  // the tours before an error are handed on too
    const std::scoped_lock lock(mutex_);
    error_ = error;
    ended_ = true;
    changed_.notify_all();
  }

  void push(TourArray array) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return queue_.size() < kMostAhead || abandoned_; });
    if (abandoned_) throw Stopped();
    queue_.push_back(std::move(array));
    if (queue_.size() == kWorthWaking) changed_.notify_all();
  }

  const pid_t process_ = getpid();
  Deadline stop_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<TourArray> queue_;
  bool ended_ = false, abandoned_ = false;
  std::exception_ptr error_;
  std::optional<api::OwnStackThread> thread_;  // last, so that it is joined first
};

TourStream::TourStream(const ProblemSpec& problem, std::optional<std::uint64_t> limit, const Settings& settings)
    : producer_(Producer::of(
          [&] { return api::enumerate_job(api::problem_of(problem, {settings.cancel}), {limit}, unbatched(settings)); },
          settings)) {}

TourStream TourStream::of_sample(const ProblemSpec& problem, std::uint64_t draws, SampleKind kind,
                                 const Settings& settings) {
  TourStream stream;
  stream.producer_ = Producer::of(
      [&] { return api::sample_job(api::problem_of(problem, {settings.cancel}), {draws}, kind, unbatched(settings)); },
      settings);
  return stream;
}

TourStream TourStream::of_run(const std::filesystem::path& folder, int slice, const Settings& settings, bool partial) {
  api::spelling_fields([&] { api::refuse_settings_but("loading a run", settings, {"batch-size"}); });
  const auto work = [folder, slice, partial](const Producer::Take& take, const Control& control) {
    run_job(LoadJob{folder, slice == 0 ? std::nullopt : std::optional(slice), take, partial}, control);
  };
  TourStream stream;
  stream.producer_ = std::make_unique<Producer>(work, settings);
  return stream;
}

TourStream::TourStream() = default;
TourStream::TourStream(TourStream&&) noexcept = default;

TourStream& TourStream::operator=(TourStream&& other) noexcept {
  TourStream replaced(std::move(other));
  std::swap(producer_, replaced.producer_);
  return *this;
}

TourStream::~TourStream() {
  if (producer_ && producer_->is_inherited()) std::ignore = producer_.release();  // its threads cannot be joined
}

std::optional<TourArray> TourStream::next() { return producer_->next(); }
bool TourStream::wait(double seconds) { return producer_->wait(seconds); }

}  // namespace ktour
