#pragma once

#include <span>
#include <string_view>

#include "board/features.hpp"
#include "cli/options.hpp"

namespace ktour::cli {

enum class Exit { done = 0, no = 1, bad_input = 2, cannot_go_on = 3, stopped = 75 };

// Each runs in the task pool. It throws the engine's errors, and main turns them into exit statuses.
Exit run_enumerate(const Options& options, const Control& control);
Exit run_count(const Options& options, const Control& control);
Exit run_estimate(const Options& options, const Control& control);  // count --estimate
Exit run_solve(const Options& options, const Control& control);
Exit run_sample(const Options& options, const Control& control);
Exit run_resume(const Options& options, const Control& control);
Exit run_status(const Options& options, const Control& control);
Exit run_merge(const Options& options, const Control& control);
Exit run_verify(const Options& options, const Control& control);
Exit run_rank(const Options& options, const Control& control);
Exit run_puzzle(const Options& options, const Control& control);
Exit run_draw(const Options& options, const Control& control);

struct Command {
  std::string_view name;
  std::string_view operand;  // "DIR"; in brackets if it may be left out; empty if there is none
  std::string_view summary;
  std::string_view examples;  // a line each; the first also stands in the overview
  Exit (*run)(const Options&, const Control&);
  // The problems that it takes, if not all that the search does. It refuses the others itself, and gives the reason.
  Features honoured = abilities::kSearch.honoured;

  // Whether its help and its completion list the option.
  bool offers(const OptionRow& row) const;
};

std::span<const Command> command_table();

// Throws InputError if the options would write binary data to a terminal.
void refuse_bytes_for_terminal(const Options& options);

}  // namespace ktour::cli
