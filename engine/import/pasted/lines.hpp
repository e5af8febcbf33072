#pragma once

#include <string>
#include <vector>

#include "import/lexer.hpp"
#include "import/pasted/rows.hpp"
#include "import/plain_text.hpp"

namespace ktour::pasted {

struct Word {
  std::string text;
  bool is_key = false;  // ':' or '=' follows it
};

// A line of text, with those that follow while a square bracket or a brace is open. A long one comes in pieces.
struct Line {
  std::vector<Item> items;
  std::vector<Word> words;
  bool continues = false;  // a further piece follows, or the line ends in a comma or an arrow
};

class LineReader {
 public:
  // `text` is plain text. Every item is also noted in the ledger.
  LineReader(ByteWindow text, std::uint64_t first_line, const ReadOptions& options, RowLedger& ledger);

  // False at the end. Throws InputError for a token or a depth of brackets that no tour has.
  bool next(Line& line);

  std::uint64_t bytes_read() const { return bytes_read_; }
  // How many files names may have: a to z, until the board or a move shows that there are more.
  int files() const { return files_; }
  std::uint32_t line_number() const { return line_; }

 private:
  void take(const Token& token, std::string_view text, Line& line);
  void take_marks(std::string_view text, std::size_t length, Line& line);
  void take_sign(std::string_view text, Line& line);
  bool end_line();
  void add(Line& line, Kind kind, const Token& token, std::string_view text);
  void drop_label(Line& line);
  void mark_key(Line& line);

  ByteWindow text_;
  const ReadOptions& options_;
  RowLedger& ledger_;
  std::uint64_t bytes_read_ = 0;
  std::uint32_t line_;
  std::size_t column_ = 0, field_ = 0;
  int files_;
  Item last_name_;

  Gap gap_ = kLine;  // since the last item
  int closings_ = 0;
  bool joined_ = false;
  bool has_semicolon_ = false, follows_semicolon_ = false;  // after the last item, and before it
  char previous_ = '\n';
  bool line_is_blank_ = true;
  int lists_open_ = 0, parentheses_open_ = 0;
};

}  // namespace ktour::pasted
