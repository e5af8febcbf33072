#include "api/call.hpp"
#include "jobs/draws.hpp"

namespace ktour {

struct TourSampler::SamplerState {
  SamplerState(const ProblemSpec& problem, Settings given, SampleKind kind, const Control& control)
      : sampler(api::problem_of(problem, control), control, {kind.any_start}), settings(std::move(given)) {}

  Sampler sampler;
  Settings settings;
};

TourSampler::TourSampler(const ProblemSpec& problem, const Settings& settings, SampleKind kind) {
  api::run_under(settings, [&](const Control& control) {
    api::refuse_settings_but("a sample", settings, {});
    api::refuse_for("draws by number", {{kind.distinct, "distinct"}});
    state_ = std::make_shared<SamplerState>(problem, settings, kind, control);
  });
}

TourArray TourSampler::draw(std::uint64_t first, std::size_t count) const { return draw(std::to_string(first), count); }

TourArray TourSampler::draw(std::string_view first, std::size_t count, const std::atomic<bool>* cancel) const {
  return api::result_under(api::cancelled_by(cancel, state_->settings), [&](const Control& control) {
    return run_job(DrawsJob{state_->sampler, state_->settings.seed, api::tour_number("first", first), count}, control);
  });
}

}  // namespace ktour
