#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "search/budget.hpp"
#include "search/context.hpp"

namespace ktour {

using search::Purpose;

// The search tree, split at a fixed depth. Every tour opens with exactly one of the prefixes or of their images.
struct Plan {
  int depth = 0;                         // moves after the problem's own prefix
  int depth_asked = 0;                   // what a run's folder records; it may be more moves than a tour has
  std::vector<Symmetry> symmetries{{}};  // each prefix stands for its image under each; the identity first
  Tour stem;                             // the squares that all prefixes open with
  int branch_length = 0;                 // the squares that follow it
  std::size_t size = 0;
  std::vector<std::uint16_t> branches;  // one after another, in the order of the search
  std::uint64_t nodes = 0;              // the positions that planning looked at; not saved
  std::optional<Square> pivot;          // if so, the one image is the twin of a cycle: see twins.hpp

  int prefix_length() const { return static_cast<int>(stem.size()) + branch_length; }
  // The depth of prefixes of that length. A problem without a prefix of its own is split after its first square.
  int true_depth() const { return prefix_length() - std::max(1, static_cast<int>(stem.size())); }
  std::span<const std::uint16_t> branch(std::size_t index) const {
    return std::span(branches).subspan(index * branch_length, branch_length);
  }
  Tour prefix(std::size_t index) const;

  std::string save() const;
  // Throws ResourceError if the bytes are no plan for this board.
  static Plan load(std::string_view bytes, const Board& board);
};

// Without a depth, it takes the least that gives every slice enough prefixes. The seed shuffles them.
// Throws InputError if the depth gives over ten million, and ResourceError if they do not fit under the cap.
Plan make_plan(const search::SearchContext& context, Purpose purpose, std::optional<int> depth, int slices,
               const Control& control);

}  // namespace ktour
