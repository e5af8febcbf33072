#pragma once

#include "jobs/forecast.hpp"

namespace ktour::cli {

// The answer of --dry-run, on stdout.
void print_forecast(const JobForecast& forecast, bool json);

}  // namespace ktour::cli
