// Any bytes are refused as damaged, or give a manifest that is the same when it is written and read again.
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "run/checksum.hpp"
#include "run/manifest.hpp"

namespace ktour {
namespace {

void read(std::string_view text) {
  Manifest manifest;
  try {
    manifest = parse_manifest(text, "manifest.json");
  } catch (const ResourceError&) {
    return;
  }
  if (const std::string again = to_text(manifest); to_text(parse_manifest(again, "manifest.json")) != again)
    std::abort();
}

}  // namespace
}  // namespace ktour

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  ktour::read(text);
  // A changed field gets past the checksum only if that is made anew.
  nlohmann::json record = nlohmann::json::parse(text, nullptr, false);
  if (!record.is_object()) return 0;
  record.erase("checksum");
  record["checksum"] = ktour::in_hex(ktour::hash_bytes(record.dump()));
  ktour::read(record.dump());
  return 0;
}
