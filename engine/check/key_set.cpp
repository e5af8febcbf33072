#include "check/key_set.hpp"

#include <algorithm>

namespace ktour {

std::size_t KeySet::capacity(std::size_t key_words, std::uint64_t bytes) {
  // While a vector grows, it stands in memory twice.
  const std::uint64_t each = 2 * (key_words * sizeof(std::uint64_t) + sizeof(TourPlace)) + 6 * sizeof(Slot);
  return std::clamp<std::uint64_t>(bytes / each, 1, INT32_MAX);
}

void KeySet::grow() {
  std::vector<Slot> larger(2 * slots_.size());
  for (const Slot slot : slots_) {
    if (slot.taken_by == 0) continue;
    std::size_t at = slot.hash & (larger.size() - 1);
    while (larger[at].taken_by != 0) at = (at + 1) & (larger.size() - 1);
    larger[at] = slot;
  }
  slots_ = std::move(larger);
}

std::size_t KeySet::insert(KeyWords key, std::uint64_t hash, TourPlace place) {
  if (2 * size() >= slots_.size()) grow();
  const auto low = static_cast<std::uint32_t>(hash);
  std::size_t at = low & (slots_.size() - 1);
  for (; slots_[at].taken_by != 0; at = (at + 1) & (slots_.size() - 1)) {
    const std::size_t number = slots_[at].taken_by - 1;
    if (slots_[at].hash == low && std::equal(key.begin(), key.end(), &keys_[number * key.size()])) return number;
  }
  keys_.insert(keys_.end(), key.begin(), key.end());
  places_.push_back(place);
  slots_[at] = {low, static_cast<std::uint32_t>(size())};
  return size() - 1;
}

}  // namespace ktour
