// Pictures, as SVG.
#pragma once

#include "format/svg.hpp"
#include "jobs/verify.hpp"

namespace ktour {

struct DrawToursJob {
  std::filesystem::path file;
  VerifyRequest request;
  std::optional<std::uint64_t> limit;
  Style style = Style::colour;
};

struct DrawPuzzlesJob {
  std::vector<Problem> puzzles;  // of one board
  bool with_answers = false;
  std::optional<std::uint64_t> limit;
  Style style = Style::colour;
};

struct Drawing {
  std::string svg;
  bool has_fault = false;  // a wrong tour, or a puzzle with no answer
};

Drawing run_job(const DrawToursJob& job, const Control& control);
Drawing run_job(const DrawPuzzlesJob& job, const Control& control);

std::string draw_tour(const Problem& problem, const Tour& tour);

}  // namespace ktour
