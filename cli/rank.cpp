// `ktour rank`.
#include "jobs/rank.hpp"

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/verify.hpp"

namespace ktour::cli {

Exit run_rank(const Options& options, const Control& control) {
  const auto print = [](const TourVerdict& verdict, const std::optional<mpz_class>& number) {
    if (!number) warn("tour {} ({}): {}", verdict.number, verdict.place, verdict.reason);
    write_stdout((number ? number->get_str() : "-") + "\n");
  };
  const VerifyResult result = run_job(
      RankJob{
          {options.operands.begin(), options.operands.end()}, verify_request(options, control), options.seed, print},
      control);
  for (const std::string& damage : result.damage) log(Level::error, damage);
  if (!result.is_complete) warn("the run is not complete, so these are the tours of its finished shards");
  return !result.damage.empty() ? Exit::cannot_go_on : result.valid() ? Exit::done : Exit::no;
}

}  // namespace ktour::cli
