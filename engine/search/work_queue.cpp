#include "search/work_queue.hpp"

#include <tbb/task_arena.h>

#include "search/consult.hpp"
#include "search/twins.hpp"

namespace ktour {

using namespace search;

namespace {

// The queue's length, which must not depend on the number of threads.
constexpr std::size_t kWindow = 4096;  // it is filled to this from the plan
constexpr std::size_t kFewest = 1024;  // below this any cursor is split, so that the end of a run has work for all
constexpr std::size_t kMost = 12288;   // below this a barren cursor is split

// A consultation looks further into the plan, since one proof can dispose of many prefixes.
constexpr std::size_t kWindowToConsult = 32768, kMostLedToTours = 128;

// A cursor that keeps finding nothing skips ever more of its quanta, so that barren subtrees take little from a
// limited run.
bool skips_quantum(const Cursor& cursor) {
  constexpr int kLongestRest = 32;
  const auto barren = static_cast<unsigned>(cursor.barren_quanta);
  return barren > 4 && !std::has_single_bit(barren) && barren % kLongestRest != 0;
}

// What the cursor's next quantum adds to the search's age: see budget_for.
int ageing_by(const Cursor& cursor) { return cursor.quanta >= kSpreadingQuanta ? 1 : 0; }

void append_images(std::span<const TourBundle> bundles, const Board& board, Symmetry symmetry,
                   std::vector<TourBundle>& images) {
  std::vector<Square> image_of(board.cells(), TourBatch::kUnused);  // filled as needed
  const auto map = [&](Square& square) {
    if (square == TourBatch::kUnused) return;
    if (image_of[square] == TourBatch::kUnused) image_of[square] = symmetry(board, square);
    square = image_of[square];
  };
  for (const TourBundle& bundle : bundles) {
    TourBundle& image = images.emplace_back(bundle);
    std::ranges::for_each(image.stem, map);
    std::ranges::for_each(image.squares, map);
  }
}

// Limits that fit the room. They shape the order of the tours, so only a count may lower them.
SubtreeLimits limits_within(std::uint64_t room, const Problem& problem, Purpose purpose) {
  constexpr std::uint32_t kNarrowest = 1 << 14;
  const std::uint64_t room_each = room / 2 / tbb::this_task_arena::max_concurrency();
  SubtreeLimits limits = limits_for(problem, purpose);
  while (purpose == Purpose::count && limits.widest_level > kNarrowest && limits.workspace_bytes() > room_each) {
    limits.widest_level /= 2;
  }
  return limits;
}

}  // namespace

class WorkQueue::CursorQuantum : public Quantum {
 public:
  CursorQuantum(WorkQueue& owner, const Cursor& before, Budget budget)
      : owner_(owner), before_(before), budget_(budget) {}

  void run() override {
    const Plan& plan = owner_.plan_;
    const Board& board = owner_.context_.problem.board;
    after = before_;
    if (owner_.purpose_ == Purpose::list && skips_quantum(after)) return;
    yield = owner_.workspaces_.lend([&](Arena arena) {
      return run_quantum(owner_.context_, owner_.purpose_, budget_, after, owner_.limits_, arena, plan.pivot);
    });
    std::vector<TourBundle> found = std::move(yield.bundles);
    images = after.images & ((1U << plan.symmetries.size()) - 1);
    if (after.quanta == 0 && !found.empty() && !std::has_single_bit(images)) hold_back_images(found.front().stem);
    if (images == 1) {
      bundles = std::move(found);
      return;
    }
    bundles.reserve(found.size() * std::popcount(images));
    for (unsigned rest = images; rest != 0; rest = without_first(rest)) {
      const int image = std::countr_zero(rest);
      image > 0 && plan.pivot ? append_twins(found) : append_images(found, board, plan.symmetries[image], bundles);
    }
  }

  Cursor after;
  Yield yield;
  unsigned images = 0;               // bit i: it gave the yield's image under the plan's symmetry i
  std::uint64_t twins_left_out = 0;  // of those images, since the search finds them
  std::optional<Cursor> held_back;   // the other images, for a later quantum

