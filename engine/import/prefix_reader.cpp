#include "import/prefix_reader.hpp"

#include "import/lexer.hpp"
#include "import/memory_guard.hpp"
#include "import/plain_text.hpp"

namespace ktour {
namespace {

Tour parse_indexes(const Board& board, std::string_view line) {
  constexpr std::string_view kBetween = " \t,;[]()\"";
  Tour squares;
  for (std::string_view word; !(word = take_word(line, kBetween)).empty();) {
    const auto index = number_in<Square>(word);
    if (!index) throw InputError(fmt::format("{} is no index; they run from 0 to {}", quote(word), board.cells() - 1));
    require_square(board, squares.emplace_back(*index));
  }
  return squares;
}

}  // namespace

std::vector<Tour> read_prefixes(ByteSource source, const Board& board, bool as_indexes, const Control& control) {
  ByteWindow input = plain_text(ByteWindow(std::move(source)), board);
  MemoryGuard memory(control, "the prefixes");
  std::vector<Tour> prefixes;
  while (const auto text = next_line(input, prefixes.size() + 1)) {
    const std::string_view line = *text;
    memory.take(sizeof(Tour) + line.size() * sizeof(Square) / 2);
    try {
      prefixes.push_back(has_only(line, " \t") ? Tour()
                         : as_indexes          ? parse_indexes(board, line)
                                               : parse_squares(board, line));
    } catch (const InputError& error) {
      const bool may_be_indexes = !as_indexes && std::ranges::none_of(line, is_latin_letter);
      refuse_line(prefixes.size() + 1,
                  fmt::format("{}{}", marked_text(error),
                              may_be_indexes ? ". For square indexes, add ‹input-format indexes›" : ""));
    }
  }
  while (!prefixes.empty() && prefixes.back().empty()) prefixes.pop_back();
  return prefixes;
}

}  // namespace ktour
