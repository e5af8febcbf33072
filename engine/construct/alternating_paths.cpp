#include "construct/alternating_paths.hpp"

namespace ktour::construct {

AlternatingPaths::AlternatingPaths(TwoFactor& factor, Random& random, WorkMeter& meter)
    : factor_(factor), random_(random), meter_(meter), is_queued_(factor.nodes()) {}

bool AlternatingPaths::augment(Square root, Square first) {
  for (const LooseEnd& end : queue_) is_queued_[end.node] = false;
  queue_.assign(1, {root, TwoFactor::kNone, -1});
  is_queued_[root] = true;
  if (first != TwoFactor::kNone && try_link(0, first)) return true;
  // A tip leads everywhere, so it waits until nothing nearer is left.
  std::vector<std::int32_t> tips;
  for (std::int32_t next = first == TwoFactor::kNone ? 0 : 1; next < std::ssize(queue_) || !tips.empty();) {
    if (next == std::ssize(queue_)) {
      if (try_all_links(tips.back())) return true;
      tips.pop_back();
    } else if (factor_.is_tip(queue_[next].node)) {
      tips.push_back(next++);
    } else if (try_all_links(next++)) {
      return true;
    }
  }
  return false;
}

// Tries each link that the loose end may gain, beginning with a random one.
bool AlternatingPaths::try_all_links(std::int32_t visit) {
  const Square from = queue_[visit].node;
  const int cells = factor_.problem().board.cells();
  if (factor_.is_tip(from)) {
    meter_.spend(cells);
    for (int i = 0, first = static_cast<int>(random_.below(cells)); i < cells; ++i) {
      if (factor_.suits(from, (first + i) % cells) && try_link(visit, (first + i) % cells)) return true;
    }
    return false;
  }
  const std::span<const Square> squares = factor_.neighbours(from);
  meter_.spend(2 + std::ssize(squares));
  const std::size_t first = squares.empty() ? 0 : random_.below(squares.size());
  for (const std::span<const Square> part : {squares.subspan(first), squares.first(first)}) {
    if (std::ranges::any_of(part, [&](Square to) { return try_link(visit, to); })) return true;
  }
  for (Square tip = cells; tip < factor_.nodes(); ++tip) {
    if (factor_.suits(tip, from) && try_link(visit, tip)) return true;
  }
  return false;
}

bool AlternatingPaths::try_link(std::int32_t visit, Square to) {
  if (factor_.are_linked(queue_[visit].node, to)) return false;
  if (factor_.has_room(to) && apply(visit, to)) return true;
  const auto side = static_cast<std::size_t>(random_.next() & 1);
  for (const Square loose : {factor_.links(to)[side], factor_.links(to)[1 - side]}) {
    if (!factor_.can_unlink(to, loose) || is_queued_[loose]) continue;
    is_queued_[loose] = true;
    queue_.push_back({loose, to, visit});
  }
  return false;
}

// Round an odd cycle, a path may use one move twice. That shows here, and then nothing is changed.
bool AlternatingPaths::apply(std::int32_t visit, Square last) {
  const std::size_t changes = factor_.changes();
  bool is_sound = true;
  for (std::int32_t at = visit; is_sound && at > 0; at = queue_[at].before) {
    is_sound = factor_.can_unlink(queue_[at].via, queue_[at].node);
    if (is_sound) factor_.unlink(queue_[at].via, queue_[at].node);
  }
  Square to = last;
  for (std::int32_t at = visit; is_sound && at >= 0; to = queue_[at].via, at = queue_[at].before) {
    const Square from = queue_[at].node;
    is_sound = factor_.has_room(from) && factor_.has_room(to) && !factor_.are_linked(from, to);
    if (is_sound) factor_.link(from, to);
  }
  meter_.spend(static_cast<search::Effort>(factor_.changes() - changes));
  if (!is_sound) factor_.undo_to(changes);
  return is_sound;
}

}  // namespace ktour::construct
