#include "ktour/ranges.hpp"

#include "api/call.hpp"
#include "board/problem_options.hpp"
#include "jobs/series.hpp"

namespace ktour {
namespace {

bool names_squares(const ProblemOption& option) {
  return option.given_in && !std::holds_alternative<bool ProblemSpec::*>(*option.given_in) &&
         !std::holds_alternative<std::string ProblemSpec::*>(*option.given_in);
}

GivenProblem on_range(const ProblemSpec& problem, const std::string& boards,
                      std::map<std::string, std::string> squares) {
  if (!is_board_range(boards)) throw InputError(fmt::format("{} is no range, such as 5x1..60", quote(boards)));
  GivenProblem given(problem, true);
  api::refuse_for("a range", {{given.has("board"), "board"}, {given.has("graph"), "graph"}});
  for (const ProblemOption& option : problem_options()) {
    if (option.name == "board") given.add(option, boards);
    if (!names_squares(option)) continue;
    if (option.is_given_in(problem))
      throw InputError(fmt::format("a range takes ‹{}› by the names of its squares, and not by indexes", option.name));
    if (const auto named = squares.extract(option.keyword())) given.add(option, named.mapped());
  }
  if (!squares.empty())
    throw InputError(fmt::format("{} is no option that names squares", quote(squares.begin()->first)));
  return given;
}

}  // namespace

std::map<int, std::string> count_range(const ProblemSpec& problem, const std::string& boards,
                                       const std::map<std::string, std::string>& squares, const Settings& settings) {
  std::map<int, std::string> counts;
  const auto keep = [&](int length, const mpz_class& tours) { counts[length] = tours.get_str(); };
  api::run_under(settings, [&](const Control& control) {
    run_job(CountRangeJob{api::count_job({}, {}, false, settings), on_range(problem, boards, squares), keep}, control);
  });
  return counts;
}

}  // namespace ktour
