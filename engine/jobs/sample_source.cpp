#include "jobs/sample_source.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <utility>

#include "jobs/search_source.hpp"
#include "run/listing.hpp"

namespace ktour {
namespace {

constexpr double kSquaresInTurn = 1 << 19;     // over all its attempts: some 20 ms
constexpr double kBytesPerDistinctTour = 112;  // in the set, and on its way into a checkpoint
constexpr double kMostMisjudged = 32;          // how far Sampler::rough_tours may be too high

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

  // A rare tour may take long, so a turn can be stopped. It is then as if it had not begun.
  void run() override {
    const RunSpec& job = source.job_;
    std::vector<std::uint64_t> indexes(size);
    for (std::uint64_t i = 0; i < size; ++i) indexes[i] = (first + i) * std::max(1, job.slices) + source.slice_ - 1;
    try {
      for (Tour& tour : sampler.draw(job.seed, indexes, source.control_)) {
        if (source.distinct_) fingerprints.push_back(fingerprint_of(canonical_form(job.problem, tour)));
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

SampleSource::SampleSource(const RunSpec& job, int slice, std::uint64_t quota, const Control& control)
    : job_(job), slice_(slice), quota_(quota), control_(control), distinct_(job.options.contains(kDistinctOption)) {}

const Sampler& SampleSource::prepare() {
  const Sampler& sampler =
      sampler_.emplace(job_.problem, control_, Sampler::Options{job_.options.contains(kAnyStartOption)});
  if (distinct_ && !sampler.why_no_tour()) prepare_for_distinct(sampler);
  return sampler;
}

// Drawing can never tell that the last tour has been seen, so where that may happen the search counts them.
void SampleSource::prepare_for_distinct(const Sampler& sampler) {
  const auto require_room_for = [&](double tours) {
    const double bytes = sampler.bytes() + std::min(tours, static_cast<double>(quota_)) * kBytesPerDistinctTour;
    if (bytes <= static_cast<double>(control_.memory)) return;
    throw ResourceError(fmt::format(
        "--distinct remembers every tour, which needs {} here, and --memory allows {}. Give a lower --limit, leave out "
        "--distinct, or use `ktour enumerate --seed S`, whose tours are distinct and varied, but not uniform",
        in_bytes(bytes), in_bytes(static_cast<double>(control_.memory))));
  };
  require_room_for(sampler.rough_tours());
  if (sampler.rough_tours() / kMostMisjudged > static_cast<double>(quota_)) return;
  const RunSpec counting{"count", job_.problem};
  const Control quiet{control_.stop, {}, control_.memory};
  SearchSource search(counting, quiet);
  run_to_stream(counting, kNoLimit, search, {}, quiet);
  all_tours_ = search.tours_counted();
  require_room_for(static_cast<double>(search.tours_counted()));
}

std::unique_ptr<Quantum> SampleSource::begin_quantum() {
  if (!sampler_ || exhausted() || (!distinct_ && begun_ >= quota_)) return nullptr;
  const auto usual =
      static_cast<std::uint64_t>(kSquaresInTurn / sampler_->attempts_per_tour() / job_.problem.length()) + 1;
  const std::uint64_t size = distinct_ ? usual : std::min(usual, quota_ - begun_);
  return std::make_unique<Draws>(*this, *sampler_, std::exchange(begun_, begun_ + size), size);
}

void SampleSource::finish_quantum(Quantum& turn) {
  auto& draws = static_cast<Draws&>(turn);
  if (draws.first != finished_) return draws.bundles.clear();  // an earlier turn was stopped
  finished_ += draws.size;
  if (!distinct_) return;
  std::vector<TourBundle> unseen;
  for (std::size_t i = 0; i < draws.size; ++i) {
    if (seen_.insert(draws.fingerprints[i]).second) unseen.push_back(std::move(draws.bundles[i]));
  }
  draws.bundles = std::move(unseen);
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
