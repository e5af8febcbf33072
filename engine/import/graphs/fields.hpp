// One line of a graph's table, cut into fields. Nothing inside brackets or quotes is cut.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ktour::graphs {

using Pieces = std::vector<std::string_view>;

// The line up to a comment, which opens with # or %. `depth` rises by the brackets that it leaves open.
std::string_view without_comment(std::string_view line, int& depth);

// The pieces between any of the characters of `gaps`, each without blanks round it. Empty ones are left out.
Pieces cut_at(std::string_view text, std::string_view gaps);

// What is between the brackets, if the piece is one pair of them with their contents. Otherwise the piece itself.
std::string_view inside_brackets(std::string_view piece);
inline bool is_bracketed(std::string_view piece) { return inside_brackets(piece).size() < piece.size(); }

struct LineFields {
  std::vector<std::string> names;  // without their quotes; `(0, 1)` is (0,1). A delimited line may have empty ones
  bool is_arc = false;             // a -> b
  bool has_key = false;            // a: b c
  bool has_delimiter = false;
  bool has_double_tab = false;  // which either aligns the fields or stands round an empty one
};

// The fields of the line, or of each link on it: `a -- b -- c` is two. `a: b` is no key unless `takes_keys`.
std::vector<LineFields> fields_of(std::string_view line, bool takes_keys);

}  // namespace ktour::graphs
