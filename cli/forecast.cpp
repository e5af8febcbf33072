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

std::string in_figures(double number) {
  return number < kMostWhole ? with_commas(std::llround(number)) : fmt::format("{:.2g}", number);
}

std::string in_any_bytes(double bytes) {
  return bytes < kMostWhole ? in_bytes(bytes) : fmt::format("{:.2g} bytes", bytes);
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
                  about(forecast.memory_bytes, in_any_bytes), about(forecast.bytes, in_any_bytes));
  if (forecast.tours) text += fmt::format("tours:   {}\n", about(forecast.tours, in_figures));
  write_stdout(text);
}

}  // namespace ktour::cli
