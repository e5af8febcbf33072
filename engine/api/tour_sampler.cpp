#include "api/call.hpp"
#include "jobs/draws.hpp"

namespace ktour {

struct TourSampler::SamplerState {
  SamplerState(const ProblemSpec& problem, Settings given, const Control& control)
      : sampler(api::problem_of(problem, control), control), settings(std::move(given)) {}

  Sampler sampler;
  Settings settings;
};

TourSampler::TourSampler(const ProblemSpec& problem, const Settings& settings) {
  api::run_under(settings, [&](const Control& control) {
    api::refuse_settings_but("a sample", settings, {});
    state_ = std::make_shared<SamplerState>(problem, settings, control);
  });
}

TourArray TourSampler::draw(std::uint64_t first, std::size_t count) const {
  return api::result_under(state_->settings, [&](const Control& control) {
    return run_job(DrawsJob{state_->sampler, state_->settings.seed, first, count}, control);
  });
}

}  // namespace ktour
