#include "board/problem_options.hpp"

#include <algorithm>
#include <type_traits>

#include "board/names.hpp"

namespace ktour {
namespace {

using Spec = ProblemSpec;

template <auto kField, auto kParse>
void parse_into(BoardOptions& options, std::string_view text) {
  options.*kField = kParse(text);
}

template <auto kMoves, auto kAdd>
void add_moves(Problem& problem, const Spec& spec) {
  for (const auto& [a, b] : spec.*kMoves) (problem.*kAdd)(a, b);
}

void impose_prefix(Problem& problem, const Spec& spec) {
  for (const Square square : spec.prefix) require_square(problem.board, square);
  problem.pin_prefix(spec.prefix);
}

void impose_where(Problem& problem, const Spec& spec) {
  for (const ScoreCondition& condition : parse_conditions(spec.where)) add_condition(problem.where, condition);
}

// clang-format off
constexpr ProblemOption kProblemOptions[] = {
  {.name = "board", .value = "RxC", .help = "R rows and C columns, one side N, or xiangqi (default 8x8); to count: 5x1..60",
   .choices = "5x5 6x6 8x8 xiangqi", .parse = parse_into<&BoardOptions::board, parse_board>},
  {.name = "map", .value = "FILE", .help = "a board with holes (#) and numbered clues, in place of --board",
   .given_in = &Spec::map, .file = &BoardOptions::map},
  {.name = "holes", .value = "MARKS", .help = "the marks of a --map that are holes, where it could mean two things",
   .given_in = &Spec::holes, .parse = [](BoardOptions& options, std::string_view text) { options.holes = text; }},
  {.name = "piece", .value = "P", .help = "knight, king, wazir, camel, zebra, giraffe, fiveleaper, or leaps: 0,1+1,2",
   .choices = "knight king wazir camel zebra giraffe fiveleaper",
   .given_in = &Spec::piece, .feature = Feature::piece, .parse = parse_into<&BoardOptions::piece, parse_piece>},
  {.name = "wrap", .value = "W", .help = "join the left and right edges (cols), top and bottom (rows), or both",
   .choices = "cols rows both",
   .given_in = &Spec::wrap, .feature = Feature::wrap, .parse = parse_into<&BoardOptions::wrap, parse_wrap>},
  {.name = "graph", .value = "FILE", .help = "any graph in place of a board: edges, a matrix, DIMACS, TSPLIB, graph6",
   .given_in = &Spec::graph, .feature = Feature::graph, .file = &BoardOptions::graph},
  {.name = "graph-format", .value = "F", .help = "edges, neighbours, matrix, dimacs, tsplib, mtx or graph6, if two fit",
   .choices = "edges neighbours matrix dimacs tsplib mtx graph6",
   .given_in = &Spec::graph_format, .feature = Feature::graph,
   .parse = parse_into<&BoardOptions::graph_format, parse_graph_format>},

  {.name = "prefix", .value = "SQUARES", .help = "the first squares, in order: \"a1 b3 c5\"",
   .given_in = &Spec::prefix, .kept_in = &Problem::pins, .feature = Feature::prefix, .impose = impose_prefix},
  {.name = "start", .value = "SQ", .help = "the first square: a1, or row,col from 1,1 at the top left",
   .given_in = &Spec::start, .kept_in = &Problem::pins, .feature = Feature::start,
   .impose = [](Problem& problem, const Spec& spec) { problem.pin_start(spec.start.value()); }},
  {.name = "end", .value = "SQ", .help = "the last square",
   .given_in = &Spec::end, .kept_in = &Problem::pins, .feature = Feature::end,
   .impose = [](Problem& problem, const Spec& spec) { problem.pin_end(spec.end.value()); }},

  {.name = "closed", .help = "the last square is a move from the first",
   .given_in = &Spec::closed, .kept_in = &Problem::closed, .feature = Feature::closed},
  {.name = "undirected", .help = "a tour and its reverse are one",
   .given_in = &Spec::undirected, .kept_in = &Problem::undirected, .feature = Feature::undirected},
  {.name = "classes", .help = "one tour for each class under reversal, rotation and reflection",
   .given_in = &Spec::classes, .kept_in = &Problem::classes, .feature = Feature::classes},
  {.name = "strict-warnsdorff", .help = "only tours that always move to a square with the fewest exits",
   .given_in = &Spec::strict_warnsdorff, .kept_in = &Problem::strict_warnsdorff, .feature = Feature::strict_warnsdorff},

  {.name = "require", .value = "MOVES", .help = "moves that a tour makes, either way round: \"a1-b3 c3-d5\"",
   .given_in = &Spec::require, .kept_in = &Problem::required, .record_key = "required", .feature = Feature::require,
   .impose = add_moves<&Spec::require, &Problem::require>},
  {.name = "forbid", .value = "MOVES", .help = "moves that a tour never makes",
   .given_in = &Spec::forbid, .kept_in = &Problem::forbidden, .record_key = "forbidden", .feature = Feature::forbid,
   .impose = add_moves<&Spec::forbid, &Problem::forbid>},
  {.name = "symmetry", .value = "S", .help = "half-turn, quarter-turn, left-right, top-bottom, diagonal or antidiagonal",
   .choices = "half-turn quarter-turn left-right top-bottom diagonal antidiagonal",
   .given_in = &Spec::symmetry, .kept_in = &Problem::symmetry, .feature = Feature::symmetry,
   .parse = [](BoardOptions& /*options*/, std::string_view text) { parse_symmetry(text); },
   .impose = [](Problem& problem, const Spec& spec) { problem.symmetry = parse_symmetry(spec.symmetry); }},
  {.name = "where", .value = "COND", .help = "only tours whose statistics meet this: \"crossings<=80,turns:90=4\"",
   .given_in = &Spec::where, .kept_in = &Problem::where, .feature = Feature::where,
   .parse = [](BoardOptions& options, std::string_view text) { options.needs_weights = asks_for_weight(parse_conditions(text)); },
   .impose = impose_where},
  {.name = "weights", .value = "FILE", .help = "two squares and a whole number on each line, for the statistic weight",
   .given_in = &Spec::weights, .kept_in = &Problem::weights, .feature = Feature::weights,
   .file = &BoardOptions::weights},
};
// clang-format on

// The number of fields of a struct is the most values that it can be built from.
struct AnyValue {
  template <class Value>
  operator Value() const {
    return {};
  }
};

template <class Struct, class... Values>
constexpr std::ptrdiff_t number_of_fields() {
  if constexpr (requires { Struct{Values()..., AnyValue()}; }) return number_of_fields<Struct, Values..., AnyValue>();
  return sizeof...(Values);
}

constexpr std::ptrdiff_t rows_where(bool (*holds)(const ProblemOption&)) {
  return std::ranges::count_if(kProblemOptions, holds);
}

static_assert(number_of_fields<Problem>() == 2 + rows_where([](const auto& row) { return row.has_own_field(); }),
              "each field of Problem needs a row, but for the board and the pins");
static_assert(number_of_fields<Spec>() == 4 + rows_where([](const auto& row) { return row.given_in.has_value(); }),
              "each field of ProblemSpec needs a row, but for rows, columns, vertices and edges");
static_assert(rows_where([](const auto& row) { return row.has_own_field() && !(row.feature && row.given_in); }) == 0,
              "a condition needs a feature, or the methods would ignore it, and a public field");

template <class Value>
bool is_set(const Value& value) {
  return value != Value();
}

}  // namespace

std::span<const ProblemOption> problem_options() { return kProblemOptions; }

std::string ProblemOption::keyword() const {
  std::string word(name);
  std::ranges::replace(word, '-', '_');
  return word;
}

bool ProblemOption::is_used_by(const Problem& problem) const {
  return std::visit([&](auto field) { return is_set(problem.*field); }, kept_in);
}

bool ProblemOption::is_given_in(const ProblemSpec& spec) const {
  return given_in && std::visit([&](auto field) { return is_set(spec.*field); }, *given_in);
}

void ProblemOption::apply(const ProblemSpec& spec, Problem& problem) const {
  if (!is_given_in(spec)) return;
  if (const auto* const flag = std::get_if<bool Problem::*>(&kept_in)) problem.** flag = true;
  if (impose != nullptr) impose(problem, spec);
}

Problem relabelled(const Problem& problem, Board onto, const std::function<Square(Square)>& image) {
  Problem result = problem;
  result.board = std::move(onto);
  for (auto& [step, square] : result.pins) square = image(square);
  const auto relabel = [&]<class Value>(Value Problem::*field) {
    if constexpr (std::is_same_v<Value, std::set<Edge>>) {
      (result.*field).clear();
      for (const auto& [a, b] : problem.*field) (result.*field).insert(edge_between(image(a), image(b)));
    } else if constexpr (std::is_same_v<Value, std::optional<MoveWeights>>) {
      if (!(problem.*field)) return;
      MoveWeights& weights = (result.*field).emplace();
      for (const auto& [move, weight] : *(problem.*field))
        weights[edge_between(image(move.first), image(move.second))] = weight;
    } else {
      static_assert(std::is_same_v<Value, Board> || std::is_same_v<Value, Pins> || std::is_same_v<Value, bool> ||
                        std::is_same_v<Value, std::optional<Symmetry>> || std::is_same_v<Value, ScoreConditions>,
                    "say how a field of this type is relabelled");
    }
  };
  for (const ProblemOption& option : kProblemOptions) std::visit(relabel, option.kept_in);
  return result;
}

}  // namespace ktour
