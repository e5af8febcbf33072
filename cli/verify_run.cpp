// The run folder says which shards there should be; the verifier, which knows nothing of runs, judges their tours.
// Shards are checked in parallel. A damaged one is named, and the rest are checked all the same.
#include "cli/verify_run.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include "cli/console.hpp"
#include "cli/verdict.hpp"
#include "jobs/jobs.hpp"

namespace ktour::cli {
namespace {

// The run's own problem, with whatever more the options ask for.
Problem problem_to_check(const RunSpec& job, Options options) {
  Problem problem = job.problem;
  if (options.board || options.map) {
    const Problem given = problem_from({.board = options.board, .map = options.map});
    if (given.board != problem.board) {
      throw InputError(fmt::format("the run's board is {}, not the {} that --{} gives; leave that out",
                                   describe(problem.board), describe(given.board), options.map ? "map" : "board"));
    }
    for (const auto& [step, square] : given.pins) problem.pin(step, square);
  }
  options.closed = options.closed || problem.closed;
  options.undirected = options.undirected || problem.undirected;
  options.classes = options.classes || problem.classes;
  options.strict_warnsdorff = options.strict_warnsdorff || problem.strict_warnsdorff;
  return problem_on(problem, options);
}

// Sums a shard's bytes on their way to the reader, so that a sound shard is read only once.
class ShardSum {
 public:
  explicit ShardSum(const RunSpec& job) : header_size_(shard_header(job, 0).size()) {}

  ByteSource watching(ByteSource source) {
    return [this, source = std::move(source)](char* into, std::size_t room) {
      const std::string_view bytes(into, source(into, room)), head = bytes.substr(0, header_size_ - header_.size());
      header_ += head;
      body_.add(bytes.substr(head.size()));
      return bytes.size();
    };
  }

  std::uint64_t value() const { return shard_checksum(header_, body_.value()); }

 private:
  std::size_t header_size_;
  std::string header_;
  RunningChecksum body_;
};

class RunCheck {
 public:
  RunCheck(const Options& options, const Control& control)
      : options_(options),
        control_(control),
        run_(inspect_run(options.operand)),
        job_(run_.manifest.job),
        repeats_allowed_(options.allow_repeats ||
                         (job_.command == "sample" && !job_.options.contains(kDistinctOption))),
        audit_(problem_to_check(job_, options), repeat_check(options, repeats_allowed_), control),
        verdict_(options, audit_.verifier(), [this](std::uint64_t tour) { return whereabouts(tour); }) {}

  Exit run() {
    for (const SliceView& slice : run_.slices) gather_shards(slice);
    if (auto stray = check_strays(run_)) damage_.push_back(std::move(*stray));
    if (options_.each) {
      for (Entry& entry : entries_) check_shard(entry);
    } else {
      tbb::parallel_for(
          std::size_t{0}, entries_.size(), [&](std::size_t i) { check_shard(entries_[i]); }, tbb::simple_partitioner());
    }
    for (Entry& entry : entries_) {
      if (entry.damage) damage_.push_back(std::move(*entry.damage));
    }
    return verdict_.finish(
        {.tally = audit_.finish(), .repeats_allowed = repeats_allowed_, .account = account(), .damage = damage_});
  }

 private:
  struct Entry {
    Shard shard;
    std::uint64_t tours_before = 0;
    std::optional<std::string> damage;
  };

  void gather_shards(const SliceView& slice) {
    try {
      if (!slice.damage.empty()) throw ResourceError(slice.damage);
      if (!slice.checkpoint) {
        const bool was_complete = path_exists(slice.paths.success()) || path_exists(run_.paths.success());
        if (was_complete) throw_damaged(slice.paths.folder, "it was complete, but its files are missing");
        return;
      }
      read_work(slice.paths.checkpoint(), [](const auto& /*read*/, std::uint64_t /*size*/) {});
      const std::uint64_t before = sealed_tours_;
      for (const Shard& shard : shards_of(run_, slice)) {
        if (options_.shards_moved && !path_exists(shard.file))
          ++moved_;
        else
          entries_.push_back({shard, sealed_tours_});
        sealed_tours_ += shard.seal.tours;
      }
      if (slice.state == RunState::complete && job_.writes_tours() &&
          sealed_tours_ - before != slice.checkpoint->tours) {
        throw_damaged(slice.paths.folder, "its shards do not hold all the tours that its checkpoint counts");
      }
    } catch (const ResourceError& error) {
      damage_.emplace_back(error.what());
    }
  }

