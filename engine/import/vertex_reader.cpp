// A list that is mostly vertices is data, and so is one that has the form of the tours around it. Any other is passed
// over. A tour is as long as the graph is large, on one line or on many.
//
// Names and indexes never disagree on a whole tour: if the names are just the numbers from 0, they are the indexes.
#include "import/vertex_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "import/lexer.hpp"
#include "import/plain_text.hpp"

namespace ktour {
namespace {

constexpr std::array<std::string_view, 4> kKeysOfTours{"moves", "tour", "path", "cycle"};

std::size_t count_of(const VertexList& list, std::optional<Square> VertexWord::*meaning) {
  return std::ranges::count_if(list.words, [&](const VertexWord& word) { return (word.*meaning).has_value(); });
}

// Whether it is the heading of a table whose first column numbers the rows: ",0,1,2" as pandas has it, or
// "step,vertex".
bool heads_row_numbers(std::string_view line, const VertexList& list, std::size_t length) {
  const std::size_t size = list.words.size();
  if (line.starts_with(',')) return size == 1 || size == length;
  return size == 2 && count_of(list, &VertexWord::named) == 0 &&
         is_among_words(list.words[0].text, "step index position");
}

// The path along these edges: from its end that is named first, or round from the first edge. It stops at a fork.
Tour path_along(const std::vector<Edge>& edges) {
  std::map<Square, std::vector<Square>> neighbours;
  for (const auto& [a, b] : edges) {
    neighbours[a].push_back(b);
    neighbours[b].push_back(a);
  }
  const auto is_end = [&](Square vertex) { return neighbours[vertex].size() == 1; };
  const auto outer = std::ranges::find_if(edges, [&](Edge edge) { return is_end(edge.first) || is_end(edge.second); });
  Tour path{outer == edges.end() ? edges.front().first : is_end(outer->first) ? outer->first : outer->second};
  for (std::vector<Square>* ahead = &neighbours[path.back()];
       !ahead->empty() && (path.size() == 1 || ahead->size() == 1);) {
    const Square from = path.back(), to = path.emplace_back(ahead->front());
    ahead->erase(ahead->begin());
    ahead = &neighbours[to];
    ahead->erase(std::ranges::find(*ahead, from));
  }
  return path;
}

}  // namespace

VertexReader::VertexReader(ByteWindow text, std::uint64_t line, const ReadOptions& options)
    : text_(std::move(text)), line_(line - 1) {
  reading = {options.board.value_or(Board()), options.format, 0};
}

void VertexReader::carry_on(const WrittenTours& before) {
  reading = before.reading;
  last_size_ = reading.board.squares();
  has_tour_ = true;
}

std::optional<Square> VertexReader::vertex_of(const VertexWord& word) const {
  return reading.format == InputFormat::indexes ? word.indexed : word.named;
}

// `is_longest` says that no list on its line has more words.
bool VertexReader::is_data(const VertexList& list, bool is_longest) const {
  const std::size_t size = list.words.size(), length = reading.board.squares();
  const std::size_t named = count_of(list, &VertexWord::named), indexed = count_of(list, &VertexWord::indexed);
  const std::size_t known = reading.format == InputFormat::automatic ? std::max(named, indexed)
                            : reading.format == InputFormat::indexes ? indexed
                                                                     : named;
  // A whole list is data in any case, so that names after indexes are a fault and are not passed over.
  if (std::max(named, indexed) >= length) return true;
  const bool is_of_values =
      std::ranges::all_of(list.words, [](const VertexWord& word) { return word.is_value || word.named; });
  const bool is_missing = size == 1 && known == 0 && is_of_values && list.is_in_brackets;
  if (list.has_key) {
    const bool names_tour = list.key == last_key_ || std::ranges::count(kKeysOfTours, list.key) > 0;
    if (names_tour && (list.is_enclosed || is_missing || (is_of_values && size > 1))) return true;
    return size > 1 &&
           (2 * known > size ? is_longest || 2 * size > length : (is_of_values || list.is_enclosed) && size == length);
  }
  if (2 * known > size || is_missing) return true;
  // "[INFO]" is no list.
  if (list.is_enclosed && (list.is_in_brackets || list.is_delimited || size == 0 || (size == 2 && last_size_ == 2)))
    return true;
  // Within a column of vertices, any word alone is a step.
  if (size == 1) return column_length_ % length != 0 && !follows_gap_ && list.words[0].text != "-1";
  if (is_of_values) return 2 * size >= length || list.is_delimited || last_size_ == length;
  if (2 * known >= size && last_size_ == length && vertex_of(list.words[0])) return true;
  const bool is_one_word =
      std::ranges::count(list.words, list.words[0].text, &VertexWord::text) == std::ssize(list.words);
  return size == length &&
         (2 * known >= size || is_one_word || (list.is_delimited && (known > 0 || (last_size_ > 0 && !has_heading_))));
}

// Reads on until so many lists of data are ahead. False at the end.
bool VertexReader::has_list(std::size_t i) {
  constexpr std::uint64_t kBytesForVertex = 256;
  const std::size_t length = reading.board.squares();
  while (lists_.size() <= i) {
    const auto line = next_line(text_, line_ + 1, kLongestTextLine + kBytesForVertex * length);
    if (!line) return false;
    ++line_;
    const int depth_before = depth_;
    std::vector<VertexList> lists = vertex_lists_in(*line, reading.board, depth_);
    if (last_size_ == 0 && lists.size() == 1 && heads_row_numbers(*line, lists[0], length)) {
      has_row_numbers_ = true;
      ++other_lines_;
      continue;
    }
    if (has_row_numbers_ && !lists.empty() && lists[0].words.size() > 1) lists[0].words.pop_front();
    std::size_t longest = 0;
    for (const VertexList& list : lists) {
      longest = std::max(longest, list.words.size());
      if (list.has_key && count_of(list, &VertexWord::named) + count_of(list, &VertexWord::indexed) >= length)
        last_key_ = list.key;
    }
    const std::size_t before = lists_.size();
    for (VertexList& list : lists) {
      if (!is_data(list, list.words.size() == longest)) {
        has_heading_ = has_heading_ || (last_size_ == 0 && list.words.size() == length);
        // TSPLIB ends a tour with -1.
        follows_gap_ = follows_gap_ || (list.words.size() == 1 && list.words[0].text == "-1");
        continue;
      }
      const std::size_t named = count_of(list, &VertexWord::named), indexed = count_of(list, &VertexWord::indexed);
      const std::size_t known = std::max(named, indexed);
      if (reading.format == InputFormat::automatic &&
          (known >= length || (named != indexed && known == list.words.size() && known > 1)))
        reading.format = indexed > named ? InputFormat::indexes : InputFormat::squares;
      std::deque<VertexWord>& words = list.words;
      while (known >= length && !words.front().named && !words.front().is_value) words.pop_front();
      list.follows_gap =
          std::exchange(follows_gap_, words.size() > 1 && words.back().text == "-1" && !words.back().named);
      if (follows_gap_) words.pop_back();
      list.line = line_;
      column_length_ = words.size() != 1 ? 0 : list.follows_gap ? 1 : column_length_ + 1;
      last_size_ = words.size();
      lists_.push_back(std::move(list));
    }
    if (line->empty()) depth_ = 0;
    follows_gap_ = follows_gap_ || line->empty() || depth_ < depth_before;
    other_lines_ += lists_.size() > before || lists.empty() ? 0 : 1;
    other_bytes_ = lists_.size() > before ? 0 : other_bytes_ + line->size() + 1;
    if (other_bytes_ > kMostProseBytes) refuse_line(line_, kTooMuchProse);
  }
  return true;
}

void VertexReader::add_step(const VertexWord& word, std::uint64_t line, ReadTour& tour) const {
  if (!tour.flaw.empty()) return;
  tour.note_line(static_cast<int>(tour.squares.size()), line);
  if (const auto vertex = vertex_of(word)) return tour.squares.push_back(*vertex);
  tour.flaw = off_board(tour.squares.size(), quote(word.text), reading.board);
  tour.flaw_line = line;
}

// How many of the lists ahead are the edges of one tour. A list of vertices that is wrapped in twos names none twice.
std::size_t VertexReader::edges_ahead() {
  const std::size_t length = reading.board.squares();
  std::size_t count = 0;
  std::set<std::string_view> first_words;
  for (; count < length && has_list(count) && lists_[count].words.size() == 2 &&
         (count == 0 || !lists_[count].follows_gap);
       ++count) {
    for (std::size_t i = 0; i < 2 && 2 * count + i < length; ++i) first_words.insert(lists_[count].words[i].text);
  }
  const bool are_edges = count > 1 && (lists_.front().is_enclosed || first_words.size() < std::min(2 * count, length));
  return length > 2 && are_edges ? count : 0;
}

void VertexReader::read_edges(std::size_t count, ReadTour& tour) {
  for (std::size_t i = 0; i < count; ++i) {
    for (const VertexWord& word : lists_[i].words) add_step(word, lists_.front().line, tour);
  }
  std::vector<Edge> edges;
  for (std::size_t i = 0; i + 1 < tour.squares.size(); i += 2) edges.emplace_back(tour.squares[i], tour.squares[i + 1]);
  tour.squares = edges.empty() ? Tour() : path_along(edges);
  if (tour.flaw.empty() && tour.squares.size() != edges.size() + 1) {
    tour.flaw =
        fmt::format("its {} are not one path: that from {} stops at {}", counted(count, "edge"),
                    shown_name(reading.board, tour.squares.front()), shown_name(reading.board, tour.squares.back()));
  }
  lists_.erase(lists_.begin(), lists_.begin() + static_cast<std::ptrdiff_t>(count));
}

// A list may hold several tours, or a part of one. A closed tour may name its first vertex again.
void VertexReader::read_vertices(ReadTour& tour) {
  const std::size_t length = reading.board.squares();
  std::size_t taken = 0, lists = 0;
  const auto goes_on = [&](const VertexList& list) {
    if (list.follows_gap || list.is_enclosed) return false;
    if (taken < length) return taken + list.words.size() <= length + 1 && list.words.size() < length;
    return taken == length && list.words.size() == 1 && length > 1 && !tour.squares.empty() &&
           vertex_of(list.words.front()) == tour.squares.front();
  };
  do {
    VertexList& list = lists_.front();
    const std::size_t size = list.words.size();
    for (std::size_t count = size > 0 && size % length == 0 ? length : size; count > 0; --count, ++taken) {
      add_step(list.words.front(), list.line, tour);
      list.words.pop_front();
    }
    const bool ends = list.is_enclosed || !list.words.empty();
    if (list.words.empty()) lists_.pop_front();
    if (ends) return;
  } while ((++lists > 1 || taken < length) && has_list(0) && goes_on(lists_.front()));
}

bool VertexReader::next(ReadTour& tour) {
  const std::size_t length = reading.board.squares();
  if (!has_list(0)) return false;
  // Concorde writes the number of vertices above its tour.
  const std::deque<VertexWord>& first = lists_.front().words;
  if (!std::exchange(has_tour_, true) && first.size() == 1 && first[0].text == std::to_string(length) && has_list(1) &&
      lists_[1].words.size() > 1)
    lists_.pop_front();
  // Where the first lists may be either, the words of the whole tour decide between names and indexes.
  std::size_t named = 0, indexed = 0;
  for (std::size_t i = 0; reading.format == InputFormat::automatic && i < length && has_list(i); ++i) {
    named += count_of(lists_[i], &VertexWord::named);
    indexed += count_of(lists_[i], &VertexWord::indexed);
  }
  if (reading.format == InputFormat::automatic)
    reading.format = indexed > named ? InputFormat::indexes : InputFormat::squares;
  tour.restart(lists_.front().line);
  tour.squares.clear();
  tour.said_closed = lists_.front().says_closed;
  if (const std::size_t edges = edges_ahead(); edges > 0) {
    read_edges(edges, tour);
  } else {
    read_vertices(tour);
  }
  close_ring(tour, reading.board);
  return true;
}

}  // namespace ktour
