// Counting the lanes of each value, for one cut.
#pragma once

#include "board/census.hpp"
#include "census/planes.hpp"

namespace ktour::census {

class Tally {
 public:
  // No value is below `floor`. Those near it are kept here until flush() and report().
  Tally(Score floor, Census& census) : floor_(floor), census_(census), seen_(census.range()) {}

  // `on_extreme(lane, is_greatest)` is called for a value that is the least, or the greatest, so far.
  template <class OnExtreme>
  KTOUR_INLINE void add_one(Score value, int lane, std::uint64_t tours, const OnExtreme& on_extreme) {
    if (value < seen_.least) on_extreme(lane, false), seen_.least = value;
    if (value > seen_.most) on_extreme(lane, true), seen_.most = value;
    (value - floor_ < kNear ? near_[value - floor_] : census_.tours_by_value[value]) += tours;
  }

  // A lane has the value `base + sum`, and stands for `weight` tours. Values are taken eight at a time: those that
  // share their high bits with the first lane that is left.
  template <Isa kIsa, class OnExtreme>
  KTOUR_INLINE void add(Lanes<kIsa> lanes, Score base, const LaneNumbers& sum, std::uint64_t weight,
                        const OnExtreme& on_extreme) {
    if (weight != weight_) flush<kIsa>();
    weight_ = weight;
    const auto plane = [&](int bit)
                           KTOUR_INLINE_LAMBDA -> const Plane& { return bit < sum.bits ? sum.planes[bit] : kNoLanes; };
    std::array<Plane, 4> ending_in;  // by the two lowest bits
    Lanes<kIsa>::decode(plane(0), plane(1), ending_in);
    Plane left;
    lanes.store(left);
    for (int lane = left.first(); lane < kLanes; lane = left.first()) {
      const Score high = sum.at(lane, kLowBits);
      Lanes<kIsa> alike = left;
      for (int bit = kLowBits; bit < sum.bits; ++bit)
        alike = alike & (lanes_of_bit<kIsa>(~high, bit) ^ sum.planes[bit]);
      (alike ^ left).store(left);
      for (int half = 0; half < 2; ++half) {
        const Lanes<kIsa> four = alike & (lanes_of_bit<kIsa>(~half, 0) ^ plane(2));
        if (!four.any()) continue;
        const Score least = base + high + 4 * half, place = least - floor_;
        const bool is_near = place + 3 < kNear;
        if (is_near) {
#pragma GCC unroll 4
          for (int low = 0; low < 4; ++low)
            counted_[place + low] += (four & ending_in[low]).count_into(counters_[place + low]);
          if (least >= seen_.least && least + 3 <= seen_.most) continue;
        }
        for (int low = 0; low < 4; ++low) {
          if ((is_near && seen_.holds(least + low)) || !(four & ending_in[low]).any()) continue;
          Plane with_value;
          (four & ending_in[low]).store(with_value);
          add_one(least + low, with_value.first(), is_near ? 0 : with_value.size() * weight, on_extreme);
        }
      }
    }
  }

  template <Isa kIsa>
  KTOUR_INLINE void flush() {
    for (Score place = std::max<Score>(0, seen_.least - floor_); place < kNear && floor_ + place <= seen_.most;
         ++place) {
      near_[place] += weight_ * (std::exchange(counted_[place], 0) + Lanes<kIsa>::left_in(counters_[place]));
      counters_[place] = kNoLanes;
    }
  }
  void report() {
    for (Score place = 0; place < kNear; ++place) {
      if (near_[place] > 0) census_.tours_by_value[floor_ + place] += near_[place];
    }
  }

 private:
  static constexpr int kLowBits = 3;
  static constexpr Score kNear = 256;

  const Score floor_;
  Census& census_;
  ScoreRange seen_;
  // By value, from the floor up: the tours, and lanes of the present weight that are not among them yet.
  std::array<std::uint64_t, kNear> near_{}, counted_{};
  std::array<Plane, kNear> counters_{};
  std::uint64_t weight_ = 0;
};

}  // namespace ktour::census
