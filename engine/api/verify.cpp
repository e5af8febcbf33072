#include "ktour/verify.hpp"

#include <algorithm>
#include <cmath>

#include "api/call.hpp"
#include "jobs/verify.hpp"

namespace ktour {

using namespace api;

namespace {

Board square_board_for(std::span<const TourArray> arrays) {
  // The longest rows, since others may be cut short.
  std::size_t squares = 0;
  for (const TourArray& array : arrays) squares = std::max(squares, array.tours > 0 ? array.squares : 0);
  if (squares == 0) throw InputError("there is no tour to verify");
  const auto side = static_cast<int>(std::lround(std::sqrt(squares)));
  if (std::cmp_equal(side * side, squares)) return {side, side};
  throw InputError(fmt::format("a tour of {} fits no square board; give the ‹board›", counted(squares, "square")));
}

template <class Check>
Verification verify_under(const VerifyOptions& options, const Settings& settings, const Check& check) {
  return result_under(settings, [&](const Control& control) {
    refuse_settings_but("verify", settings, {});
    const GivenProblem given =
        options.problem ? GivenProblem(*options.problem, /*board_is_optional=*/true) : GivenProblem();
    VerifyRequest request = given.verify_request(control);
    request.allow_repeats = options.allow_repeats;
    request.shards_moved = options.shards_moved;
    request.only_checksums = options.checksums;
    if (options.slice != 0 || options.slices != 0)
      request.slice = {options.slice, options.slices == 0 ? std::nullopt : std::optional(options.slices)};
    if (!options.input_format.empty()) request.format = parse_input_format(options.input_format);
    const VerifyResult result = check(request, control);
    Verification verification{result.valid(), result.tours};
    for (const TourVerdict& fault : result.faults) {
      verification.faults.push_back(
          with_fields(fmt::format("tour {} ({}): {}", fault.number, fault.place, fault.reason)));
    }
    for (const std::string& damage : result.damage) verification.faults.push_back(with_fields(damage));
    verification.complete = result.is_complete;
    verification.unchecked = result.unchecked;
    if (!result.is_complete && !options.partial) {
      verification.valid = false;
      verification.faults.push_back(
          with_fields("the run is not complete; resume it, or give ‹partial› to judge only its finished shards"));
    }
    return verification;
  });
}

}  // namespace

Verification verify(const std::filesystem::path& path, const VerifyOptions& options, const Settings& settings) {
  return verify({&path, 1}, options, settings);
}

Verification verify(std::span<const std::filesystem::path> files, const VerifyOptions& options,
                    const Settings& settings) {
  return verify_under(options, settings, [&](const VerifyRequest& request, const Control& control) {
    return verify_paths(files, request, control);
  });
}

Verification verify(std::span<const TourArray> arrays, const VerifyOptions& options, const Settings& settings) {
  std::size_t row = 0;
  const auto next = [&](Tour& tour) {
    for (; !arrays.empty() && row == arrays.front().tours; row = 0) arrays = arrays.subspan(1);
    if (arrays.empty()) return false;
    tour.resize(arrays.front().squares);
    for (std::size_t step = 0; step < tour.size(); ++step) tour[step] = arrays.front().at(row, step);
    ++row;
    return true;
  };
  return verify_under(options, settings, [&](VerifyRequest request, const Control& control) {
    refuse_for("verifying arrays", {{options.shards_moved, "shards-moved"},
                                    {options.checksums, "checksums"},
                                    {request.slice.has_value(), "slice"},
                                    {!options.input_format.empty(), "input-format"}});
    if (!request.board) request.board = Problem{square_board_for(arrays)};
    return verify_tours(next, request, control);
  });
}

}  // namespace ktour
