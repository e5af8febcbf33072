#pragma once

#include <gmpxx.h>

#include "jobs/verify.hpp"

namespace ktour {

// The numbers of the tours in some files or a run, which are read and checked as by verify.
struct RankJob {
  std::vector<std::filesystem::path> paths;
  VerifyRequest request;
  std::uint64_t seed = 0;
  std::function<void(const TourVerdict&, const std::optional<mpz_class>&)> take;  // a wrong tour has no number
};

VerifyResult run_job(RankJob job, const Control& control);

}  // namespace ktour