 private:
  void append_twins(std::span<const TourBundle> found) {
    constexpr std::size_t kPart = 4000;  // the heap reuses blocks of one modest size, and gives larger ones back
    for (const TourBundle& cycles : found) {
      for (std::size_t first = 0; first < cycles.size; first += kPart) {
        const TourBatch part = cycles.part(first, std::min(kPart, cycles.size - first));
        TourBundle twins = twins_of(part, owner_.context_.problem.board, owner_.plan_);
        twins_left_out += part.size - twins.size;
        if (twins.size > 0) bundles.push_back(std::move(twins));
      }
    }
  }

  // A first quantum finds one tour. Only one of its images is written now, so that the first tours are all unrelated.
  // That is never a twin, since those may open alike.
  void hold_back_images(const Tour& tour) {
    std::uint64_t hash = owner_.context_.seed;
    for (const Square square : tour) hash = scramble(hash + square);
    const unsigned chosen =
        owner_.plan_.pivot ? 1 : 1U << nth_of(images, static_cast<int>(hash % std::popcount(images)));
    held_back = Cursor::at(tour, owner_.context_.every_move);
    held_back->images = static_cast<std::uint8_t>(images ^ chosen);
    held_back->quanta = 1;
    images = chosen;
  }

  WorkQueue& owner_;
  const Cursor& before_;
  Budget budget_;
};

// The queue does not change while this runs, since every earlier quantum is discarded and no later one begins.
class WorkQueue::OracleQuantum : public Quantum {
 public:
  explicit OracleQuantum(WorkQueue& owner) : owner_(owner) {}

  void run() override {
    constexpr int kMostDoublings = 3;
    owner_.workspaces_.free_idle_blocks();
    queue = owner_.queue_;
    feed = owner_.feed_;
    const auto begun = static_cast<std::size_t>(std::ranges::count_if(queue, &Cursor::quanta));
    feed.fill(queue, kWindowToConsult);
    const Effort effort = owner_.oracle_->patience() / 2 << std::min(owner_.setbacks_, kMostDoublings);
    const Consultation consultation{.seed = scramble(owner_.context_.seed) + owner_.nodes_,
                                    .effort_for_whole = owner_.tours_ == 0 ? 12 * effort : 0,
                                    .effort_for_parts = effort,
                                    .most_new_cursors = begun < kMost + kFewest ? kMostLedToTours : 0};
    try {
      made_progress = consult(owner_.context_, consultation, queue, feed);
    } catch (const Stopped&) {
      made_progress.reset();
    }
  }

  std::deque<Cursor> queue;
  PrefixFeed feed{};
  std::optional<bool> made_progress;  // nothing if it was stopped

