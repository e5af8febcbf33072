#include "jobs/given_problem.hpp"

#include <algorithm>

#include "board/problem_options.hpp"
#include "import/board_reader.hpp"
#include "jobs/verify.hpp"

namespace ktour {
namespace {

void blaming_field(const ProblemOption& option, const std::function<void()>& action) {
  prefixing_errors(fmt::format("‹{}›", option.name), action);
}

// Reads an option's text into its public field, by the field's type.
struct FieldReader {
  const Board& board;
  const std::string& text;

  void operator()(bool& is_on) const { is_on = true; }
  void operator()(std::string& words) const { words = text; }
  void operator()(std::optional<Square>& square) const { square = parse_square(board, text); }
  void operator()(std::vector<Square>& squares) const { squares = parse_squares(board, text); }
  void operator()(std::vector<Edge>& moves) const { moves = parse_moves(board, text); }
};

void read_typed(const ProblemOption& option, const std::string& text, const Board& board, ProblemSpec& spec) {
  std::visit([&](auto field) { FieldReader{board, text}(spec.*field); }, option.given_in.value());
}

void impose_typed(const ProblemOption& option, const std::string& text, Problem& problem) {
  if (!option.given_in || std::holds_alternative<Board Problem::*>(option.kept_in)) return;
  ProblemSpec spec;
  read_typed(option, text, problem.board, spec);
  option.apply(spec, problem);
}

}  // namespace

GivenProblem::GivenProblem(const ProblemSpec& spec, bool board_is_optional)
    : spec_(std::make_shared<ProblemSpec>(spec)) {
  for (const ProblemOption& option : problem_options()) {
    const auto* const field = option.given_in ? std::get_if<std::string ProblemSpec::*>(&*option.given_in) : nullptr;
    if (field == nullptr || !option.is_given_in(spec)) continue;
    const std::string_view text = *spec_.**field;
    if (option.file != nullptr) board_options_.*option.file = text;
    if (option.parse != nullptr) blaming_field(option, [&] { option.parse(board_options_, text); });
  }
  if (!spec.vertices.empty() || !spec.edges.empty()) {
    if (board_options_.gives_board()) {
      throw InputError(
          fmt::format("‹vertices› and ‹edges› give a graph, so leave out ‹{}›", board_options_.map ? "map" : "graph"));
    }
    board_options_.board = Board::of_graph(spec.vertices, spec.edges);
  } else if (!board_options_.gives_board() && !(board_is_optional && spec.rows == 0)) {
    board_options_.board = Board(spec.rows, spec.columns);
  }
}

void GivenProblem::add(const ProblemOption& option, const std::string& text) {
  typed_[option.name] = text;
  blaming(option.name, text, [&] {
    if (option.name == "board" && is_board_range(text)) {
      range_ = parse_board_range(text);
    } else if (option.parse != nullptr) {
      option.parse(board_options_, text);
    }
    if (option.file == nullptr) return;
    if (text.empty()) throw InputError("give a path");
    board_options_.*option.file = std::filesystem::path(text);
  });
}

const std::string* GivenProblem::typed(std::string_view name) const {
  const auto found = typed_.find(name);
  return found == typed_.end() ? nullptr : &found->second;
}

bool GivenProblem::has(std::string_view name) const {
  if (!spec_) return typed(name) != nullptr;
  if (name == "board") return spec_->rows != 0 && (spec_->rows != ProblemSpec().rows || spec_->columns != spec_->rows);
  if (name == "graph" && !spec_->vertices.empty()) return true;
  return std::ranges::find(problem_options(), name, &ProblemOption::name)->is_given_in(*spec_);
}

const BoardOptions& GivenProblem::board_options() const {
  if (range_) blaming("board", *typed("board"), [&] { parse_board(*typed("board")); });
  return board_options_;
}

std::optional<Problem> GivenProblem::at_length(int length, const Control& control) const {
  GivenProblem one = *this;
  one.board_options_.board = std::exchange(one.range_, {}).value().at(length);
  try {
    if (length < range_->last) spec_on(*one.board_options_.board);
  } catch (const InputError&) {
    return std::nullopt;
  }
  return one.read(control);
}

ProblemSpec GivenProblem::spec_on(const Board& board) const {
  ProblemSpec spec = spec_ ? *spec_ : ProblemSpec();
  for (const ProblemOption& option : problem_options()) {
    const std::string* const text = typed(option.name);
    if (text != nullptr && option.given_in)
      blaming(option.name, *text, [&] { read_typed(option, *text, board, spec); });
  }
  return spec;
}

std::vector<Edge> GivenProblem::moves_named_on(const Board& board) const {
  if (!has("prefix") && !has("require") && !has("forbid")) return {};
  const ProblemSpec spec = spec_on(board);
  std::vector<Edge> moves = spec.require;
  moves.insert(moves.end(), spec.forbid.begin(), spec.forbid.end());
  for (std::size_t step = 1; step < spec.prefix.size(); ++step)
    moves.emplace_back(spec.prefix[step - 1], spec.prefix[step]);
  return moves;
}

GivenProblem GivenProblem::without_board() const {
  GivenProblem conditions = *this;
  conditions.board_options_ = {};
  return conditions;
}

GivenProblem GivenProblem::measuring(const std::optional<Statistic>& statistic) const {
  GivenProblem measured = *this;
  measured.board_options_.needs_weights |= statistic == Statistic{StatisticKind::weight};
  return measured;
}

Problem GivenProblem::read(const Control& control) const { return imposed_on(read_board(board_options(), control)); }

Problem GivenProblem::imposed_on(Problem problem) const {
  problem = with_piece_and_wrap(std::move(problem), board_options_);
  // A stored run may have both, so Problem::validate allows that.
  if (problem.board.is_graph() && !problem.classes && has("classes")) {
    throw InputError(
        "‹classes› turns and reflects a board, so it cannot be used with ‹graph›. To count a tour and its reverse as "
        "one, use ‹undirected›");
  }
  for (const ProblemOption& option : problem_options()) {
    if (option.file != nullptr) continue;
    if (spec_) blaming_field(option, [&] { option.apply(*spec_, problem); });
    if (const std::string* const text = typed(option.name))
      blaming(option.name, *text, [&] { impose_typed(option, *text, problem); });
  }
  if (board_options_.needs_weights || asks_for_weight(problem.where)) {
    if (auto weights = read_weights(problem.board, board_options_)) problem.weights = std::move(weights);
  } else if (board_options_.weights) {
    throw InputError("‹weights› is for the statistic weight, which nothing here asks for; leave it out");
  }
  problem.validate();
  return problem;
}

VerifyRequest GivenProblem::verify_request(const Control& control) const {
  VerifyRequest request{.piece = board_options_.piece.value_or(Piece()),
                        .wrap = board_options_.wrap.value_or(Wrap::none),
                        .constrain = [given = *this](Problem problem) { return given.imposed_on(std::move(problem)); }};
  if (board_options().gives_board()) request.board = read_board(board_options_, control);
  return request;
}

}  // namespace ktour
