#include "import/vertex_lists.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "board/vertex_names.hpp"
#include "import/lexer.hpp"

namespace ktour {
namespace {

// What may end a label or a key.
constexpr std::string_view kAfterLabel = ":=";

// The word that the text opens with: a name, or else all up to the next punctuation, which may be nothing.
VertexWord opening_word(std::string_view text, const Board& graph) {
  VertexWord word;
  if (const auto name = opening_name(graph, text)) {
    word.named = name->first;
    word.text = text.substr(0, name->second);
  } else {
    const bool is_negative = text.size() > 1 && text[0] == '-' && is_digit(text[1]);
    text = text.substr(0, text.find_first_of(kBetweenNames, is_negative ? 1 : 0));
    word.text = text.substr(0, text.find_first_of(kAfterLabel));
  }
  // A spreadsheet may have made "7.0" of 7, and NumPy prints "7.".
  const std::string_view digits =
      std::string_view(word.text).substr(0, word.text.size() - (word.text.ends_with('.') ? 1 : 0));
  const std::optional<int> number = token_number(digits);
  word.is_value = number || means_no_value(word.text);
  if (!number || *number < 0 || *number > Board::kMostCells) return word;
  if (graph.has(0, *number)) word.indexed = number;
  if (!word.named) word.named = graph.find_vertex(std::to_string(*number));
  return word;
}

// What the double quotes that open the text hold, if that is one word or a key.
VertexWord quoted_word(std::string_view text, const Board& graph) {
  const std::size_t end = text.find('"', 1);
  if (end == std::string_view::npos || end == 1) return {};
  const std::string_view within = text.substr(1, end - 1);
  if (VertexWord word = opening_word(within, graph); word.text == within) return word;
  return text.substr(end).starts_with("\":") ? VertexWord{.text = std::string(within)} : VertexWord();
}

// "1-2 3-4" is two lists.
void add_list(VertexList list, std::vector<VertexList>& lists) {
  std::size_t at = 0;
  const auto alternates = [&](const VertexWord& word) { return word.is_linked == (at++ % 2 == 1); };
  if (list.words.size() < 4 || list.words.size() % 2 == 1 || !std::ranges::all_of(list.words, alternates))
    return lists.push_back(std::move(list));
  const std::deque<VertexWord> words = std::exchange(list.words, {});
  list.is_enclosed = true;
  for (std::size_t i = 0; i < words.size(); i += 2) lists.emplace_back(list).words = {words[i], words[i + 1]};
}

}  // namespace

std::vector<VertexList> vertex_lists_in(std::string_view line, const Board& graph, int& depth) {
  std::vector<VertexList> lists;
  VertexList list;
  bool is_opened = false, is_linked = false, is_quoted = false;
  const auto end_list = [&] {
    VertexList next{.key = list.key, .has_key = list.has_key};
    list.is_in_brackets = depth > (list.is_enclosed ? 1 : 0);
    if (!list.words.empty() || list.is_enclosed) add_list(std::move(list), lists);
    list = std::move(next);
    is_opened = false;
  };
  std::size_t object = 0;  // its first list
  const auto end_object = [&] {
    const auto members = std::span(lists).subspan(std::exchange(object, lists.size()));
    const bool is_closed = std::ranges::any_of(members, [](const VertexList& member) {
      return member.key == "closed" && !member.words.empty() && lower_case(member.words[0].text) == "true";
    });
    for (VertexList& member : members) member.says_closed = is_closed;
  };
  for (bool follows_word = false; !line.empty();) {
    // A dash just after a word is a link, and no minus sign.
    VertexWord word = follows_word ? VertexWord() : opening_word(line, graph);
    const char sign = line.front();
    std::size_t length = std::max<std::size_t>(word.text.size(), 1);
    if (sign == '"' && !is_quoted) {
      word = quoted_word(line, graph);
      length = word.text.empty() ? 1 : word.text.size() + 2;
    }
    is_quoted = is_quoted != (sign == '"' && word.text.empty());
    line.remove_prefix(length);
    follows_word = !word.text.empty();
    if (follows_word) {
      word.is_linked = std::exchange(is_linked, false) && !list.words.empty();
      list.words.push_back(std::move(word));
    } else if (is_one_of(sign, kAfterLabel)) {
      // Outside brackets, all before the first label belongs to it: "Tour 2 of 5:".
      if (!list.has_key && depth == 0 && list.words.size() > 1 && !list.words.front().named &&
          !list.words.front().is_value)
        list.words.resize(1);
      std::string key = list.words.empty() ? "" : list.words.back().text;
      if (!list.words.empty()) list.words.pop_back();
      end_list();
      std::erase_if(key, is_digit);
      list = {.key = lower_case(key), .has_key = true};
    } else if (is_one_of(sign, "[{(")) {
      // A function's name, as in "array(" or "np.int64(", is no vertex.
      if (sign == '(' && !list.words.empty() && list.words.back().text.starts_with("np.")) {
        list.words.back() = opening_word(line, graph);
        line.remove_prefix(std::min(line.find(')'), line.size() - 1) + 1);
        if (list.words.back().text.empty()) list.words.pop_back();
        continue;
      }
      end_list();
      is_opened = true;
      ++depth;
    } else if (is_one_of(sign, "]})")) {
      // In "(a) (b) (c)" the brackets are only quotes.
      const bool only_quotes = is_opened && list.words.size() == 1 && depth == 1 && !list.has_key;
      list.is_enclosed = is_opened && !only_quotes;
      depth -= only_quotes ? 1 : 0;
      end_list();
      if (sign == '}') end_object();
      if (!only_quotes) depth = std::max(depth - 1, 0);
    }
    list.is_delimited = list.is_delimited || (!follows_word && !list.words.empty() && is_one_of(sign, ",;"));
    is_linked = is_linked || (!follows_word && is_one_of(sign, "->"));
  }
  end_list();
  end_object();
  return lists;
}

}  // namespace ktour
