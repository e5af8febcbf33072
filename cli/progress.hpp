#pragma once

#include <mutex>
#include <optional>

#include "jobs/job.hpp"

namespace ktour::cli {

// Shows the latest report: as a bar on a terminal, else as a line now and then.
class ProgressDisplay {
 public:
  // From any thread. It never waits for stderr.
  void update(const Progress& progress, double seconds);

  // From one thread, several times a second.
  void refresh(double seconds);

 private:
  struct Report {
    Progress progress;
    double seconds = 0;
  };

  std::mutex mutex_;
  std::optional<Report> first_, latest_;  // rates run from the first, since a resumed run does not start at 0
  double next_line_seconds_ = 5;
};

}  // namespace ktour::cli
