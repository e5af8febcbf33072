// Plans and work queues as a run's folder keeps them: CBOR, with squares as little-endian pairs of bytes, and a set of
// moves in as many bytes as the greatest degree needs. Every later release must read them.
//
// A plan has the `stem` that all prefixes share, their `branches` in order, and the `symmetries` under which each
// prefix also stands for its images. A plan of cycles may have `twins` instead: two `symmetries` and a `pivot`.
//
// A queue has the prefixes that were `admitted` (how many in order, then the ranks of any taken early), and the
// `cursors` of those that are unfinished. A cursor is a path and, for each of its squares, the moves still to be tried.
// In format 1, bits 0 to 7 are (-2,-1), (-2,1), (-1,-2), (-1,2), (1,-2), (1,2), (2,-1), (2,1). In format 2, bit i is
// the move to the square's ith neighbour by index. Then comes a bit for each of the plan's symmetries whose image is
// pending. Two more numbers for each cursor, and the queue's `age` (0 if it is missing), shape only the order of the
// tours.
#include <nlohmann/json.hpp>

#include "search/work_queue.hpp"

namespace ktour {
namespace {

using nlohmann::json;

template <class Squares>
json pack(const Squares& squares) {
  std::vector<std::uint8_t> bytes;
  bytes.reserve(2 * squares.size());
  for (const auto square : squares) {
    bytes.push_back(static_cast<std::uint8_t>(square));
    bytes.push_back(static_cast<std::uint8_t>(square >> 8));
  }
  return json::binary(std::move(bytes));
}

void require(bool holds) {
  if (!holds) throw ResourceError("its prefixes do not fit the board");
}

template <class Squares>
Squares unpack(const json& packed, const Board& board) {
  const json::binary_t& bytes = packed.get_binary();
  Squares squares(bytes.size() / 2);
  for (std::size_t i = 0; i < squares.size(); ++i) {
    const auto square = static_cast<std::uint16_t>(bytes[2 * i] | bytes[2 * i + 1] << 8);
    require(square < board.cells() && !board.is_hole(square));
    squares[i] = square;
  }
  return squares;
}

std::vector<ArcSet> unpack_moves(const json& packed, const search::SearchContext& context) {
  const json::binary_t& bytes = packed.get_binary();
  const std::size_t width = (context.arcs + 7) / 8;
  std::vector<ArcSet> sets(bytes.size() / width);
  for (std::size_t i = 0; i < sets.size(); ++i) {
    std::uint64_t bits = 0;
    for (std::size_t byte = 0; byte < width; ++byte) bits |= std::uint64_t{bytes[i * width + byte]} << 8 * byte;
    sets[i] = ArcSet(bits) & context.every_move;
  }
  return sets;
}

std::string to_bytes(const json& record) {
  std::string bytes;
  json::to_cbor(record, bytes);
  return bytes;
}

}  // namespace

std::string Plan::save() const {
  json images = json::array();
  for (const Symmetry symmetry : symmetries)
    images.push_back({symmetry.flip_rows, symmetry.flip_cols, symmetry.transpose});
  // Twins have a key of their own, so that a version that does not know them refuses the plan.
  return to_bytes({{"depth", depth_asked},
                   pivot ? json{"twins", {{"symmetries", images}, {"pivot", *pivot}}} : json{"symmetries", images},
                   {"stem", pack(stem)},
                   {"branch_length", branch_length},
                   {"prefixes", size},
                   {"branches", pack(branches)}});
}

Plan Plan::load(std::string_view bytes, const Board& board) {
  const json record = json::from_cbor(bytes);
  Plan plan{0,
            record.at("depth"),
            {},
            unpack<Tour>(record.at("stem"), board),
            record.at("branch_length"),
            record.at("prefixes"),
            unpack<std::vector<std::uint16_t>>(record.at("branches"), board)};
  const bool has_twins = record.contains("twins");
  for (const json& image : (has_twins ? record.at("twins") : record).at("symmetries")) {
    plan.symmetries.push_back({image.at(0), image.at(1), image.at(2)});
  }
  if (has_twins) plan.pivot = record.at("twins").at("pivot").get<Square>();
  require(!has_twins || (*plan.pivot >= 0 && *plan.pivot < board.cells() && board.cells() <= TourBatch::kLabels));
  require(!plan.symmetries.empty() && plan.branches.size() == plan.size * plan.branch_length);
  plan.depth = plan.true_depth();
  return plan;
}

std::string WorkQueue::save() const {
  json cursors = json::array();
  for (const search::Cursor& cursor : queue_) {
    std::vector<std::uint8_t> untried;
    for (const ArcSet moves : cursor.untried) {
      for (int first = 0; first < context_.arcs; first += 8)
        untried.push_back(static_cast<std::uint8_t>(moves.bits() >> first));
    }
    cursors.push_back(
        {pack(cursor.path), json::binary(std::move(untried)), cursor.images, cursor.quanta, cursor.barren_quanta});
  }
  return to_bytes({{"admitted", json::array({feed_.next, feed_.taken_early})},
                   {"age", age_},
                   {"patience", patience_},
                   {"setbacks", setbacks_},
                   {"cursors", std::move(cursors)},
                   {"tours", tours_},
                   {"tours_by_start", tours_by_start_},
                   {"nodes", nodes_}});
}

void WorkQueue::load(std::string_view bytes) {
  const json record = json::from_cbor(bytes);
  const Board& board = context_.problem.board;
  queue_.clear();
  for (const json& saved : record.at("cursors")) {
    const auto& cursor = queue_.emplace_back(search::Cursor{
        unpack<Tour>(saved.at(0), board), unpack_moves(saved.at(1), context_), saved.at(2), saved.at(3), saved.at(4)});
    require(!cursor.finished() && cursor.path.size() == cursor.untried.size());
  }
  const json& admitted = record.at("admitted");  // older runs have a bare number if no prefix was taken early
  (admitted.is_array() ? admitted.at(0) : admitted).get_to(feed_.next);
  feed_.taken_early = admitted.is_array() ? admitted.at(1).get<std::set<std::size_t>>() : std::set<std::size_t>();
  age_ = record.value("age", std::uint64_t{0});
  if (oracle_ != nullptr) patience_ = record.value("patience", oracle_->patience());
  setbacks_ = std::clamp(record.value("setbacks", 0), 0, kMostSetbacks);
  record.at("tours").get_to(tours_);
  record.at("tours_by_start").get_to(tours_by_start_);
  record.at("nodes").get_to(nodes_);
  require(feed_.next <= feed_.size() && std::ssize(tours_by_start_) == board.cells());
}

}  // namespace ktour
