// Scoring the tours that a source lists, in bulk.
#pragma once

#include "board/tour_source.hpp"
#include "census/survey.hpp"

namespace ktour {

// Another source's quantum. It keeps the tours that meet the ranges, or their census.
class ScoredQuantum : public Quantum {
 public:
  ScoredQuantum(std::unique_ptr<Quantum> listing, const Survey& survey)
      : listing_(std::move(listing)), survey_(survey), ranges_(survey.ranges()) {}

  void run() override;

  Quantum& listing() { return *listing_; }
  // Call it once the listing is finished, as its source may then discard it.
  void report_to(Survey& survey);

 private:
  void keep(const Square* tour, const TourBundle& bundle, std::size_t number, Score value);
  void end_bundle();

  std::unique_ptr<Quantum> listing_;
  const Survey& survey_;
  std::vector<ScoreRange> ranges_;
  Census census_;
  const TourBundle* kept_from_ = nullptr;
  std::vector<std::uint8_t> kept_tails_;
};

// A source that lists the tours of a problem without_scores, made to answer a survey. With none, it is that source.
template <class Source>
class Scored : public Source {
 public:
  template <class... Args>
  explicit Scored(std::unique_ptr<Survey> survey, Args&&... args)
      : Source(std::forward<Args>(args)...), survey_(std::move(survey)) {}

  std::unique_ptr<Quantum> begin_quantum() override {
    if (survey_ && survey_->is_settled()) return nullptr;
    std::unique_ptr<Quantum> listing = Source::begin_quantum();
    if (!survey_ || !listing) return listing;
    return std::make_unique<ScoredQuantum>(std::move(listing), *survey_);
  }
  void finish_quantum(Quantum& quantum) override {
    if (!survey_) return Source::finish_quantum(quantum);
    auto& scored = static_cast<ScoredQuantum&>(quantum);
    Source::finish_quantum(scored.listing());
    scored.report_to(*survey_);
  }
  bool exhausted() const override { return Source::exhausted() || (survey_ && survey_->is_settled()); }
  std::uint64_t bytes_per_quantum() const override {
    return Source::bytes_per_quantum() + (survey_ ? survey_->bytes_to_test() : 0);
  }
  std::uint64_t tours_counted() const override { return survey_ ? survey_->tours() : Source::tours_counted(); }

  Survey* survey() { return survey_.get(); }

 private:
  std::unique_ptr<Survey> survey_;
};

}  // namespace ktour
