// Every tour's number: its place, from 0, in the join's order. Nothing is listed to find it.
//
// The stems are the leaves of a tree of paths. Going through that tree in order, one frontier count passes over all
// that is under a path, so only the way to one stem is walked. stem_numbers.hpp goes on from there.
#pragma once

#include <map>

#include "jobs/stem_numbers.hpp"

namespace ktour {

// It keeps what it has counted, so use it from one thread at a time. Calls throw Stopped and SlowNumbering.
class TourNumbers {
 public:
  // Throws InputError for what a join does not honour.
  TourNumbers(const Problem& problem, std::uint64_t seed, const Control& control, Patience patience = {});

  const Problem& problem() const { return source_.problem(); }
  mpz_class count(const Control& control);
  // Nothing past the end.
  std::optional<JoinPlace> place_of(mpz_class number, const Control& control);
  // Passes `count` tours from number `first` on to `visit`, or as many as there are.
  void fetch(const mpz_class& first, std::uint64_t count, const BatchVisitor& visit, const Control& control);
  // Passes each of these tours to `take` with its place in the list, from any thread. False if one is past the end.
  bool pick(std::span<const mpz_class> numbers, const std::function<void(std::size_t, const Tour&)>& take,
            const Control& control);
  // For any of the sequences that are the tour. Throws InputError if it is wrong.
  mpz_class number_of(std::span<const Square> squares, const Control& control);

 private:
  const mpz_class& tours_under(const join::StemWalk& walk, const Control& control);
  StemNumbers& numbers_at(const join::StemWalk& walk);
  void require_in_reach(const mpz_class& number, std::uint64_t in_first_stem, const Control& control);

  JoinSource source_;
  Patience patience_;
  join::StemWalk first_;                                 // on the first stem, unless there is none
  std::optional<StemNumbers> first_stem_, latest_stem_;  // a stem's marks are too large to keep them all
  std::map<Tour, mpz_class> tours_under_;
  mpz_class most_tours_;  // a bound that needs no counting
};

}  // namespace ktour