  void check_shard(Entry& entry) {
    const Shard& shard = entry.shard;
    entry.damage = check_length(shard);
    if (entry.damage) return;
    ShardSum sum(job_);
    try {
      if (const std::uint64_t tours = check_tours(entry, sum.watching(file_source(shard.file, control_)));
          tours != shard.seal.tours) {
        throw InputError(
            fmt::format("it holds {}, but was sealed with {}", counted(tours, "tour"), with_commas(shard.seal.tours)));
      }
    } catch (const InputError& error) {
      entry.damage = fmt::format("{}: {}. Run that work again in an empty folder", shard.file.string(), error.what());
    }
    if (sum.value() == shard.seal.checksum) return;
    if (auto changed = check_contents(job_, shard, control_)) entry.damage = std::move(changed);
  }

  std::uint64_t check_tours(const Entry& entry, ByteSource source) {
    constexpr std::uint64_t kToursBetweenReports = 1 << 14;
    TourReader reader(std::move(source), {job_.problem.board, parse_input_format(name_of(job_.format))}, control_);
    Audit::Clerk& clerk = audit_.clerk();
    std::uint64_t count = 0;
    for (ReadTour tour; reader.next(tour);) {
      if (++count > entry.shard.seal.tours) continue;
      const auto finding = clerk.add(tour, entry.tours_before + count);
      if (options_.each) verdict_.print_one(tour, entry.tours_before + count, finding);
      if (count % kToursBetweenReports == 0) report(kToursBetweenReports);
    }
    report(count % kToursBetweenReports);
    return count;
  }

  void report(std::uint64_t more) {
    control_.throw_if_stopped();
    const std::uint64_t done = checked_ += more;
    if (const std::unique_lock lock(reporting_, std::try_to_lock); lock && done > 0) {
      control_.report({static_cast<double>(done) / static_cast<double>(sealed_tours_), done, "checking"});
    }
  }

  Whereabouts whereabouts(std::uint64_t tour) const {
    const Entry& entry = *std::prev(std::ranges::lower_bound(entries_, tour, {}, &Entry::tours_before));
    return {entry.shard.file.lexically_relative(run_.paths.folder).string(),
            job_.format == Format::npy ? "row" : "line"};
  }

  std::string account() const {
    std::string text = fmt::format("read as a {} run of {}", name_of(run_.state()), job_.command);
    if (job_.slices > 0) {
      const auto complete = std::ranges::count(run_.slices, RunState::complete, &SliceView::state);
      text += fmt::format(", {} of {} complete", complete, counted(job_.slices, "slice"));
    }
    if (!job_.writes_tours()) return text + ", which keeps no tours to check";
    text += fmt::format(", in {}", counted(entries_.size(), "shard"));
    if (moved_ > 0) text += fmt::format(" and {} that are elsewhere", with_commas(moved_));
    if (damage_.empty()) text += "; lengths, checksums and counts agree";
    if (const mpz_class unsealed = run_.tours() - sealed_tours_; unsealed > 0 && damage_.empty()) {
      text += fmt::format("; {} more are in no shard yet", with_commas(unsealed.get_str()));
    }
    return text;
  }

  const Options& options_;
  const Control& control_;
  const RunView run_;
  const RunSpec& job_;
  const bool repeats_allowed_;
  Audit audit_;
  Verdict verdict_;
  std::vector<Entry> entries_;
  std::vector<std::string> damage_;
  std::uint64_t sealed_tours_ = 0, moved_ = 0;
  std::atomic<std::uint64_t> checked_ = 0;
  std::mutex reporting_;
};

}  // namespace

Exit verify_run(const Options& options, const Control& control) {
  if (options.input_format) throw InputError("a run's folder says what its format is; leave out --input-format");
  return RunCheck(options, control).run();
}

}  // namespace ktour::cli
