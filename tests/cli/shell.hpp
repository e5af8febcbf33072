// Tests of the program type commands into bash, as its users do.
#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>

#include "support/scratch.hpp"

namespace ktour::support {

struct Outcome {
  int status = -1;
  std::string out, err;
};

// Each test has an empty folder, with `ktour` on the PATH and a Python that has NumPy in $PYTHON.
class ShellTest : public ::testing::Test {
 protected:
  Outcome run(const std::string& commands) const {
    streams_.write("script", "set -o pipefail\nexport PATH=\"" KTOUR_PROGRAM_DIR ":$PATH\" PYTHON='" KTOUR_PYTHON
                             "'\ncd '" +
                                 folder.path().string() + "' || exit\n" + commands);
    const std::string at = "'" + streams_.path().string() + "'/";
    const int status = std::system(("bash " + at + "script </dev/null >" + at + "out 2>" + at + "err").c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, streams_.read("out"), streams_.read("err")};
  }

  // The stdout of commands that must succeed.
  std::string output(const std::string& commands) const {
    const Outcome outcome = run(commands);
    EXPECT_EQ(outcome.status, 0) << commands << "\n" << outcome.err;
    return outcome.out;
  }

  // The commands must end with `status`, print nothing on stdout, and say each of `words` on stderr.
  void expect_failure(const std::string& commands, int status, std::initializer_list<const char*> words) const {
    const Outcome outcome = run(commands);
    EXPECT_EQ(outcome.status, status) << commands << "\n" << outcome.err;
    EXPECT_EQ(outcome.out, "") << commands;
    for (const char* const word : words) EXPECT_THAT(outcome.err, ::testing::HasSubstr(word)) << commands;
  }

  Scratch folder;

 private:
  Scratch streams_;
};

}  // namespace ktour::support
