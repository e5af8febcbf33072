// Plans and rotas as a run's folder keeps them: CBOR, with squares as little-endian pairs of bytes.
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
  return to_bytes({{"depth", depth},
                   {"symmetries", images},
                   {"stem", pack(stem)},
                   {"branch_length", branch_length},
                   {"prefixes", size},
                   {"branches", pack(branches)}});
}

Plan Plan::load(std::string_view bytes, const Board& board) {
  const json record = json::from_cbor(bytes);
  Plan plan{record.at("depth"),
            {},
            unpack<Tour>(record.at("stem"), board),
            record.at("branch_length"),
            record.at("prefixes"),
            unpack<std::vector<std::uint16_t>>(record.at("branches"), board)};
  for (const json& image : record.at("symmetries")) plan.symmetries.push_back({image.at(0), image.at(1), image.at(2)});
  require(!plan.symmetries.empty() && plan.branches.size() == plan.size * plan.branch_length);
  return plan;
}

std::string WorkQueue::save() const {
  json cursors = json::array();
  for (const search::Cursor& cursor : queue_) {
    cursors.push_back(
        {pack(cursor.path), json::binary(cursor.untried), cursor.images, cursor.turns, cursor.barren_turns});
  }
  return to_bytes({{"admitted", admitted_},
                   {"age", age_},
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
    const auto& cursor = queue_.emplace_back(search::Cursor{unpack<Tour>(saved.at(0), board), saved.at(1).get_binary(),
                                                            saved.at(2), saved.at(3), saved.at(4)});
    require(!cursor.finished() && cursor.path.size() == cursor.untried.size());
  }
  record.at("admitted").get_to(admitted_);
  age_ = age_of_next_turn_ = record.value("age", std::uint64_t{0});
  record.at("tours").get_to(tours_);
  record.at("tours_by_start").get_to(tours_by_start_);
  record.at("nodes").get_to(nodes_);
  require(admitted_ <= prefixes_in_slice() && std::ssize(tours_by_start_) == board.cells());
}

}  // namespace ktour
