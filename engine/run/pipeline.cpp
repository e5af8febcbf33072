#include "run/pipeline.hpp"

#include <tbb/task_arena.h>

#include <atomic>
#include <numeric>
#include <thread>

namespace ktour {
namespace {

using namespace std::chrono_literals;

// What may be under way, for each worker.
constexpr std::size_t kBlocksInFlight = 8, kQuantaInFlight = 16;
constexpr std::uint64_t kToursInQuanta = 1 << 17;

// ThreadSanitizer cannot see into oneTBB. This counter shows it that a worker starts after its caller's writes.
std::atomic<unsigned> workers_called = 0;

// What a quantum's tours weigh in memory. Beyond kToursInQuanta, its bundles share their tails or are lazy.
std::uint64_t load_of(std::uint64_t tours) { return std::min(tours, kToursInQuanta); }

std::uint64_t tours_in(const std::vector<TourBundle>& bundles) {
  return std::transform_reduce(bundles.begin(), bundles.end(), std::uint64_t{0}, std::plus(),
                               [](const TourBundle& bundle) { return bundle.size; });
}

}  // namespace

Pipeline::Pipeline(const RunSpec& spec, OutputBounds bounds, TourSource& source, Sink& sink, const Control& control,
                   TaskHook hook)
    : spec_(spec),
      bounds_(bounds),
      source_(source),
      sink_(sink),
      control_(control),
      hook_(std::move(hook)),
      block_tours_(BlockBuffer::tours_per_block(spec, sink)),
      written_(bounds.written),
      shard_end_(sink.shard_end(written_)) {}

// A lone worker holds one quantum and one block at a time. Several run ahead of each other, so each may also hold more
// blocks, the tours of small quanta, and those of one large quantum.
std::size_t Pipeline::affordable_workers() const {
  const std::uint64_t in_use = control_.memory_in_use(), quantum = source_.bytes_per_quantum();
  const std::uint64_t block = spec_.writes_tours() ? BlockBuffer::most_bytes(spec_, sink_) : 0;
  if (in_use + quantum + block > control_.memory) {
    throw ResourceError(fmt::format("one thread needs about {} MB, which is more than the cap; raise ‹memory›",
                                    (in_use + quantum + block) / 1'000'000 + 1));
  }
  constexpr std::uint64_t kThreadBytes = 256 << 10;  // its stack and its heap
  const std::uint64_t ahead = kBlocksInFlight * block + kToursInQuanta * TourBatch::kLabels + quantum;
  const std::uint64_t fitting =
      (control_.memory - in_use) / (kThreadBytes + quantum + (spec_.writes_tours() ? ahead : 0));
  // Threads beyond the cores get work too, but not so many of them that a stop is slow.
  const std::uint64_t useful = std::min<std::size_t>(tbb::this_task_arena::max_concurrency(),
                                                     std::max(64U, std::thread::hardware_concurrency()));
  return std::clamp<std::uint64_t>(fitting, 1, useful);
}

void Pipeline::run(const std::function<bool()>& wants_pause) {
  // Taking the lock around the tasks also shows their order to ThreadSanitizer, which cannot see into oneTBB.
  std::unique_lock lock(mutex_);
  if (most_workers_ == 0 && !done()) most_workers_ = affordable_workers();
  wants_pause_ = &wants_pause;
  paused_ = worked_ = false;
  full_shards_ = 0;
  workers_ = 1;
  lock.unlock();
  group_.run_and_wait([this] { work(); });
  lock.lock();
  if (error_) std::rethrow_exception(error_);
}

void Pipeline::flush() {
  bounds_.limit = std::min(bounds_.limit, written_ + tours_found_);
  flushing_ = true;
  run([] { return false; });
}

double Pipeline::share_done() const {
  if (done()) return 1;
  return std::max(static_cast<double>(written_) / static_cast<double>(bounds_.limit), source_.share_done());
}

void Pipeline::call_worker() {
  workers_called.fetch_add(1, std::memory_order_release);
  group_.run([this] {
    workers_called.load(std::memory_order_acquire);
    work();
  });
}

// A worker takes tasks while there are any, and leaves when there are none. Each that finds one calls in another.
void Pipeline::work() {
  std::unique_lock lock(mutex_);
  try {
    while (std::optional<PipelineTask> task = error_ ? std::nullopt : next_task()) {
      const bool calls_another = workers_ < most_workers_;
      workers_ += calls_another ? 1 : 0;
      lock.unlock();
      if (calls_another) call_worker();
      hook_ ? hook_(task->kind, task->work) : task->work();
      task->work = {};  // gives a written block back before the lock is taken
      lock.lock();
      task->complete();
    }
  } catch (...) {
    if (!lock.owns_lock()) lock.lock();
    if (!error_) error_ = std::current_exception();
  }
  --workers_;
}

// Later stages come first, while their data is still in the cache.
std::optional<Pipeline::PipelineTask> Pipeline::next_task() {
  finish_quanta();
  if (auto task = next_write()) return task;
  if (pauses()) return std::nullopt;
  std::optional<PipelineTask> task = next_block();
  if (!task) task = next_quantum();
  worked_ |= task.has_value();
  return task;
}

bool Pipeline::pauses() {
  if (const Clock::time_point now = Clock::now(); now - last_report_ > 50ms) {
    last_report_ = now;
    control_.report({share_done(), written_ + source_.tours_counted()});
  }
  // `worked_` ensures progress, however often a pause is wanted.
  return paused_ = paused_ || (control_.stop_requested() && !flushing_) || full_shards_ >= sink_.most_open_shards() ||
                   (worked_ && (*wants_pause_)());
}

// Finishes only as many as the next block needs, since each checkpoint must hold what is found but not written.
void Pipeline::finish_quanta() {
  while (!quanta_.empty() && quanta_.front().has_run &&
         tours_found_ < std::min(block_tours_, bounds_.limit - written_)) {
    Quantum& quantum = *quanta_.front().quantum;
    tours_in_quanta_ -= quanta_.front().tours;
    load_in_quanta_ -= load_of(quanta_.front().tours);
    source_.finish_quantum(quantum);
    keep(std::move(quantum.bundles));
    quanta_.pop_front();
  }
}

void Pipeline::keep(std::vector<TourBundle> bundles) {
  const std::uint64_t tours = tours_in(bundles);
  if (tours == 0) return;
  found_.push_back({std::make_shared<const std::vector<TourBundle>>(std::move(bundles)), 0, 0, tours});
  tours_found_ += tours;
}

std::optional<Pipeline::PipelineTask> Pipeline::next_quantum() {
  const bool has_enough = tours_found_ + tours_in_quanta_ >= bounds_.limit - written_ ||
                          load_of(tours_found_) + load_in_quanta_ >= most_workers_ * kToursInQuanta;
  if (has_enough || quanta_.size() >= most_workers_ * kQuantaInFlight) return std::nullopt;
  std::unique_ptr<Quantum> quantum = source_.begin_quantum();
  if (!quantum) return std::nullopt;
  QuantumSlot& slot = quanta_.emplace_back(QuantumSlot{std::move(quantum)});
  return PipelineTask{TaskKind::quantum,
                      [&slot] {
                        slot.quantum->run();
                        slot.tours = tours_in(slot.quantum->bundles);
                      },
                      [this, &slot] {
                        slot.has_run = true;
                        tours_in_quanta_ += slot.tours;
                        load_in_quanta_ += load_of(slot.tours);
                      }};
}

std::optional<Pipeline::PipelineTask> Pipeline::next_block() {
  const std::uint64_t wanted = std::min({block_tours_, shard_end_ - written_, bounds_.limit - written_});
  // A reader of plain text cannot tell where blocks end, and should not wait for rare tours to fill one.
  const bool may_be_short =
      source_.exhausted() || (sink_.is_stream() && !spec_.zstd && last_report_ - last_block_ > 100ms);
  const std::uint64_t tours = std::min(wanted, tours_found_);
  if (tours == 0 || (tours < wanted && !may_be_short) || blocks_.size() + writes_ >= most_workers_ * kBlocksInFlight) {
    return std::nullopt;
  }

  OutputBlock& block = blocks_.emplace_back(OutputBlock{{}, tours, bounds_.opens_stream && written_ == 0});
  for (std::uint64_t missing = tours; missing > 0;) {
    OutputRange& range = block.ranges.emplace_back(found_.front());
    range.tours = std::min(missing, range.tours);
    missing -= range.tours;
    found_.front().consume(range.tours, [](const auto&... /*tours*/) {});
    if (found_.front().tours == 0) found_.pop_front();
  }
  tours_found_ -= tours;
  written_ += tours;
  if (written_ == shard_end_) {
    shard_end_ = sink_.shard_end(written_);
    ++full_shards_;
  }
  last_block_ = last_report_;

  return PipelineTask{TaskKind::encode,
                      [this, &block] {
                        const std::shared_ptr<BlockBuffer> buffer = buffers_->borrow(spec_);
                        block.text = {buffer->encode(block.ranges, block.opens_stream), buffer};
                        block.ranges = {};
                      },
                      [&block] { block.encoded = true; }};
}

std::optional<Pipeline::PipelineTask> Pipeline::next_write() {
  if (blocks_.empty() || !blocks_.front().encoded || (sink_.is_stream() && writes_ > 0)) return std::nullopt;
  OutputBlock& block = blocks_.front();
  PipelineTask task{TaskKind::write, sink_.place(std::move(block.text), block.tours), [this] { --writes_; }};
  ++writes_;
  blocks_.pop_front();
  return task;
}

}  // namespace ktour
