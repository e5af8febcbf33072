#include "search/consult.hpp"

#include <map>
#include <set>
#include <utility>

#include "search/classes.hpp"
#include "search/position.hpp"
#include "search/twins.hpp"
#include "search/variation.hpp"

namespace ktour::search {
namespace {

constexpr Effort kLeastQuestions = 8;  // one question gets at most the effort for parts, divided by this
constexpr Effort kVisitEffort = 40;

class Consulter {
 public:
  Consulter(const SearchContext& context, Consultation consultation, std::deque<Cursor>& cursors, PrefixFeed& feed)
      : context_(context),
        plan_(*feed.plan),
        terms_(consultation),
        effort_left_(consultation.effort_for_parts),
        cursors_(cursors),
        feed_(feed),
        position_(context, plan_.pivot),
        random_(consultation.seed) {
    for (Cursor& cursor : cursors) by_prefix_[prefix_of(cursor.path)].push_back(&cursor);
  }

  // Returns how many new tours have been given a cursor that leads straight to them.
  int run() {
    if (terms_.effort_for_whole > 0 && ask(context_.seed, terms_.effort_for_whole).barren) {
      cursors_.clear();
      feed_ = {&plan_, feed_.every_move, feed_.slice, feed_.size()};
    }
    if (tours_reached_ > 0) return tours_reached_;
    std::vector<Cursor*> trie;
    for (Cursor& cursor : cursors_) trie.push_back(&cursor);
    std::ranges::sort(trie, {}, &Cursor::path);
    visit_children(trie);
    return tours_reached_;
  }

 private:
  using Cursors = std::span<Cursor* const>;  // those whose paths open with the position's, sorted by path

  Tour prefix_of(const Tour& path) const {
    return {path.begin(), path.begin() + std::min<std::ptrdiff_t>(std::ssize(path), plan_.prefix_length())};
  }

  // Where the cursor's path goes from the position; -1 if it ends there.
  Square next_square(const Cursor& cursor) const {
    return std::ssize(cursor.path) > position_.steps() ? cursor.path[position_.steps()] : -1;
  }

  bool may_go_on() const { return effort_left_ > 0 && terms_.most_new_cursors > 0; }

  // Asks the oracle about the position, and leads a cursor to any tour that it finds.
  Advice ask(std::uint64_t seed, Effort effort) {
    Advice advice = context_.oracle->decide(subproblem(context_.problem, position_.path()), seed, effort);
    if (advice.tour.empty()) return advice;
    const Tour form = form_in_plan(advice.tour);
    tours_reached_ += lead_to(form) ? 1 : 0;
    if (form != advice.tour && position_.steps() > 0) lead_to(advice.tour, /*is_written=*/false);
    if (context_.problem.has_inner_clues() && !std::exchange(has_varied_, true)) vary(advice.tour);
    return advice;
  }

  // Finds more tours of a puzzle by solving a small area of a known one again, for as long as that gives new ones.
  // The area grows if it holds no other tour, and shrinks if the oracle cannot tell.
  void vary(Tour tour) {
    constexpr int kMostFailures = 24, kFirstArea = 40, kLeastArea = 16;
    constexpr Effort kQuestionsToAPart = 16;
    int area = kFirstArea;
    std::vector<Tour> family{tour};
    for (int failures = 0; failures < kMostFailures && terms_.most_new_cursors > 0 && area < std::ssize(tour);) {
      ++failures;
      const std::optional<Problem> nearby = variation_of(context_.problem, tour, area, random_);
      if (!nearby) continue;
      Advice advice = context_.oracle->decide(*nearby, random_.next(), terms_.effort_for_parts / kQuestionsToAPart);
      if (advice.tour.empty()) {
        area = std::max(kLeastArea, area + (advice.barren ? 2 : -6));
        continue;
      }
      for (std::size_t i = family.size(); i-- > 0 && terms_.most_new_cursors > 0;) {
        std::optional<Tour> member = with_same_change(family[i], tour, advice.tour);
        if (!member || !lead_to(form_in_plan(*member))) continue;
        family.push_back(std::move(*member));
        ++tours_reached_;
        failures = 0;
      }
      if (std::ranges::count(family, advice.tour) == 0) family.push_back(advice.tour);
      tour = std::move(advice.tour);
    }
  }

  // The form in which the search meets the tour: the least of its reversals, rotations and mirror images.
  Tour form_in_plan(const Tour& tour) const {
    if (plan_.pivot) return found_twin(searched_form(context_, tour), context_.problem.board, plan_);
    if (context_.problem.ignores_direction()) return searched_form(context_, tour);
    Tour least = tour, image = tour;
    for (const Symmetry symmetry : plan_.symmetries) {
      std::ranges::transform(tour, image.begin(),
                             [&](Square square) { return symmetry(context_.problem.board, square); });
      least = std::min(least, image);
    }
    return least;
  }

  bool position_is_barren() {
    const Tour& path = position_.path();
    const auto next = known_tours_.lower_bound(path);
    const bool has_known_tour = next != known_tours_.end() && std::equal(path.begin(), path.end(), next->begin());
    if (has_known_tour || !may_go_on()) return false;
    const Advice advice = ask(random_.next(), terms_.effort_for_parts / kLeastQuestions);
    effort_left_ -= advice.effort;
    return advice.barren;
  }

