#pragma once

#include <memory>
#include <string>

#include "join/stem_cuts.hpp"

namespace ktour {

// A place in the order of the tours.
struct JoinPlace {
  std::shared_ptr<const join::StemCuts> stem;
  std::uint64_t position = 0;  // in the scattered order of the stem's cuts
  std::uint64_t tours = 0;     // of the cut there that come before this place

  std::string text() const;
};

// Some cuts of one stem. What is done with each is up to the source.
struct CutsQuantum : Quantum {
  using Expand = std::function<void(std::uint64_t first, std::uint64_t count, const BatchVisitor&)>;

  void run() override;
  virtual void take(const join::JoinCut& cut) = 0;
  // Gives the cut's tours, but for those before the place. `expand` makes them as LazyTours does.
  void give(std::uint64_t tours, Expand expand);

  JoinPlace place, next;
  std::uint64_t cuts = 0, stride = 1, effort = 0;
  std::uint64_t usual_effort = 100'000;  // about a millisecond
};

// A problem's tours, stem by stem and cut by cut. A stem's cuts are taken in a scattered order, which the seed shifts,
// and dealt out to the slices in turn. So every slice, and every stretch of a run, has a fair sample of them.
class JoinSource : public TourSource {
 public:
  // Slices count from 1. Throws InputError for what a join does not honour. All instruction sets give the same tours.
  JoinSource(Problem problem, std::uint64_t seed, int slice = 1, int slices = 1, Isa isa = active_isa());
  JoinSource(const JoinSource&) = delete;

  // Ends it, whatever it loads later, since the problem is known to have no tour. No quantum may be running.
  void rule_out();
  // Goes on with the slice's first tour at or after a place on a stem. No quantum may be running.
  void go_to(const JoinPlace& place);

  const Problem& problem() const { return problem_; }
  const join::StemWalk& walk() const { return walk_; }
  // The walk must be on a stem.
  virtual std::shared_ptr<const join::StemCuts> cuts_of(const join::StemWalk& walk) const;

  std::unique_ptr<Quantum> begin_quantum() override;
  void finish_quantum(Quantum& quantum) override;
  bool exhausted() const override;
  std::uint64_t bytes_per_quantum() const override;
  double share_done() const override;
  std::string save() const override;
  void load(std::string_view bytes) override;

 protected:
  // For a source that does something else with the cuts. Its own constructor ends with enter_first_stem().
  struct Unbegun {};
  JoinSource(Unbegun /*tag*/, Problem problem, std::uint64_t seed, int slice, int slices, Isa isa);
  void enter_first_stem();
  virtual std::unique_ptr<CutsQuantum> new_quantum() const;

  const Problem problem_;
  const Graph graph_;
  const std::vector<Route> routes_;
  const std::uint64_t seed_, slice_, slices_;
  const Isa isa_;

 private:
  void enter_stem(bool is_found);
  void enter_stem(std::shared_ptr<const join::StemCuts> stem);

  join::StemWalk walk_;
  JoinPlace begun_, finished_;
  std::uint64_t cuts_per_quantum_ = 1;
  bool is_ruled_out_ = false;
};

}  // namespace ktour
