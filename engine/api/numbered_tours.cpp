#include <mutex>

#include "api/call.hpp"
#include "jobs/draws.hpp"
#include "jobs/tour_numbers.hpp"

namespace ktour {

struct NumberedTours::NumbersState {
  NumbersState(const ProblemSpec& problem, Settings given, const Control& control)
      : numbers(api::problem_of(problem, control), given.seed, control), settings(std::move(given)) {}

  // Calls take turns, and one that waits for its turn can still be stopped.
  auto call(const std::atomic<bool>* cancel, const auto& work) {
    return api::result_under(api::cancelled_by(cancel, settings), [&](const Control& control) {
      std::unique_lock lock(mutex, std::defer_lock);
      while (!lock.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(20)))
        control.throw_if_stopped();
      return work(control);
    });
  }

  TourNumbers numbers;
  const Settings settings;
  std::timed_mutex mutex;
};

NumberedTours::NumberedTours(const ProblemSpec& problem, const Settings& settings) {
  api::run_under(settings, [&](const Control& control) {
    api::refuse_settings_but("tours by number", settings, {});
    state_ = std::make_shared<NumbersState>(problem, settings, control);
  });
}

std::string NumberedTours::count(const std::atomic<bool>* cancel) const {
  return state_->call(cancel, [&](const Control& control) { return state_->numbers.count(control).get_str(); });
}

TourArray NumberedTours::fetch(std::string_view first, std::size_t count, const std::atomic<bool>* cancel) const {
  return state_->call(cancel, [&](const Control& control) {
    TourArray array = array_for(state_->numbers.problem().board, count, control);
    array.tours = 0;
    Tour tour;
    const auto put = [&](const TourBatch& batch) {
      for (std::size_t i = 0; i < batch.size; ++i) {
        batch.copy_tour(i, tour);
        put_row(array, array.tours++, tour);
      }
    };
    state_->numbers.fetch(api::tour_number("first", first), count, put, control);
    return array;
  });
}

TourArray NumberedTours::pick(std::span<const std::string> numbers, const std::atomic<bool>* cancel) const {
  return state_->call(cancel, [&](const Control& control) {
    std::vector<mpz_class> parsed;
    for (const std::string& number : numbers) parsed.push_back(api::tour_number("numbers", number));
    TourArray array = array_for(state_->numbers.problem().board, numbers.size(), control);
    const auto put = [&](std::size_t row, const Tour& tour) { put_row(array, row, tour); };
    if (!state_->numbers.pick(parsed, put, control)) array.tours = 0;
    return array;
  });
}

std::string NumberedTours::number_of(std::span<const int> tour, const std::atomic<bool>* cancel) const {
  return state_->call(cancel,
                      [&](const Control& control) { return state_->numbers.number_of(tour, control).get_str(); });
}

}  // namespace ktour
