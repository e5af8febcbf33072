#include "search/work_queue.hpp"

namespace ktour {
namespace {

using search::Cursor;

// The queue is filled to kWindow from the plan. Cursors are split to keep it at kFewest, so that the end of a run
// has work for every thread. None of this may depend on the number of threads.
constexpr std::size_t kWindow = 4096, kFewest = 1024, kMost = 12288;

// After its first turns, a cursor that finds nothing sits out ever more of them, so that barren subtrees take little
// from a limited run.
bool sits_out(const Cursor& cursor) {
  constexpr int kLongestRest = 32;
  const auto barren = static_cast<unsigned>(cursor.barren_turns);
  return barren > 4 && !std::has_single_bit(barren) && barren % kLongestRest != 0;
}

int ageing_by(const Cursor& cursor) { return cursor.turns >= search::kSpreadingTurns ? 1 : 0; }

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

}  // namespace

void WorkQueue::Turn::run() {
  after_ = *before_;
  if (work_queue_->purpose_ == Purpose::list && sits_out(after_)) return;
  search::Yield yield = take_turn(work_queue_->context_, work_queue_->purpose_, ration_, after_);
  tours_ = yield.tours;
  nodes_ = yield.nodes;
  const std::vector<Symmetry>& symmetries = work_queue_->plan_.symmetries;
  images_ = after_.images & ((1U << symmetries.size()) - 1);
  if (after_.turns == 0 && !yield.bundles.empty() && !std::has_single_bit(images_))
    hold_back_images(yield.bundles.front().stem);
  if (images_ == 1) {
    bundles = std::move(yield.bundles);
    return;
  }
  bundles.reserve(yield.bundles.size() * std::popcount(images_));
  for (unsigned rest = images_; rest != 0; rest = search::without_first(rest)) {
    append_images(yield.bundles, work_queue_->context_.problem.board, symmetries[std::countr_zero(rest)], bundles);
  }
}

// A first turn finds one tour. Only one of its images is written now, so that the first tours are all unrelated.
void WorkQueue::Turn::hold_back_images(const Tour& tour) {
  std::uint64_t hash = work_queue_->context_.seed;
  for (const Square square : tour) hash = scramble(hash + square);
  const unsigned chosen = 1U << search::nth_of(images_, static_cast<int>(hash % std::popcount(images_)));
  held_back_ = Cursor::at(tour);
  held_back_->images = static_cast<std::uint8_t>(images_ ^ chosen);
  held_back_->turns = 1;
  images_ = chosen;
}

WorkQueue::WorkQueue(const search::SearchContext& context, const Plan& plan, Purpose purpose, Slice slice)
    : context_(context), plan_(plan), purpose_(purpose), slice_(slice), tours_by_start_(context.problem.board.cells()) {
  admit_prefixes();
}

std::size_t WorkQueue::prefixes_in_slice() const { return (plan_.size + slice_.of - slice_.number) / slice_.of; }

void WorkQueue::admit_prefixes() {
  while (queue_.size() < kWindow && admitted_ < prefixes_in_slice()) {
    queue_.push_back(Cursor::at(plan_.prefix(admitted_++ * slice_.of + slice_.number - 1)));
  }
}

std::optional<WorkQueue::Turn> WorkQueue::begin_quantum() {
  if (begun_ == queue_.size()) return std::nullopt;
  const Cursor& cursor = queue_[begun_++];
  const search::Ration ration = ration_for(purpose_, cursor.turns, age_of_next_turn_);
  age_of_next_turn_ += ageing_by(cursor);
  return Turn(*this, cursor, ration);
}

void WorkQueue::finish_quantum(Turn& turn) {
  for (unsigned rest = turn.images_; rest != 0; rest = search::without_first(rest)) {
    const Symmetry symmetry = plan_.symmetries[std::countr_zero(rest)];
    tours_by_start_[symmetry(context_.problem.board, queue_.front().path.front())] += turn.tours_;
    tours_ += turn.tours_;
  }
  nodes_ += turn.nodes_;
  age_ += ageing_by(queue_.front());
  queue_.pop_front();
  --begun_;
  if (turn.held_back_) queue_.push_back(std::move(*turn.held_back_));

  if (Cursor& cursor = turn.after_; !cursor.finished()) {
    constexpr int kMany = 1 << 20;
    cursor.turns = std::min(cursor.turns + 1, kMany);
    cursor.barren_turns = turn.tours_ > 0 ? 0 : cursor.barren_turns % kMany + 1;
    // A barren cursor may be stuck deep under one bad move. Its part nearest the root gets a fresh start.
    const bool restarts = purpose_ == Purpose::list && turn.tours_ == 0 && turn.nodes_ > 0 && queue_.size() < kMost;
    if (auto part = restarts || queue_.size() < kFewest ? cursor.split() : std::nullopt) {
      if (!restarts) part->turns = cursor.turns;
      queue_.push_back(std::move(*part));
    }
    queue_.push_back(std::move(cursor));
  }
  admit_prefixes();
}

double WorkQueue::share_of_prefixes() const {
  if (exhausted()) return 1;
  return static_cast<double>(admitted_ - std::min(admitted_, queue_.size())) / static_cast<double>(prefixes_in_slice());
}

}  // namespace ktour
