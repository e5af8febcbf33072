#pragma once

#include "import/pasted/sieve.hpp"
#include "import/reading.hpp"

namespace ktour::pasted {

// The entries of the tours in a text, all of one kind: names, pairs, or numbers and the marks among them.
class Entries : public Lookahead<Entries> {
 public:
  // The first data decides the kind, unless `format` does. The rest of a file that ktour began is `strict`: no line of
  // numbers in it is taken for a heading.
  Entries(Lexer lexer, InputFormat format, bool format_was_given, bool strict);

  // Throws InputError at data of another kind, unless the format was given.
  bool produce();

  Kind kind() const { return kind_; }
  const Sieve& sieve() const { return sieve_; }

 private:
  // Pairs may come with a step number before or after them.
  struct PairLayout {
    std::size_t stride = 2, offset = 0;
  };

  void drop_line();
  void drop_answers_to_prompts();
  void choose_kind(InputFormat format);
  bool looks_like_pairs(PairLayout layout);
  bool is_heading();
  void pass_over(const Item& item);
  bool next_entry(Item& entry);
  void join_pair(Item& entry);
  void look_for_chain();

  Sieve sieve_;
  bool format_was_given_, strict_;
  Kind kind_ = Kind::number;
  PairLayout pairs_;
  Gap passed_ = 0;
  std::size_t passed_over_ = 0, line_length_ = 0, last_line_length_ = 0;
  bool chained_ = false;  // each move names its two squares: "a1-b3 b3-c5"
  Item last_;
};

}  // namespace ktour::pasted
