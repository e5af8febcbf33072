// The program: parses the command line, runs the command, and turns errors into exit statuses.
#include "cli/command_line.hpp"
#include "cli/console.hpp"
#include "cli/help.hpp"
#include "cli/process.hpp"
#include "cli/supervisor.hpp"

namespace ktour::cli {
namespace {

Exit print(std::string_view text) {
  write_stdout(text);
  return Exit::done;
}

Exit dispatch(const std::vector<std::string>& words) {
  const std::string first = words.empty() ? "--help" : words.front();
  if (first == "help" || first == "--help" || first == "-h") {
    return print(words.size() > 1 ? command_help(find_command(words[1])) : overview());
  }
  if (first == "--man-page") return print(man_page());
  if (first == "--bash-completion") return print(bash_completion());
  const Isa isa = active_isa();
  if (first == "--version") return print(fmt::format("ktour {} ({})\n", version(), name_of(isa)));

  const Command& command = find_command(first);
  const Options options = parse_options(command, {words.begin() + 1, words.end()});
  if (options.help) return print(command_help(command));
  set_least_level(options.quiet ? Level::warning : options.verbose ? Level::detail : Level::note);

  const Supervisor supervisor(options);
  Exit status = Exit::done;
  const Control& control = supervisor.control();
  run_within_limits(options.threads, control, [&] { status = command.run(options, control); });
  return status;
}

}  // namespace
}  // namespace ktour::cli

int main(int argc, char** argv) try {
  ktour::cli::prepare_process();
  return static_cast<int>(ktour::cli::dispatch({argv + 1, argv + argc}));
} catch (...) {
  return static_cast<int>(ktour::cli::report_error());
}
