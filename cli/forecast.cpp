#include "cli/forecast.hpp"

#include <cmath>

#include "cli/console.hpp"
#include "cli/json.hpp"

namespace ktour::cli {
namespace {

constexpr double kMostWhole = 1e18;

Json whole_or_null(std::optional<double> number) {
  return number && *number < kMostWhole ? Json(std::llround(*number)) : or_null(number);
}

std::string about(std::optional<double> number, std::string (*in_words)(double)) {
  if (!number) return "unknown";
  return *number == 0 ? "none" : fmt::format("about {}", in_words(*number));
}

// A forecast has two good digits at most.
std::string in_figures(double number) {
  const std::string rounded = fmt::format("{:.2g}", number);
  return number < 1e9 ? with_commas(std::llround(std::stod(rounded))) : rounded;
}

}  // namespace

void print_forecast(const JobForecast& forecast, bool json) {
  if (json) {
    Json record{{"problem", with_flags(forecast.problem)}, {"method", forecast.method},
                {"seconds", or_null(forecast.seconds)},    {"memory_bytes", whole_or_null(forecast.memory_bytes)},
                {"bytes", whole_or_null(forecast.bytes)},  {"threads", pool_threads()}};
    if (forecast.tours) record["tours"] = fmt::format("{:.0f}", *forecast.tours);
    return write_stdout(text_of(record) + "\n");
  }
  std::string text =
      fmt::format("job:     {}\nmethod:  {}\ntime:    {} ({})\nmemory:  {}\nbytes:   {}\n",
                  with_flags(forecast.problem), forecast.method, about(forecast.seconds, in_time), resource_words(),
                  about(forecast.memory_bytes, in_bytes), about(forecast.bytes, in_bytes));
  if (forecast.tours) text += fmt::format("tours:   {}\n", about(forecast.tours, in_figures));
  write_stdout(text);
}

}  // namespace ktour::cli
