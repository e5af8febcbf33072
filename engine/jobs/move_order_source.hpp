#pragma once

#include "board/board.hpp"
#include "search/search.hpp"

namespace ktour {

// Tours in the order of plain backtracking. That is one walk, so it has one quantum at a time, and no checkpoints.
class MoveOrderSource : public TourSource {
 public:
  MoveOrderSource(const Problem& problem, const MoveOrder& order)
      : context_(problem), walk_(context_, problem.length(), order) {}

  std::unique_ptr<Quantum> begin_quantum() override {
    if (running_ || walk_.ended()) return nullptr;
    running_ = true;
    return std::make_unique<WalkQuantum>(*this);
  }
  void finish_quantum(Quantum& /*quantum*/) override { running_ = false; }
  bool exhausted() const override { return !running_ && walk_.ended(); }

  std::string save() const override { throw Error("a walk in move order cannot be saved"); }
  void load(std::string_view /*bytes*/) override { throw Error("a walk in move order cannot be resumed"); }

 private:
  struct WalkQuantum : Quantum {
    explicit WalkQuantum(MoveOrderSource& of) : source(of) {}

    void run() override {
      constexpr int kSteps = 20'000;
      search::Walk& walk = source.walk_;
      for (int step = 0; step < kSteps && !walk.ended(); ++step) {
        if (!walk.step() || !is_kept(source.context_, walk.path())) continue;
        bundles.push_back({written_form(source.context_, walk.path())});
      }
    }

    MoveOrderSource& source;
  };

  search::SearchContext context_;
  search::Walk walk_;
  bool running_ = false;
};

}  // namespace ktour
