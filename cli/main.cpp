// The program: parses the command line, runs the command, and turns errors into exit statuses.
#include <new>

#include "cli/command_line.hpp"
#include "cli/console.hpp"
#include "cli/help.hpp"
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

  const Supervisor supervisor(options, options.out || command.name == "resume");
  Exit status = Exit::done;
  run_in_pool(options.threads ? *options.threads : available_cpus(),
              [&] { status = command.run(options, supervisor.control()); });
  return status;
}

Exit fail(Exit status, std::string_view message) {
  log(Level::error, message);
  return status;
}

Exit run(const std::vector<std::string>& words) {
  try {
    return dispatch(words);
  } catch (const Stopped& stopped) {
    const std::string_view advice = stopped.what();
    return fail(Exit::stopped,
                advice == Stopped().what() ? stop_reason() : fmt::format("{}; {}", stop_reason(), advice));
  } catch (const InputError& error) {
    return fail(Exit::bad_input, error.what());
  } catch (const std::bad_alloc&) {
    return fail(Exit::cannot_go_on, "out of memory");
  } catch (const std::exception& error) {
    return fail(Exit::cannot_go_on, error.what());
  }
}

}  // namespace
}  // namespace ktour::cli

int main(int argc, char** argv) { return static_cast<int>(ktour::cli::run({argv + 1, argv + argc})); }
