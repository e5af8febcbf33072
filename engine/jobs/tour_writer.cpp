#include "jobs/tour_writer.hpp"

#include "jobs/dropping_source.hpp"

namespace ktour {
namespace {

void require_folder_for_npy(const TourOutput& output) {
  if (output.format == Format::npy && !output.storage.folder) {
    throw InputError("‹format npy› needs a folder: add ‹out DIR›, or use ‹format raw›");
  }
}

}  // namespace

RunSpec spec_for(std::string command, const Problem& problem, std::uint64_t seed, const TourOutput& output) {
  RunSpec spec = spec_for(std::move(command), problem, seed, output.storage);
  require_format_for(problem.board, output.format);
  require_folder_for_npy(output);
  spec.format = output.format;
  spec.zstd = output.zstd;
  if (output.skip > 0) spec.options[kSkipOption] = output.skip.get_str();
  return spec;
}

bool is_ruled_out_at_once(const Problem& problem, const TourOutput& output, const Control& control) {
  require_folder_for_npy(output);
  return is_ruled_out_at_once(problem, output.storage, control);
}

double bytes_per_tour(const Board& board, Format format) {
  return static_cast<double>(Encoder(board, format).bytes_per_tour());
}

std::uint64_t quota_of(const TourOutput& output) {
  const Slice slice = slice_of(output.storage);
  return output.limit ? quota_of(*output.limit, slice.number, slice.of) : kNoLimit;
}

mpz_class tours_to_drop(const TourOutput& output) {
  const Slice slice = slice_of(output.storage);
  return output.skip / slice.of + quota_of(mpz_class(output.skip % slice.of).get_ui(), slice.number, slice.of);
}

JobForecast forecast_dropping(const TourOutput& output,
                              const std::function<JobForecast(const TourOutput&)>& forecast_of) {
  if (output.skip == 0) return forecast_of(output);
  TourOutput longer = output;
  longer.skip = 0;
  const mpz_class limit = output.skip + output.limit.value_or(0);
  longer.limit = output.limit && limit < kNoLimit ? std::optional(limit.get_ui()) : std::nullopt;
  JobForecast forecast = forecast_of(longer);
  if (const double all = forecast.tours.value_or(0); all > 0) {
    const mpz_class kept = std::max<mpz_class>(0, mpz_class(all) - tours_to_drop(output));
    forecast.tours = output.limit ? std::min(kept.get_d(), static_cast<double>(quota_of(output))) : kept.get_d();
    if (forecast.bytes) *forecast.bytes *= *forecast.tours / all;
  }
  return forecast;
}

void say_why_none_is_left(const Problem& problem, const TourOutput& output, const Control& control) {
  if (output.skip == 0 || find_obstacle(problem)) return say_why_no_tour(problem, control);
  control.say(Level::warning, "no tour is left after ‹skip {}›", output.skip.get_str());
}

void allow_for_disk(JobForecast& forecast, const Storage& storage) {
  constexpr double kDiskBytesPerSecond = 1e9;  // a local solid-state disk
  if (storage.folder) forecast.add_seconds(forecast.bytes.value_or(0) / kDiskBytesPerSecond);
}

void TourWriter::announce_bytes(std::optional<double> available) const {
  constexpr double kZstdShrinks = 8;  // about so for listed tours; samples shrink less
  if (!available && quota() == kNoLimit) return;
  const bool runs_out = available && (quota() == kNoLimit || *available < static_cast<double>(quota()));
  const double tours = runs_out ? *available : static_cast<double>(quota());
  const double bytes = std::max(0.0, tours - (run != nullptr ? run->checkpoint().tours.get_d() : 0)) *
                       bytes_per_tour(spec.problem.board, spec.format);
  control.say(Level::note, "writing {}{}{} as {} to {}", runs_out ? "about " : "", in_bytes(bytes),
              spec.zstd ? " (before zstd)" : "", name_of(spec.format),
              run != nullptr ? shell_word(output.storage.folder->native()) : "stdout");
  const std::optional<double> room = run != nullptr ? free_bytes_in(run->paths().folder) : output.free_bytes;
  if (room && bytes / (spec.zstd ? kZstdShrinks : 1) > *room) {
    control.say(Level::warning,
                "warning: that will not fit: {} are free there. Give a lower ‹limit›, or use ‹format npy› or ‹zstd›",
                in_bytes(*room));
  }
}

std::uint64_t TourWriter::drop_and_write(TourSource& source, std::string_view advice) const {
  constexpr int kSlowToDrop = 50'000'000;
  const mpz_class tours = tours_to_drop(output);
  if (tours >= kSlowToDrop && has_work() && (run == nullptr || run->checkpoint().tours == 0)) {
    control.say(Level::warning, "‹skip› must list {} tours here to drop them, which is slow{}",
                with_commas(tours.get_str()), advice);
  }
  DroppingSource rest(source, tours);
  return write(rest);
}

std::uint64_t TourWriter::write(TourSource& source) const {
  const Stopwatch stopwatch;
  std::uint64_t tours = 0;
  std::string where;
  if (run == nullptr) {
    tours = run_to_stream(spec, quota(), source, output.write, control);
  } else {
    const Checkpoint& checkpoint = run->checkpoint();
    if (run->resumed() && has_work()) {
      control.say(Level::note, "carrying on after {}", counted(checkpoint.tours.get_ui(), "tour"));
    }
    run_to_folder(*run, source, control);
    tours = checkpoint.tours.get_ui();
    where = fmt::format(" in {} in {}", counted(checkpoint.shards.sealed, "shard"),
                        shell_word(run->paths().folder.native()));
  }
  control.say(Level::note, "{}{}, {}: {}; {}", counted(tours, "tour"), where, in_time(stopwatch.seconds()),
              describe(spec.problem, output.storage), describe_convention(spec.problem));
  return tours;
}

}  // namespace ktour
