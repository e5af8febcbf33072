#include "cli/help.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <vector>

namespace ktour::cli {
namespace {

constexpr std::string_view kPurpose = "list, count, sample and check knight's tours";

constexpr std::array<std::pair<Exit, std::string_view>, 5> kExits{{
    {Exit::done, "done, also when there is no tour to list or count"},
    {Exit::no, "the answer is no: no tour to find, an invalid tour, slices missing"},
    {Exit::bad_input, "bad usage or input"},
    {Exit::cannot_go_on, "could not go on: a full disk, a damaged run, the memory cap"},
    {Exit::stopped, "stopped by a signal or --time-limit; a run with a DIR can be resumed"},
}};

std::string replaced(std::string_view text, char from, std::string_view to) {
  std::string result;
  for (const char c : text) result += c == from ? to : std::string_view(&c, 1);
  return result;
}

std::string synopsis(const Command& command) {
  return command.operand.empty() ? std::string(command.name) : fmt::format("{} {}", command.name, command.operand);
}

std::string synopsis(const OptionRow& row) {
  std::string text = fmt::format("--{}", row.long_name());
  if (!row.short_name().empty()) text += fmt::format(", -{}", row.short_name());
  return row.value.empty() ? text : fmt::format("{} {}", text, row.value);
}

std::string roff(std::string_view text) { return replaced(text, '-', "\\-"); }

}  // namespace

std::string overview() {
  std::string text = fmt::format("ktour: {}\n\nExamples\n", kPurpose);
  for (const Command& command : command_table()) {
    if (command.operand == "DIR") continue;
    text += fmt::format("  {}\n", command.examples.substr(0, command.examples.find('\n')));
  }
  text += "\nCommands\n";
  for (const Command& command : command_table())
    text += fmt::format("  {:<22}{}\n", synopsis(command), command.summary);
  text += "\nExit status\n";
  for (const auto& [status, meaning] : kExits) text += fmt::format("  {:<4}{}\n", static_cast<int>(status), meaning);
  return text + "\n`ktour COMMAND --help` lists a command's options. `ktour --version` names the instruction set.\n";
}

std::string command_help(const Command& command) {
  std::string text = fmt::format("ktour {}: {}\n\nExamples\n  {}\n\n", synopsis(command), command.summary,
                                 replaced(command.examples, '\n', "\n  "));
  std::string_view group;
  for (const OptionRow& row : option_table()) {
    if (!command.offers(row)) continue;
    if (row.group != group) text += fmt::format("{}\n", group = row.group);
    text += fmt::format("  {:<22}{}\n", synopsis(row), row.help);
  }
  return text;
}

std::string man_page() {
  std::string text = fmt::format(
      ".TH KTOUR 1 \"\" \"ktour {}\"\n.SH NAME\nktour \\- {}\n.SH SYNOPSIS\n.B ktour\n.I COMMAND\n.RI [ OPTIONS ]\n"
      ".SH COMMANDS\n",
      version(), kPurpose);
  for (const Command& command : command_table()) {
    text += fmt::format(".TP\n.B {}\n{}\n.IP\n.EX\n{}\n.EE\n", roff(synopsis(command)), roff(command.summary),
                        roff(command.examples));
  }
  text += ".SH OPTIONS\n";
  std::string_view group;
  for (const OptionRow& row : option_table()) {
    if (row.group != group) text += fmt::format(".SS {}\n", group = row.group);
    text += fmt::format(".TP\n.B {}\n{}\n", roff(synopsis(row)), roff(row.help));
    std::vector<std::string_view> takers;
    for (const Command& command : command_table()) {
      if (command.offers(row)) takers.push_back(command.name);
    }
    if (!row.commands.empty()) text += fmt::format(".br\nFor: {}.\n", fmt::join(takers, ", "));
  }
  text += ".SH ENVIRONMENT\n.TP\n.B KTOUR_ISA\ncaps the instruction set: scalar, avx2 or avx512\n.SH EXIT STATUS\n";
  for (const auto& [status, meaning] : kExits) {
    text += fmt::format(".TP\n.B {}\n{}\n", static_cast<int>(status), roff(meaning));
  }
  return text + ".SH SEE ALSO\nThe manual, in ktour's documentation folder.\n";
}

std::string bash_completion() {
  std::string cases, commands;
  for (const Command& command : command_table()) {
    commands += fmt::format("{} ", command.name);
    std::string options;
    for (const OptionRow& row : option_table()) {
      if (!command.offers(row)) continue;
      options += fmt::format("--{} ", row.long_name());
      if (row.value.empty()) continue;
      const bool is_path = row.value == "FILE" || row.value == "DIR";
      cases += fmt::format("    {}:--{}) {} ;;\n", command.name, row.long_name(),
                           is_path ? "return" : fmt::format("words='{}'", row.choices));
    }
    cases += fmt::format("    {}:*) {}words='{}' ;;\n", command.name,
                         command.operand.empty() ? "" : "[[ $word == -* ]] || return; ", options);
  }
  return fmt::format(R"(# bash completion for ktour. Where it offers nothing, bash completes paths.
_ktour() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=
  COMPREPLY=()
  if ((COMP_CWORD == 1)); then words='{}--help --version'; else case ${{COMP_WORDS[1]}}:${{COMP_WORDS[COMP_CWORD - 1]}} in
{}  esac fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _ktour ktour
)",
                     commands, cases);
}

}  // namespace ktour::cli
