#pragma once

#include <deque>

#include "import/vertex_lists.hpp"

namespace ktour {

// Reads tours of a graph: lists of its vertices, by name or by index from 0, or of their edges.
class VertexReader final : public TextReader {
 public:
  // `text` is plain text, and the options' board is the graph.
  VertexReader(ByteWindow text, std::uint64_t line, const ReadOptions& options);

  void carry_on(const WrittenTours& before) override;
  bool next(ReadTour& tour) override;
  std::uint64_t other_lines() const override { return other_lines_; }

 private:
  std::optional<Square> vertex_of(const VertexWord& word) const;
  bool is_data(const VertexList& list, bool is_longest) const;
  bool has_list(std::size_t i);
  void add_step(const VertexWord& word, std::uint64_t line, ReadTour& tour) const;
  std::size_t edges_ahead();
  void read_edges(std::size_t count, ReadTour& tour);
  void read_vertices(ReadTour& tour);

  ByteWindow text_;
  std::deque<VertexList> lists_;  // the data ahead
  std::uint64_t line_, other_lines_ = 0, other_bytes_ = 0;
  int depth_ = 0;              // of the brackets that are open
  std::size_t last_size_ = 0;  // of the last list of data
  std::string last_key_;
  std::uint64_t column_length_ = 0;  // how many lines in a row have held one word of data
  bool follows_gap_ = false, has_tour_ = false, has_heading_ = false, has_row_numbers_ = false;
};

}  // namespace ktour
