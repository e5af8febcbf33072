// Pictures, as SVG, and pages of them.
#pragma once

#include "format/svg.hpp"
#include "jobs/verify.hpp"

namespace ktour {

struct DrawingLook {
  Style style = Style::colour;
  std::optional<int> per_page;  // pages in HTML, in place of one SVG picture
};

// The file may hold a census instead, which is plotted.
struct DrawToursJob {
  std::filesystem::path file;
  VerifyRequest request;
  std::optional<std::uint64_t> limit;
  DrawingLook look;
  bool has_problem_options = false;
};

struct DrawPuzzlesJob {
  std::vector<Problem> puzzles;  // of one board
  bool with_answers = false;
  std::optional<std::uint64_t> limit;
  DrawingLook look;
};

struct Drawing {
  std::string text;
  bool has_fault = false;  // a wrong tour, or a puzzle with no answer
};

Drawing run_job(const DrawToursJob& job, const Control& control);
Drawing run_job(const DrawPuzzlesJob& job, const Control& control);

std::string draw_tour(const Problem& problem, const Tour& tour);

}  // namespace ktour
