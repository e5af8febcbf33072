// A line of text as lists of words, each of which may be a vertex of a graph. A graph's names may be numbers, words or
// hold punctuation, so the graph itself says where a word ends.
#pragma once

#include <deque>

#include "import/bytes.hpp"
#include "import/reading.hpp"

namespace ktour {

struct VertexWord {
  std::optional<Square> named, indexed;
  std::string text;
  bool is_value = false;   // a number, or a word for a missing one
  bool is_linked = false;  // to the word before, by a dash or an arrow
};

// The words up to a closing bracket, a label or the end of the line.
struct VertexList {
  std::deque<VertexWord> words;
  std::string key;  // the label before it, without its digits
  bool has_key = false;
  bool is_enclosed = false;     // by brackets or links, so that it is no part of a longer list
  bool is_in_brackets = false;  // besides those that enclose it
  bool is_delimited = false;    // by commas or semicolons
  bool follows_gap = false, says_closed = false;
  std::uint64_t line = 0;
};

// `depth` counts the brackets that are open, before the line and after it.
std::vector<VertexList> vertex_lists_in(std::string_view line, const Board& graph, int& depth);

}  // namespace ktour
