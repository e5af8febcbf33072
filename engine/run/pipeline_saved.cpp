// The pipeline's part of a checkpoint: CBOR in a zstd frame. Every later release must read it.
//
// `found` has the tours that were found but not yet written. Each group is a `stem` of squares and `tails` of one byte
// a step, which index `squares`. Where `tails` is a number, the group has the tails of that earlier group, from 0.
//
// `source` is the source's own text. Where a search drops tours for a skip, it opens with how many are still to be
// dropped, in decimal, and a space.
#include <map>
#include <nlohmann/json.hpp>

#include "run/pipeline.hpp"

namespace ktour {

using nlohmann::json;

namespace {

// The bytes between two tails mean nothing, and are left out.
json packed_tails(const TourBatch& batch) {
  std::vector<std::uint8_t> tails(batch.size * batch.tail_length);
  for (std::size_t i = 0; i < batch.size; ++i)
    std::copy_n(batch.tail(i), batch.tail_length, tails.data() + i * batch.tail_length);
  return json::binary(std::move(tails));
}

json groups_of_tours(const std::deque<OutputRange>& ranges) {
  json groups = json::array();
  std::map<std::pair<const std::uint8_t*, std::size_t>, std::size_t> group_with;  // by its tails and their number
  for (OutputRange range : ranges) {
    range.consume(range.tours, [&](const TourBundle& bundle, std::size_t first, std::size_t size) {
      const TourBatch batch = bundle.part(first, size);
      const auto [earlier, is_first] = group_with.try_emplace({batch.tails, size}, groups.size());
      groups.push_back({{"stem", bundle.stem},
                        {"squares", bundle.squares},
                        {"tours", size},
                        {"tails", is_first || batch.tail_length == 0 ? packed_tails(batch) : json(earlier->second)}});
    });
  }
  return groups;
}

}  // namespace

std::string Pipeline::save() const {
  // Lazy tours are not stored: their source is saved as it was at the first of them.
  const LazyTours* const lazy = found_.empty() ? nullptr : found_.front().first_bundle().lazy.get();
  json found = lazy != nullptr ? json::array() : groups_of_tours(found_);
  const std::string source = lazy != nullptr ? lazy->source_state_at(found_.front().first) : source_.save();
  std::string bytes, frame;
  json::to_cbor({{"found", std::move(found)}, {"source", json::binary({source.begin(), source.end()})}}, bytes);
  compress_frame(bytes, frame);
  return frame;
}

void Pipeline::load(std::string_view bytes) {
  const json record = json::from_cbor(decompress_frame(bytes));
  std::vector<TourBundle> bundles;
  for (const json& saved : record.at("found")) {
    const int length = spec_.problem.length() - static_cast<int>(saved.at("stem").size());
    TourBundle bundle{saved.at("stem"), saved.at("squares"), nullptr, length, length, saved.at("tours")};
    if (const json& tails = saved.at("tails"); tails.is_binary()) {
      const auto own = std::make_shared<const std::vector<std::uint8_t>>(tails.get_binary());
      bundle.tails = {own, own->data()};
    } else {
      bundle.tails = bundles.at(tails.get<std::size_t>()).tails;
    }
    bundles.push_back(std::move(bundle));
  }
  keep(std::move(bundles));
  const json::binary_t& source = record.at("source").get_binary();
  source_.load(std::string(source.begin(), source.end()));
}

}  // namespace ktour
