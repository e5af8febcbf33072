#pragma once

#include <gmpxx.h>

#include "base/base.hpp"
#include "board/board.hpp"

namespace ktour {

// Another source's tours, less the first few, which are listed and dropped. The bundles must not be lazy.
class DroppingSource : public TourSource {
 public:
  // No source comes to the end of a word's range, so a larger number is cut to that.
  DroppingSource(TourSource& source, const mpz_class& tours)
      : source_(source), left_(tours.fits_ulong_p() ? tours.get_ui() : UINT64_MAX), drops_(tours > 0) {}

  std::unique_ptr<Quantum> begin_quantum() override { return source_.begin_quantum(); }
  void finish_quantum(Quantum& quantum) override {
    source_.finish_quantum(quantum);
    auto kept = quantum.bundles.begin();
    for (; left_ > 0 && kept != quantum.bundles.end() && kept->size <= left_; ++kept) left_ -= kept->size;
    if (left_ > 0 && kept != quantum.bundles.end()) {
      kept->tails = {kept->tails, kept->tails.get() + left_ * kept->tail_stride};
      kept->size -= std::exchange(left_, 0);
    }
    quantum.bundles.erase(quantum.bundles.begin(), kept);
  }
  bool exhausted() const override { return source_.exhausted(); }
  std::uint64_t bytes_per_quantum() const override { return source_.bytes_per_quantum(); }
  double share_done() const override { return source_.share_done(); }

  // A run that drops nothing saves just its source's state, which is what older run folders hold.
  std::string save() const override { return (drops_ ? std::to_string(left_) + " " : "") + source_.save(); }
  void load(std::string_view bytes) override {
    const std::size_t digits = drops_ ? bytes.find(' ') : 0;
    if (drops_) left_ = std::stoull(std::string(bytes.substr(0, digits)));
    source_.load(bytes.substr(drops_ ? digits + 1 : 0));
  }

 private:
  TourSource& source_;
  std::uint64_t left_;
  const bool drops_;
};

}  // namespace ktour
