// Many graphs, one on each line, as nauty writes them.
#pragma once

#include <string>
#include <vector>

#include "board/board.hpp"
#include "import/bytes.hpp"

namespace ktour {

// Reading is cheap and in order. Decoding is left to the caller, which can do it on many threads.
struct CodedGraph {
  std::string text;
  std::size_t line = 0;

  // Nothing for the graph with no vertex. Throws InputError.
  std::optional<Board> decode(const Control& control) const;
};

class GraphStream {
 public:
  explicit GraphStream(ByteSource source);

  // Waits for one graph, and adds those that have come with it, up to `most`. None at the end.
  std::vector<CodedGraph> next(std::size_t most);

 private:
  ByteWindow text_;
  std::size_t lines_ = 0;
};

}  // namespace ktour
