// `ktour verify`: the tours of a file or a pipe here, and those of a run folder in verify_run.cpp.
#include "cli/console.hpp"
#include "cli/tour_input.hpp"
#include "cli/verdict.hpp"
#include "cli/verify_run.hpp"

namespace ktour::cli {

Exit run_verify(const Options& options, const Control& control) {
  constexpr std::uint64_t kToursBetweenReports = 1 << 16;
  if (std::error_code error; options.operand != "-" && std::filesystem::is_directory(options.operand, error))
    return verify_run(options, control);
  TourInput input(options, control);
  Audit audit(input.problem(), repeat_check(options, options.allow_repeats), control);
  Verdict verdict(options, audit.verifier(), [&](std::uint64_t) {
    return Whereabouts{"", input.reader().line_noun()};
  });

  Audit::Clerk& clerk = audit.clerk();
  ReadTour tour;
  Tour first;
  for (std::uint64_t number = 1; input.next(tour); ++number) {
    const auto finding = clerk.add(tour, number);
    if (options.each) verdict.print_one(tour, number, finding);
    if (number == 1) first.swap(tour.squares);
    if (number % kToursBetweenReports != 0) continue;
    control.throw_if_stopped();
    control.report({.tours = number, .phase = "checking"});
  }
  Verdict::Summary summary{
      .tally = audit.finish(), .repeats_allowed = options.allow_repeats, .account = input.account()};
  if (summary.tally.tours == 1) summary.only_tour = std::move(first);
  return verdict.finish(summary);
}

}  // namespace ktour::cli
