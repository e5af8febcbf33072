#include "run/pipeline.hpp"

#include <tbb/task_arena.h>

#include <atomic>
#include <numeric>
#include <thread>

namespace ktour {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kBlockBytes = 256 << 10;  // stays in a core's cache
constexpr std::size_t kMostFullShards = 64;     // each holds a file open until a checkpoint seals it

// For each thread.
constexpr std::size_t kBlocksInFlight = 8, kTurnsInFlight = 16;
constexpr std::uint64_t kToursInTurns = 1 << 17;

TaskHook task_hook;

// ThreadSanitizer cannot see into oneTBB. This shows it that a worker starts after all that its caller did.
std::atomic<unsigned> workers_called = 0;

// Threads beyond the cores get work too, but not so much of it that memory or a prompt stop suffers.
std::size_t useful_threads() {
  return std::min<std::size_t>(tbb::this_task_arena::max_concurrency(),
                               std::max(64U, std::thread::hardware_concurrency()));
}

// A turn with more tours than that takes no more memory, since its bundles share their tails.
std::uint64_t load_of(std::uint64_t tours) { return std::min(tours, kToursInTurns); }

std::uint64_t tours_in(const std::vector<TourBundle>& bundles) {
  return std::transform_reduce(bundles.begin(), bundles.end(), std::uint64_t{0}, std::plus(),
                               [](const TourBundle& bundle) { return bundle.size; });
}

}  // namespace

void set_task_hook(TaskHook hook) { task_hook = std::move(hook); }

Pipeline::Pipeline(const RunSpec& job, Course course, TourSource& source, Sink& sink, const Control& control)
    : job_(job),
      course_(course),
      source_(source),
      sink_(sink),
      control_(control),
      threads_(useful_threads()),
      block_tours_(kBlockBytes / Encoder(job.problem.board, job.format).bytes_per_tour() + 1),
      cut_(course.written),
      cut_in_shard_(course.written_in_shard) {}

void Pipeline::run(const std::function<bool()>& wants_pause) {
  // Taking the lock around the tasks also shows their order to ThreadSanitizer, which cannot see into oneTBB.
  std::unique_lock lock(mutex_);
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
  course_.limit = std::min(course_.limit, cut_ + tours_found_);
  flushing_ = true;
  run([] { return false; });
}

