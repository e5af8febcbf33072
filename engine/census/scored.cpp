#include "census/scored.hpp"

namespace ktour {

void ScoredQuantum::run() {
  listing_->run();
  const std::size_t length = survey_.problem().length();
  std::vector<Square> rows;
  std::vector<std::pair<const TourBundle*, std::size_t>> origins;
  const auto test_rows = [&] {
    const auto verdicts = survey_.test(rows, ranges_);
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
      if (verdicts[i]) keep(&rows[i * length], *origins[i].first, origins[i].second, *verdicts[i]);
    }
    survey_.narrow(ranges_, census_);
    rows.clear();
    origins.clear();
  };
  for (const TourBundle& bundle : listing_->bundles) {
    const TourBatch batch = bundle.all();
    for (std::size_t i = 0; i < batch.size; ++i) {
      rows.resize(rows.size() + length);
      Square* const tail = std::ranges::copy(batch.stem, rows.data() + rows.size() - length).out;
      std::transform(batch.tail(i), batch.tail(i) + batch.tail_length, tail,
                     [&](auto label) { return batch.squares[label]; });
      origins.emplace_back(&bundle, i);
      if (origins.size() == census::kLanes) test_rows();
    }
  }
  if (!origins.empty()) test_rows();
  end_bundle();
  // A source discards a quantum by clearing its bundles, so one is left to show that.
  listing_->bundles = std::vector<TourBundle>(1);
}

void ScoredQuantum::keep(const Square* tour, const TourBundle& bundle, std::size_t number, Score value) {
  if (survey_.question().goal != Question::Goal::list) {
    const auto [least, most] = census_.range();
    if (value < least) census_.least.assign(tour, tour + survey_.problem().length());
    if (value > most) census_.greatest.assign(tour, tour + survey_.problem().length());
    ++census_.tours_by_value[value];
    return;
  }
  if (&bundle != kept_from_) {
    end_bundle();
    kept_from_ = &bundle;
    bundles.emplace_back(bundle).size = 0;
  }
  ++bundles.back().size;
  const std::uint8_t* const tail = bundle.all().tail(number);
  kept_tails_.insert(kept_tails_.end(), tail, tail + bundle.tail_length);
  kept_tails_.resize(bundles.back().size * bundle.tail_stride);
}

void ScoredQuantum::end_bundle() {
  if (bundles.empty()) return;
  const auto tails = std::make_shared<const std::vector<std::uint8_t>>(std::exchange(kept_tails_, {}));
  bundles.back().tails = {tails, tails->data()};
}

void ScoredQuantum::report_to(Survey& survey) {
  listing_->bundles.empty() ? bundles.clear() : survey.add(std::move(census_));
}

}  // namespace ktour