  // Visits the subtrees under the position. The effort may not last for all, so each consultation begins elsewhere.
  void visit_children(Cursors group) {
    const auto square_of = [&](const Cursor* cursor) { return next_square(*cursor); };
    std::vector<Cursors> children;
    for (auto first = group.begin(), last = first; first != group.end(); first = last) {
      last = std::ranges::upper_bound(first, group.end(), square_of(*first), {}, square_of);
      if (square_of(*first) >= 0) children.emplace_back(first, last);
    }
    for (std::size_t i = 0, offset = random_.below(8); i < children.size() && may_go_on(); ++i) {
      const Cursors child = children[(i + offset) % children.size()];
      position_.push(square_of(child.front()));
      visit(child);
      position_.pop();
    }
  }

  void visit(Cursors group) {
    effort_left_ -= kVisitEffort + std::ssize(group);
    if (position_.remaining() == 0) return;
    const int step = position_.steps() - 1;
    const auto has_moves_here = [&](const Cursor* cursor) { return !cursor->untried[step].empty(); };
    // Ask only where the pending work forks. Until then all of it lies under the next square too, and that question is
    // easier, since more squares are pinned.
    const bool forks =
        next_square(*group.front()) != next_square(*group.back()) || std::ranges::any_of(group, has_moves_here);
    if (forks && position_is_barren()) {
      for (Cursor* const cursor : group) std::fill(cursor->untried.begin() + step, cursor->untried.end(), ArcSet());
      return;
    }
    for (Cursor* const cursor : group) {
      if (has_moves_here(cursor)) drop_barren_moves(cursor->untried[step]);
    }
    visit_children(group);
  }

  void drop_barren_moves(ArcSet& moves) {
    moves &= position_.viable_moves();
    for (const Direction move : moves) {
      position_.push_move(move);
      if (position_is_barren()) moves = moves.without(move);
      position_.pop();
    }
  }

  // If the tour is pending, gives it a cursor of its own, and returns true. It is worth following a form that is never
  // written too: the subtrees beside its path can then be asked about one by one.
  bool lead_to(const Tour& tour, bool is_written = true) {
    if (!known_tours_.insert(tour).second || terms_.most_new_cursors == 0) return false;
    std::vector<Cursor*>& owners = by_prefix_[prefix_of(tour)];
    if (owners.empty()) {
      effort_left_ -= static_cast<Effort>(feed_.size() - feed_.next);
      if (auto cursor = feed_.take_early(tour)) owners.push_back(&cursors_.emplace_back(std::move(*cursor)));
    }
    for (Cursor* const owner : owners) {
      const auto shared = std::ranges::mismatch(owner->path, tour).in2 - tour.begin();
      if (shared == std::ssize(tour)) continue;
      const Direction move = context_.move_between(tour[shared - 1], tour[shared]);
      if (!owner->untried[shared - 1].has(move)) continue;
      Cursor& part = cursors_.emplace_back(owner->split_off(shared - 1, ArcSet::only(move)));
      follow(part, tour);
      part.quanta = 1;
      part.barren_quanta = is_written ? 0 : 1;
      owners.push_back(&part);
      --terms_.most_new_cursors;
      return true;
    }
    return false;
  }

  // Extends the cursor along the tour, as far as its moves are viable. All other moves stay pending.
  void follow(Cursor& cursor, const Tour& tour) const {
    Position position(context_, plan_.pivot);
    for (position.assign(cursor.path); position.remaining() > 0;) {
      const Direction move = context_.move_between(position.path().back(), tour[position.steps()]);
      const ArcSet moves = cursor.untried.back() &= position.viable_moves();
      if (!moves.has(move)) break;
      cursor.untried.back() = moves.without(move);
      cursor.untried.push_back(context_.every_move);
      position.push_move(move);
    }
    cursor.path = position.path();
  }

  const SearchContext& context_;
  const Plan& plan_;
  Consultation terms_;
  Effort effort_left_;
  std::deque<Cursor>& cursors_;
  PrefixFeed& feed_;
  Position position_;
  Random random_;
  std::map<Tour, std::vector<Cursor*>> by_prefix_;
  std::set<Tour> known_tours_;
  int tours_reached_ = 0;
  bool has_varied_ = false;
};

}  // namespace

bool consult(const SearchContext& context, Consultation consultation, std::deque<Cursor>& cursors, PrefixFeed& feed) {
  const std::size_t before = cursors.size();
  const int tours_reached = Consulter(context, consultation, cursors, feed).run();
  for (Cursor& cursor : cursors) {
    while (!cursor.finished() && cursor.untried.back().empty()) {
      cursor.path.pop_back();
      cursor.untried.pop_back();
    }
  }
  std::erase_if(cursors, [](const Cursor& cursor) { return cursor.finished(); });
  std::stable_partition(cursors.begin(), cursors.end(),
                        [](const Cursor& cursor) { return cursor.quanta > 0 && cursor.barren_quanta == 0; });
  return tours_reached > 0 || 4 * cursors.size() <= 3 * before;
}

}  // namespace ktour::search
