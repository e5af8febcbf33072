#include "search/find.hpp"

#include "search/classes.hpp"
#include "search/rota.hpp"
#include "search/walk.hpp"

namespace ktour {

std::optional<Tour> find_tour(const Problem& problem, std::uint64_t seed, const Control& control) {
  const search::Terrain terrain(problem, seed);
  const Plan plan = make_plan(terrain, Purpose::list, 0, 1, control);
  Rota rota(terrain, plan, Purpose::list);
  while (auto turn = rota.begin_turn()) {
    control.throw_if_stopped();
    turn->take();
    if (!turn->bundles.empty()) {
      Tour tour;
      turn->bundles.front().all().copy_tour(0, tour);
      return tour;
    }
    rota.finish_turn(*turn);
  }
  return std::nullopt;
}

void for_each_in_move_order(const Problem& problem, const MoveOrder& order, const Control& control,
                            const std::function<bool(const Tour&)>& visit) {
  const search::Terrain terrain(problem);
  for (search::Walk walk(terrain, problem.length(), order); walk.next(control);) {
    if (is_kept(terrain, walk.path()) && !visit(walk.path())) return;
  }
}

}  // namespace ktour
