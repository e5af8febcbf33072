// How a problem is described. A square is its index, row * columns + column, from 0 at the top left.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace ktour {

struct BoardShape {
  int rows = 0, columns = 0;
  int squares = 0;  // holes left out
};

// The fields mean what the program's options of the same names do.
struct ProblemSpec {
  int rows = 8, columns = 8;
  std::string map = {};  // the text of a map, with holes and clues, in place of rows and columns
  std::optional<int> start = {}, end = {};
  std::vector<int> prefix = {};
  bool closed = false, undirected = false, classes = false, strict_warnsdorff = false;
  std::vector<std::pair<int, int>> require = {}, forbid = {};
  std::string symmetry = {};          // by its name, such as "half-turn"
  std::string piece = {}, wrap = {};  // such as "king" or "1,4", and "cols"
  std::string graph = {};             // the text of a graph's file, in place of the board. Its vertices make one row
  // A graph that is in memory, in place of that text: the names of its vertices, and its edges as indexes of those.
  std::vector<std::string> vertices = {};
  std::vector<std::pair<int, int>> edges = {};
  std::string graph_format = {}, holes = {};  // how to read a graph or a map that could mean two things
  std::string where = {};                     // conditions on statistics, such as "crossings<=80"
  std::string weights = {};                   // the text of a file of weights

  // Reads what the program's --board takes, such as "6x8".
  void set_board(std::string_view text);

  // As those of SquareNames. Each call reads the map or graph again.
  BoardShape shape() const;
  int square(std::string_view name) const;
  std::vector<int> squares(std::string_view text) const;
  std::vector<std::pair<int, int>> moves(std::string_view text) const;
  std::string name(int square) const;
  std::vector<std::string> names(const std::vector<int>& squares) const;
};

class Board;
struct Settings;

// Translates between the names and the indexes of a problem's squares. It reads the map or graph once.
class SquareNames {
 public:
  explicit SquareNames(const ProblemSpec& problem);
  SquareNames(const ProblemSpec& problem, const Settings& settings);

  BoardShape shape() const;

  // These read what the program's options take: "a1" or "row,col", "a1 b3 c5" and "a1-b3 c3-d5". A graph's vertices
  // have their own names.
  int square(std::string_view name) const;
  std::vector<int> squares(std::string_view text) const;
  std::vector<std::pair<int, int>> moves(std::string_view text) const;

  std::vector<std::string> names(const std::vector<int>& squares) const;

 private:
  std::shared_ptr<const Board> board_;
};

// A field of ProblemSpec. Its type says what it holds: a switch, text, a square, squares or moves.
using SpecField = std::variant<bool ProblemSpec::*, std::string ProblemSpec::*, std::optional<int> ProblemSpec::*,
                               std::vector<int> ProblemSpec::*, std::vector<std::pair<int, int>> ProblemSpec::*>;

// For other front ends: the name and the field of each problem option but `board`.
std::vector<std::pair<std::string, SpecField>> problem_fields();

}  // namespace ktour
