// The counts of a strip of every length from one sweep. Knuth's DYNAHAM does the like for any graph.
//
// Until a sweep along a long strip comes to the last square of a shorter one, it has decided only edges that both have.
// So its table at that cut is a near table of the shorter strip too. The edges that the shorter strip has left are its
// tail. All tails are alike but for their colours, so two small far tables serve every length.
#pragma once

#include "frontier/count.hpp"
#include "frontier/schedule.hpp"

namespace ktour::frontier {

class RangeSweep {
 public:
  // Plans for the boards that have fewer rows than this one, or else fewer columns. Throws ResourceError if they are
  // too wide.
  RangeSweep(const Problem& longest, bool varies_rows);

  bool counts(int length) const;
  FrontierForecast forecast() const;

  // The problems must come by rising length. Nothing for one that must be counted alone: it is too short, or its
  // conditions lie elsewhere, or the tables have outgrown the cap.
  std::optional<mpz_class> count(const Problem& problem, const Control& control);

 private:
  // Over a strip that is longer than any that is counted.
  struct NearSweep {
    Vertex hub = 0;
    std::vector<Star> stars;
    std::vector<StarStep> steps;
    std::size_t done = 0;
    std::map<Vertex, int> slots;  // of the frontier after the steps that are done

    // The first star that touches the last square of a strip with so many, or a later one.
    std::size_t cut_for(int squares) const;
  };
  // The tail of the longest strip of its parity.
  struct StripTail {
    std::size_t sweep = 0;  // the one that meets it
    int shortest = 0, longest = 0, tours_per_cycle = 1;
    Vertex hub = 0;
    EdgeSchedule schedule;
  };
  struct StripTables;

  Problem upright(const Problem& problem) const;
  void plan_tail(int rows, int reach);
  mpz_class sweep_to(int rows, const Control& control);

  bool varies_rows_, is_flipped_ = false;
  Problem longest_;  // upright: its rows vary, and its conditions lie at the top
  std::vector<NearSweep> sweeps_;
  std::array<std::optional<StripTail>, 2> tails_;  // by the parity of the length
  std::shared_ptr<StripTables> tables_;
};

}  // namespace ktour::frontier