double Pipeline::share_done() const {
  if (done()) return 1;
  return std::max(static_cast<double>(cut_) / static_cast<double>(course_.limit), source_.share_done());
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
    while (const std::optional<Task> task = error_ ? std::nullopt : next_task()) {
      const bool calls_another = workers_ < threads_;
      workers_ += calls_another ? 1 : 0;
      lock.unlock();
      if (calls_another) call_worker();
      task_hook ? task_hook(task->kind, task->work) : task->work();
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
std::optional<Pipeline::Task> Pipeline::next_task() {
  finish_turns();
  if (auto task = next_write()) return task;
  if (pauses()) return std::nullopt;
  std::optional<Task> task = next_block();
  if (!task) task = next_turn();
  worked_ |= task.has_value();
  return task;
}

bool Pipeline::pauses() {
  if (const Clock::time_point now = Clock::now(); now - last_report_ > 50ms) {
    last_report_ = now;
    control_.report({share_done(), cut_ + source_.tours_counted()});
  }
  // However often a pause is wanted, there is some work between two.
  return paused_ = paused_ || (control_.stop_requested() && !flushing_) || full_shards_ >= kMostFullShards ||
                   (worked_ && (*wants_pause_)());
}

// Only as far as the next block needs, since what is found but not written goes into each checkpoint.
void Pipeline::finish_turns() {
  while (!turns_.empty() && turns_.front().taken && tours_found_ < std::min(block_tours_, course_.limit - cut_)) {
    Quantum& turn = *turns_.front().turn;
    tours_in_turns_ -= turns_.front().tours;
    load_in_turns_ -= load_of(turns_.front().tours);
    source_.finish_quantum(turn);
    keep(std::move(turn.bundles));
    turns_.pop_front();
  }
}

void Pipeline::keep(std::vector<TourBundle> bundles) {
  const std::uint64_t tours = tours_in(bundles);
  if (tours == 0) return;
  found_.push_back({std::make_shared<const std::vector<TourBundle>>(std::move(bundles)), 0, 0, tours});
  tours_found_ += tours;
}

std::optional<Pipeline::Task> Pipeline::next_turn() {
  const bool has_enough = tours_found_ + tours_in_turns_ >= course_.limit - cut_ ||
                          load_of(tours_found_) + load_in_turns_ >= threads_ * kToursInTurns;
  if (has_enough || turns_.size() >= threads_ * kTurnsInFlight) return std::nullopt;
  std::unique_ptr<Quantum> turn = source_.begin_quantum();
  if (!turn) return std::nullopt;
  TurnSlot& slot = turns_.emplace_back(TurnSlot{std::move(turn)});
  return Task{TaskKind::quantum,
              [&slot] {
                slot.turn->run();
                slot.tours = tours_in(slot.turn->bundles);
              },
              [this, &slot] {
                slot.taken = true;
                tours_in_turns_ += slot.tours;
                load_in_turns_ += load_of(slot.tours);
              }};
}

std::optional<Pipeline::Task> Pipeline::next_block() {
  const std::uint64_t wanted = std::min({block_tours_, course_.shard_size - cut_in_shard_, course_.limit - cut_});
  // A reader of plain text cannot tell where blocks end, and should not wait for rare tours to fill one.
  const bool may_be_short =
      source_.exhausted() || (sink_.is_stream() && !job_.zstd && last_report_ - last_block_ > 100ms);
  const std::uint64_t tours = std::min(wanted, tours_found_);
  if (tours == 0 || (tours < wanted && !may_be_short) || blocks_.size() + writes_ >= threads_ * kBlocksInFlight) {
    return std::nullopt;
  }

  Block& block = blocks_.emplace_back(Block{{}, tours, course_.opens_stream && cut_ == 0});
  for (std::uint64_t missing = tours; missing > 0;) {
    Stretch& stretch = block.stretches.emplace_back(found_.front());
    stretch.tours = std::min(missing, stretch.tours);
    missing -= stretch.tours;
    found_.front().consume(stretch.tours, [](const auto&... /*tours*/) {});
    if (found_.front().tours == 0) found_.pop_front();
  }
  tours_found_ -= tours;
  cut_ += tours;
  cut_in_shard_ = (cut_in_shard_ + tours) % course_.shard_size;
  full_shards_ += cut_in_shard_ == 0 ? 1 : 0;
  last_block_ = last_report_;

  if (spare_workspaces_.empty()) spare_workspaces_.push_back(&workspaces_.emplace_back());
  block.workspace = spare_workspaces_.back();
  spare_workspaces_.pop_back();
  return Task{TaskKind::encode, [this, &block] { encode(block); }, [&block] { block.encoded = true; }};
}

void Pipeline::encode(Block& block) const {
  Workspace& space = *block.workspace;
  if (!space.encoder) space.encoder.emplace(job_.problem.board, job_.format);
  space.text.resize(std::max(space.text.size(), block.tours * space.encoder->bytes_per_tour() + Encoder::kSlack));
  char* end = space.text.data();
  for (Stretch& stretch : block.stretches) {
    stretch.consume(stretch.tours, [&](const TourBundle& bundle, std::size_t first, std::size_t size) {
      end = space.encoder->encode(bundle.part(first, size), end);
    });
  }
  block.stretches.clear();
  block.bytes = {space.text.data() + (block.opens_stream ? space.encoder->leading_bytes() : 0), end};
  if (!job_.zstd) return;
  compress_frame(block.bytes, space.frame);
  block.bytes = space.frame;
}

std::optional<Pipeline::Task> Pipeline::next_write() {
  if (blocks_.empty() || !blocks_.front().encoded || (sink_.is_stream() && writes_ > 0)) return std::nullopt;
  const Block& block = blocks_.front();
  Task task{TaskKind::write, sink_.place(block.bytes, block.tours), [this, workspace = block.workspace] {
              spare_workspaces_.push_back(workspace);
              --writes_;
            }};
  ++writes_;
  blocks_.pop_front();
  return task;
}

}  // namespace ktour
