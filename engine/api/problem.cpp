#include "ktour/problem.hpp"

#include "api/call.hpp"
#include "board/problem_options.hpp"
#include "import/board_reader.hpp"

namespace ktour {
namespace {

std::shared_ptr<const Board> shared_board(const ProblemSpec& problem, const Control& control) {
  return std::make_shared<Board>(read_board(GivenProblem(problem).board_options(), control).board);
}

}  // namespace

SquareNames::SquareNames(const ProblemSpec& problem)
    : board_(api::spelling_fields([&] { return shared_board(problem, {}); })) {}

SquareNames::SquareNames(const ProblemSpec& problem, const Settings& settings)
    : board_(api::result_under(settings, [&](const Control& control) { return shared_board(problem, control); })) {}

BoardShape SquareNames::shape() const { return {board_->rows(), board_->cols(), board_->squares()}; }
int SquareNames::square(std::string_view name) const { return parse_square(*board_, name); }
std::vector<int> SquareNames::squares(std::string_view text) const { return parse_squares(*board_, text); }
std::vector<Edge> SquareNames::moves(std::string_view text) const { return parse_moves(*board_, text); }

std::vector<std::string> SquareNames::names(const std::vector<int>& squares) const {
  std::vector<std::string> found;
  for (const int square : squares) {
    require_square(*board_, square);
    found.push_back(square_name(*board_, square));
  }
  return found;
}

void ProblemSpec::set_board(std::string_view text) {
  const Board board = parse_board(text);
  rows = board.rows();
  columns = board.cols();
}

BoardShape ProblemSpec::shape() const { return SquareNames(*this).shape(); }
int ProblemSpec::square(std::string_view name) const { return SquareNames(*this).square(name); }
std::vector<int> ProblemSpec::squares(std::string_view text) const { return SquareNames(*this).squares(text); }
std::vector<Edge> ProblemSpec::moves(std::string_view text) const { return SquareNames(*this).moves(text); }
std::string ProblemSpec::name(int square) const { return names({square}).front(); }

std::vector<std::string> ProblemSpec::names(const std::vector<int>& squares) const {
  return SquareNames(*this).names(squares);
}

std::vector<std::pair<std::string, SpecField>> problem_fields() {
  std::vector<std::pair<std::string, SpecField>> fields;
  for (const ProblemOption& option : problem_options()) {
    if (option.given_in) fields.emplace_back(option.keyword(), *option.given_in);
  }
  return fields;
}

}  // namespace ktour
