// Runs every command that the README and the manual show: each page in an empty folder, its blocks in order.
//
// A comment on the line before a block changes that. "<!-- small: COMMANDS -->" gives a quicker form of it, and
// "<!-- run by: FILE -->" names the script of CI that runs it, where it takes a cluster or an installation.
//
// What a page says of an output is checked: "# prints: TEXT" after a command, and a text block right after a block.
#include <fstream>

#include "cli/shell.hpp"

namespace ktour {
namespace {

namespace fs = std::filesystem;
const fs::path kRoot = KTOUR_SOURCE_DIR;
const std::string kPythonPath = KTOUR_PYTHON_PATH;

std::vector<std::string> pages() {
  std::vector<std::string> names{"README.md"};
  for (const auto& entry : fs::directory_iterator(kRoot / "docs"))
    names.push_back(entry.path().lexically_relative(kRoot));
  return names;
}

std::optional<std::string> comment(const std::string& line, const std::string& kind) {
  const std::string opening = "<!-- " + kind + ": ";
  if (!line.starts_with(opening) || !line.ends_with(" -->")) return std::nullopt;
  return line.substr(opening.size(), line.size() - opening.size() - 4);
}

// The line, made to fail unless it succeeds and prints what its comment says.
std::string checked(const std::string& line) {
  constexpr std::string_view kMark = "# prints: ";
  const std::size_t at = line.find(kMark);
  if (at == std::string::npos) return line + "\n";
  return "{ " + line.substr(0, at) + "; } >.printed\ndiff - .printed >&2 <<'PRINTED'\n" +
         line.substr(at + kMark.size()) + "\nPRINTED\n";
}

class Manual : public support::ShellTest, public ::testing::WithParamInterface<std::string> {};

TEST_P(Manual, ItsCommandsWorkAndItsLinksLeadSomewhere) {
  std::ifstream page(kRoot / GetParam());
  ASSERT_TRUE(page);
  output(R"sh(mkdir scripts; ln -s "$(command -v ktour)" scripts/run)sh");
  std::string printed;
  for (std::string line, before; std::getline(page, line); before = line.empty() ? before : line) {
    for (auto at = line.find("]("); at != std::string::npos; at = line.find("](", at + 1)) {
      const std::string target = line.substr(at + 2, line.find_first_of("#)", at) - at - 2);
      EXPECT_TRUE(target.starts_with("http") || fs::exists((kRoot / GetParam()).parent_path() / target)) << target;
    }
    if (!line.starts_with("```")) continue;
    const bool is_shell = line == "```sh", is_output = line == "```text" && before == "```";
    std::string block;
    while (std::getline(page, line) && line != "```") block += is_shell ? checked(line) : line + "\n";
    EXPECT_TRUE(!is_output || printed.ends_with(block)) << printed << "is not\n" << block;
    if (!is_shell) continue;
    if (const auto script = comment(before, "run by")) {
      EXPECT_TRUE(fs::exists(kRoot / *script)) << *script;
    } else if (kPythonPath.empty() && block.find("import ktour") != std::string::npos) {
      GTEST_SKIP() << "the rest of this page needs -DKTOUR_PYTHON_PACKAGE=ON";
    } else {
      // As in a user's shell, `ktour ... | head` is no failure.
      printed = output("set -e +o pipefail; python3() { PYTHONPATH='" + kPythonPath + "' \"$PYTHON\" \"$@\"; }\n" +
                       comment(before, "small").value_or(block));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Pages, Manual, ::testing::ValuesIn(pages()), [](const auto& test) {
  std::string name = fs::path(test.param).stem();
  std::erase(name, '-');
  return name;
});

}  // namespace
}  // namespace ktour