 private:
  WorkQueue& owner_;
};

WorkQueue::WorkQueue(const SearchContext& context, const Plan& plan, Purpose purpose, Slice slice, std::uint64_t room)
    : context_(context),
      plan_(plan),
      purpose_(purpose),
      oracle_(purpose == Purpose::list ? context.oracle : nullptr),
      limits_(limits_within(room, context.problem, purpose)),
      workspaces_(limits_.workspace_bytes()),
      feed_{&plan, context.every_move, slice},
      patience_(oracle_ != nullptr ? oracle_->patience() : 0),
      tours_by_start_(context.problem.board.cells()) {
  feed_.fill(queue_, kWindow);
}

// This includes the queue at its longest, for which nothing else reserves memory.
std::uint64_t WorkQueue::bytes_per_quantum() const {
  const std::uint64_t cursor = 2 * sizeof(Cursor) + context_.problem.length() * (sizeof(Square) + sizeof(ArcSet));
  const std::uint64_t queue = (purpose_ == Purpose::list ? kMost : kWindow) * cursor;
  const std::uint64_t to_consult = oracle_ != nullptr ? 3 * queue + oracle_->bytes_needed(context_.problem) : 0;
  return queue +
         std::max<std::uint64_t>(limits_.workspace_bytes() + limits_.tail_bytes() * (plan_.pivot ? 2 : 1), to_consult);
}

std::unique_ptr<Quantum> WorkQueue::begin_quantum() {
  if (begun_ == queue_.size() || (is_stalled() && begun_ + to_discard_ > 0)) return nullptr;
  const Cursor& cursor = queue_[begun_++];
  if (is_stalled()) return std::make_unique<OracleQuantum>(*this);
  const Budget budget = budget_for(purpose_, cursor.quanta, age_ + age_ahead_);
  age_ahead_ += ageing_by(cursor);
  return std::make_unique<CursorQuantum>(*this, cursor, budget);
}

void WorkQueue::finish_quantum(Quantum& quantum) {
  if (to_discard_ > 0) {
    --to_discard_;
    quantum.bundles.clear();
    return;
  }
  --begun_;
  is_stalled() ? finish(static_cast<OracleQuantum&>(quantum)) : finish(static_cast<CursorQuantum&>(quantum));
  feed_.fill(queue_, kWindow);
}

void WorkQueue::finish(CursorQuantum& quantum) {
  const std::uint64_t tours = quantum.yield.tours * std::popcount(quantum.images) - quantum.twins_left_out;
  for (unsigned rest = quantum.images; rest != 0; rest = without_first(rest)) {
    add_tours(tours_, quantum.yield.tours);
    const Symmetry symmetry = plan_.symmetries[std::countr_zero(rest)];
    tours_by_start_[symmetry(context_.problem.board, queue_.front().path.front())] += quantum.yield.tours;
  }
  tours_ -= quantum.twins_left_out;
  tours_by_start_[queue_.front().path.front()] -= quantum.twins_left_out;
  nodes_ += quantum.yield.nodes;
  age_ += ageing_by(queue_.front());
  age_ahead_ -= ageing_by(queue_.front());
  queue_.pop_front();
  if (quantum.held_back) queue_.push_back(std::move(*quantum.held_back));
  if (!quantum.after.finished()) requeue(std::move(quantum.after), quantum.yield);
  if (oracle_ != nullptr) spend_patience(quantum.yield.cost, tours);
}

void WorkQueue::requeue(Cursor cursor, const Yield& yield) {
  constexpr int kMany = 1 << 20;
  cursor.quanta = std::min(cursor.quanta + 1, kMany);
  cursor.barren_quanta = yield.tours > 0 ? 0 : cursor.barren_quanta % kMany + 1;
  // A barren cursor may be stuck deep under one bad move. Its part nearest the root gets a fresh start.
  const bool restarts = purpose_ == Purpose::list && yield.tours == 0 && yield.nodes > 0 && queue_.size() < kMost;
  if (auto part = restarts || queue_.size() < kFewest ? cursor.split() : std::nullopt) {
    if (!restarts) part->quanta = cursor.quanta;
    queue_.push_back(std::move(*part));
  }
  queue_.push_back(std::move(cursor));
}

void WorkQueue::spend_patience(Effort cost, std::uint64_t tours) {
  constexpr Effort kToursToRefill = 64;
  const Effort full = oracle_->patience(), earned = full / kToursToRefill * static_cast<Effort>(tours);
  patience_ = std::min(patience_ - cost + earned, std::max(patience_, full));
  if (!is_stalled()) return;
  to_discard_ = std::exchange(begun_, 0);
  age_ahead_ = 0;
}

// Each consultation that does not help makes the wait for the next four times as long, since it idles all but one
// thread.
void WorkQueue::finish(OracleQuantum& quantum) {
  if (!quantum.made_progress) return;
  queue_ = std::move(quantum.queue);
  feed_ = std::move(quantum.feed);
  if (*quantum.made_progress) {
    age_ = 0;
  } else {
    setbacks_ = std::min(setbacks_ + 1, kMostSetbacks);
  }
  patience_ = oracle_->patience() / 8 << 2 * setbacks_;
}

double WorkQueue::share_of_slow_start() const {
  if (exhausted() || age_ >= kAgeOfFullBudgets) return 1;
  std::uint64_t done = 1 + age_;
  for (const Cursor& cursor : queue_) done += std::min(cursor.quanta, kSpreadingQuanta);
  return static_cast<double>(done) / static_cast<double>(1 + kAgeOfFullBudgets + kSpreadingQuanta * queue_.size());
}

double WorkQueue::share_done() const {
  if (exhausted()) return 1;
  return static_cast<double>(feed_.next - std::min(feed_.next, queue_.size())) / static_cast<double>(feed_.size());
}

}  // namespace ktour
