#pragma once

#include "run/source.hpp"
#include "search/search.hpp"

namespace ktour {

// Tours in the order of plain backtracking. That is one walk, so it has one turn at a time, and no checkpoints.
class MoveOrderSource : public TourSource {
 public:
  MoveOrderSource(const Problem& problem, const MoveOrder& order)
      : terrain_(problem), walk_(terrain_, problem.length(), order) {}

  std::unique_ptr<Turn> begin_turn() override {
    if (in_turn_ || walk_.ended()) return nullptr;
    in_turn_ = true;
    return std::make_unique<Stroll>(*this);
  }
  void finish_turn(Turn& /*turn*/) override { in_turn_ = false; }
  bool exhausted() const override { return !in_turn_ && walk_.ended(); }

  std::string save() const override { throw Error("a walk in move order cannot be saved"); }
  void load(std::string_view /*bytes*/) override { throw Error("a walk in move order cannot be resumed"); }

 private:
  struct Stroll : Turn {
    explicit Stroll(MoveOrderSource& of) : source(of) {}

    void take() override {
      constexpr int kSteps = 20'000;
      search::Walk& walk = source.walk_;
      for (int step = 0; step < kSteps && !walk.ended(); ++step) {
        if (walk.step() && is_kept(source.terrain_, walk.path())) bundles.push_back({walk.path()});
      }
    }

    MoveOrderSource& source;
  };

  search::Terrain terrain_;
  search::Walk walk_;
  bool in_turn_ = false;
};

}  // namespace ktour
