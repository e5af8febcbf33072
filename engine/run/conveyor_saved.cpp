// The conveyor's part of a checkpoint: CBOR in a zstd frame.
#include <nlohmann/json.hpp>

#include "run/conveyor.hpp"

namespace ktour {

using nlohmann::json;

std::string Conveyor::save() const {
  json found = json::array();
  for (Stretch stretch : found_) {
    stretch.consume(stretch.tours, [&](const TourBundle& bundle, std::size_t first, std::size_t size) {
      // The bytes between two tails mean nothing, and are left out.
      const TourBatch batch = bundle.part(first, size);
      std::vector<std::uint8_t> tails(size * batch.tail_length);
      for (std::size_t i = 0; i < size; ++i)
        std::copy_n(batch.tail(i), batch.tail_length, tails.data() + i * batch.tail_length);
      found.push_back({{"stem", bundle.stem},
                       {"squares", bundle.squares},
                       {"tours", size},
                       {"tails", json::binary(std::move(tails))}});
    });
  }
  const std::string source = source_.save();
  std::string bytes, frame;
  json::to_cbor({{"found", std::move(found)}, {"source", json::binary({source.begin(), source.end()})}}, bytes);
  compress_frame(bytes, frame);
  return frame;
}

void Conveyor::load(std::string_view bytes) {
  const json record = json::from_cbor(decompress_frame(bytes));
  std::vector<TourBundle> bundles;
  for (const json& saved : record.at("found")) {
    const auto tails = std::make_shared<const std::vector<std::uint8_t>>(saved.at("tails").get_binary());
    const int length = job_.problem.length() - static_cast<int>(saved.at("stem").size());
    bundles.push_back(
        {saved.at("stem"), saved.at("squares"), {tails, tails->data()}, length, length, saved.at("tours")});
  }
  keep(std::move(bundles));
  const json::binary_t& source = record.at("source").get_binary();
  source_.load(std::string(source.begin(), source.end()));
}

}  // namespace ktour
