#include "board/features.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "base/base.hpp"
#include "board/names.hpp"
#include "board/problem_options.hpp"

namespace ktour {
namespace {

std::optional<Feature> first_unhonoured(const Abilities& method, const Problem& problem) {
  const Features features = features_of(problem);
  for (int i = 0; i < static_cast<int>(Feature::count_of_features); ++i) {
    const auto feature = static_cast<Feature>(i);
    if (features.has(feature) && !method.honoured.has(feature)) return feature;
  }
  return std::nullopt;
}

// The feature as a refusal names it: "‹piece king›".
std::string feature_in_words(Feature feature, const Board& board) {
  if (feature == Feature::piece) return fmt::format("‹piece {}›", name_of(board.piece()));
  if (feature == Feature::wrap) return fmt::format("‹wrap {}›", name_of(board.wrap()));
  if (feature == Feature::start) return "a given start: ‹start›, ‹prefix› or a clue for step 1";
  if (feature == Feature::uncoloured) return describe(board) + ", which has no two colours that every move changes";
  return name_of(feature);
}

}  // namespace

Features features_of(const Problem& problem) {
  const Board& board = problem.board;
  Features features;
  for (const auto& [feature, is_present] : {
           std::pair{Feature::holes, !board.holes().empty()},
           {Feature::graph, board.is_graph()},
           {Feature::piece, !board.is_plain() && board.piece() != Piece()},
           {Feature::wrap, board.wrap() != Wrap::none},
           {Feature::uncoloured, !board.has_colours()},
           {Feature::start, problem.pins.contains(0)},
           {Feature::end, problem.end().has_value()},
           {Feature::prefix, problem.pins.contains(0) && problem.pins.contains(1)},
           {Feature::clues, problem.has_inner_clues()},
       }) {
    if (is_present) features.add(feature);
  }
  for (const ProblemOption& option : problem_options()) {
    if (option.has_own_field() && option.is_used_by(problem)) features.add(option.feature.value());
  }
  return features;
}

std::string name_of(Feature feature) {
  if (feature == Feature::holes) return "holes";
  if (feature == Feature::uncoloured) return "no two colours";
  if (feature == Feature::clues) return "a map's clues";
  for (const ProblemOption& option : problem_options()) {
    if (option.feature == feature) return fmt::format("‹{}›", option.name);
  }
  throw std::logic_error("a feature has no row among the problem options");
}

bool honours(const Abilities& method, const Problem& problem) { return !first_unhonoured(method, problem); }

std::optional<std::string> why_refused(const Abilities& method, const Problem& problem) {
  const std::optional<Feature> feature = first_unhonoured(method, problem);
  if (!feature) return std::nullopt;
  return fmt::format("{} cannot be used with {}", method.name, feature_in_words(*feature, problem.board));
}

void require_honoured(const Abilities& method, const Problem& problem) {
  const std::optional<std::string> reason = why_refused(method, problem);
  if (!reason) return;
  const bool has_fallback = method.fallback != nullptr && honours(*method.fallback, problem);
  throw InputError(has_fallback ? fmt::format("{}; {}", *reason, method.advice) : *reason);
}

}  // namespace ktour
