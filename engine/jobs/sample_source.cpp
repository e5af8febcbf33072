#include "jobs/sample_source.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <utility>

#include "base/headroom.hpp"
#include "jobs/draws.hpp"
#include "jobs/search_source.hpp"
#include "run/listing.hpp"

namespace ktour {
namespace {

constexpr double kSquaresInQuantum = 1 << 19;    // over all its attempts: some 20 ms
constexpr double kMostDrawsInQuantum = 1 << 13;  // short tours take little time, but each has its own vectors
constexpr double kMostMisjudged = 32;            // how far Sampler::rough_tours may be too high

void append_word(std::string& bytes, std::uint64_t word) {
  for (int shift = 0; shift < 64; shift += 8) bytes.push_back(static_cast<char>(word >> shift));
}

std::uint64_t take_word(std::string_view& bytes) {
  if (bytes.size() < 8) throw ResourceError("its record of the draws is cut short");
  std::uint64_t word = 0;
  for (int i = 0; i < 8; ++i) word |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
  bytes.remove_prefix(8);
  return word;
}

}  // namespace

struct SampleSource::Draws : Quantum {
  Draws(const SampleSource& owner, const Sampler& from, std::uint64_t first_draw, std::uint64_t draws)
      : source(owner), sampler(from), first(first_draw), size(draws) {}

  // A rare tour may take long, so a quantum can be stopped. It then gives no tours, and is drawn again on resuming.
  void run() override {
    const RunSpec& spec = source.spec_;
    const std::size_t stride = std::max(1, spec.slices);
    bundles.reserve(size);
    const bool is_turned = spec.options.contains(kAnyStartOption);
    try {
      for (Tour& tour : draws_of({sampler, spec.seed, source.first_ + first * stride, size, stride}, source.control_)) {
        if (source.distinct_)
          fingerprints.push_back(fingerprint_of(is_turned ? canonical_form(spec.problem, tour) : tour));
        bundles.push_back({std::move(tour)});
      }
    } catch (const Stopped&) {
      size = 0;
    }
  }

  static Fingerprint fingerprint_of(const Tour& tour) {
    std::string bytes;
    for (const Square square : tour) bytes += {static_cast<char>(square), static_cast<char>(square >> 8)};
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {hash.low64, hash.high64};
  }

  const SampleSource& source;
  const Sampler& sampler;
  std::uint64_t first, size;
  std::vector<Fingerprint> fingerprints;
};

SampleSource::SampleSource(const RunSpec& spec, int slice, std::uint64_t quota, const Control& control,
                           const mpz_class& first)
    : spec_(spec),
      first_(first + slice - 1),
      quota_(quota),
      control_(control),
      distinct_(spec.options.contains(kDistinctOption)) {}

const Sampler& SampleSource::prepare() {
  const Sampler& sampler =
      sampler_.emplace(spec_.problem, control_, SamplerOptions{spec_.options.contains(kAnyStartOption)});
  const double draws = kSquaresInQuantum / sampler.attempts_per_tour() / spec_.problem.length() + 1;
  draws_in_quantum_ = static_cast<std::uint64_t>(std::min(draws, kMostDrawsInQuantum));
  if (distinct_ && !sampler.why_no_tour()) prepare_for_distinct(sampler);
  return sampler;
}

// Drawing cannot tell when it has seen every tour. So if the quota might be that large, the search counts the tours.
void SampleSource::prepare_for_distinct(const Sampler& sampler) {
  const double spare = spare_bytes(control_) - static_cast<double>(bytes_per_quantum());
  const auto require_room_for = [&](double tours) {
    const double unseen = std::min(tours, static_cast<double>(quota_)) - static_cast<double>(seen_.size());
    if (unseen * kBytesPerDistinctTour <= spare) return;
    throw ResourceError(fmt::format(
        "‹distinct› remembers every tour, which needs {} here, and ‹memory› allows {}. Give a lower ‹limit›, leave out "
        "‹distinct›, or use `ktour enumerate --seed S`, whose tours are distinct and varied, but not uniform",
        in_bytes(cap_for(unseen * kBytesPerDistinctTour, spare, control_)),
        in_bytes(static_cast<double>(control_.memory))));
  };
  require_room_for(sampler.rough_tours());
  if (sampler.rough_tours() / kMostMisjudged > static_cast<double>(quota_)) return;
  const RunSpec counting{"count", spec_.problem};
  const Control quiet = control_.quiet();
  SearchSource search(counting, quiet);
  run_to_stream(counting, kNoLimit, search, {}, quiet);
  all_tours_ = search.tours_counted();
  require_room_for(static_cast<double>(search.tours_counted()));
}

std::unique_ptr<Quantum> SampleSource::begin_quantum() {
  if (!sampler_ || exhausted() || (!distinct_ && begun_ >= quota_)) return nullptr;
  const std::uint64_t size = distinct_ ? draws_in_quantum_ : std::min(draws_in_quantum_, quota_ - begun_);
  return std::make_unique<Draws>(*this, *sampler_, std::exchange(begun_, begun_ + size), size);
}

void SampleSource::finish_quantum(Quantum& quantum) {
  auto& draws = static_cast<Draws&>(quantum);
  if (draws.first != finished_) return draws.bundles.clear();  // an earlier quantum was stopped
  finished_ += draws.size;
  if (!distinct_) return;
  std::vector<TourBundle> unseen;
  for (std::size_t i = 0; i < draws.size; ++i) {
    if (seen_.insert(draws.fingerprints[i]).second) unseen.push_back(std::move(draws.bundles[i]));
  }
  draws.bundles = std::move(unseen);
}

std::uint64_t SampleSource::bytes_per_quantum() const {
  if (!sampler_) return 0;
  constexpr std::uint64_t kBytesOfDraw = sizeof(std::uint64_t) + sizeof(TourBundle) + 2 * sizeof(Fingerprint);
  return static_cast<std::uint64_t>(sampler_->bytes_to_draw(draws_in_quantum_)) + draws_in_quantum_ * kBytesOfDraw;
}

std::string SampleSource::save() const {
  std::string bytes;
  bytes.reserve(8 + sizeof(Fingerprint) * seen_.size());
  append_word(bytes, finished_);
  for (const auto [low, high] : seen_) {
    append_word(bytes, low);
    append_word(bytes, high);
  }
  return bytes;
}

void SampleSource::load(std::string_view bytes) {
  begun_ = finished_ = take_word(bytes);
  seen_.clear();
  while (!bytes.empty()) seen_.insert({take_word(bytes), take_word(bytes)});
}

}  // namespace ktour
