// What a problem asks for, and which methods can give it. A method lists the features that it honours and refuses all
// others. So a new feature is refused everywhere, until a method is taught it and says so here.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "board/problem.hpp"

namespace ktour {

// A way in which a problem differs from the open tours of a knight on a whole rectangle.
enum class Feature : std::uint8_t {
  holes,
  graph,
  piece,
  wrap,
  uncoloured,  // the squares have no two colours that every move changes
  start,
  end,
  prefix,
  clues,  // pins that are neither in the prefix nor the end
  closed,
  undirected,
  classes,
  strict_warnsdorff,
  require,
  forbid,
  symmetry,
  where,
  weights,
  count_of_features,
};

class Features {
 public:
  constexpr Features(std::initializer_list<Feature> features = {}) {
    for (const Feature feature : features) add(feature);
  }

  constexpr void add(Feature feature) { bits_ |= bit(feature); }
  constexpr bool has(Feature feature) const { return (bits_ & bit(feature)) != 0; }
  constexpr Features operator|(Features other) const {
    other.bits_ |= bits_;
    return other;
  }

 private:
  static constexpr std::uint64_t bit(Feature feature) { return std::uint64_t{1} << static_cast<int>(feature); }

  std::uint64_t bits_ = 0;
};

Features features_of(const Problem& problem);

// The option that gives a problem the feature, as a message marks it, or else a phrase: "‹wrap›", "a map's clues".
std::string name_of(Feature feature);

// What a method declares about itself.
struct Abilities {
  std::string_view name;  // as the subject of a message
  Features honoured;
  // A refusal ends with `advice`, if the method that this leads to honours the problem.
  const Abilities* fallback = nullptr;
  std::string_view advice = {};
};

// Whether the method honours every feature of the problem. The problem may still be too large for it.
bool honours(const Abilities& method, const Problem& problem);
// Why it does not: "‹method join› cannot be used with ‹classes›". Nothing if it does.
std::optional<std::string> why_refused(const Abilities& method, const Problem& problem);
// Throws InputError with that reason and what to use instead.
void require_honoured(const Abilities& method, const Problem& problem);

// The declarations. Each lists what it honours; "all but these" would take in a new feature unseen. A shortcut within
// one method declares its own set beside its code.
namespace abilities {

using enum Feature;

inline constexpr Features kBasics{holes, start, end, prefix, closed, require, forbid};
inline constexpr Features kAnyMoves{graph, piece, wrap, uncoloured};
inline constexpr Features kByStep{clues, strict_warnsdorff};  // these depend on the step at which a square is visited
inline constexpr Features kConventions{undirected, classes};
inline constexpr Features kScores{where, weights};

// The search and the solver themselves take a problem without_scores, and their jobs score what they find.
inline constexpr Abilities kUnscored{"this method", kBasics | kAnyMoves | kByStep | kConventions | Features{symmetry}};
inline constexpr Abilities kSearch{"‹method search›", kUnscored.honoured | kScores};
inline constexpr Abilities kSolve{"solve", kUnscored.honoured | kScores};
inline constexpr Abilities kVerify{"verify", kUnscored.honoured | kScores};

inline constexpr Abilities kJoin{"‹method join›", kBasics | Features{graph, piece, wrap, undirected}, &kSearch,
                                 "use ‹method search›"};
inline constexpr Abilities kScoredJoin{kJoin.name, kJoin.honoured | kScores, &kSearch, kJoin.advice};
inline constexpr Abilities kFrontier{"‹method frontier›", kBasics | kAnyMoves | kConventions | Features{symmetry},
                                     &kSearch, "use ‹method search›"};
inline constexpr Abilities kSample{"sample", kBasics | kAnyMoves | kByStep | kConventions | kScores, &kSearch,
                                   "`ktour enumerate --seed S` gives such tours, varied but not uniform"};
inline constexpr Abilities kEstimate{"‹estimate›", kBasics | kAnyMoves | kByStep | kConventions, &kSearch,
                                     "leave out ‹estimate› for an exact count"};

// These name a knight's moves.
inline constexpr Abilities kMoveOrder{"‹move-order›", kBasics | kByStep | kConventions | Features{symmetry}, &kSearch,
                                      "leave out ‹move-order›"};
inline constexpr Abilities kBacktrack{"‹method backtrack›", kMoveOrder.honoured, &kSolve, "leave out ‹method›"};
inline constexpr Abilities kWarnsdorff{"‹method warnsdorff›", kMoveOrder.honoured, &kSolve, "leave out ‹method›"};

// These add pins, which give a tour a direction and a place. A puzzle is a map, with rows.
inline constexpr Abilities kPrefixes{"‹prefixes›", kBasics | kAnyMoves | kByStep | kScores | Features{symmetry}};
inline constexpr Abilities kPuzzle{"puzzle", kBasics | kByStep | kScores | Features{piece, wrap, uncoloured, symmetry}};

}  // namespace abilities
}  // namespace ktour
