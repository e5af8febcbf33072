// The run's folder says which shards there should be, and the verifier, which knows nothing of runs, judges their
// tours. Shards are checked in parallel. A damaged one is named, and the rest are still checked. An error in reading
// proves nothing about the run, so it ends the check instead.
#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <span>

#include "jobs/runs.hpp"
#include "jobs/sample_source.hpp"
#include "jobs/verify_session.hpp"
#include "run/run.hpp"

namespace ktour {
namespace {

// A piece or a wrap that is not given is the run's.
void require_board_of_run(const Board& own, const Board& given) {
  const Board meant = given.is_graph() ? given
                                       : Board(given.rows(), given.cols(), given.holes(),
                                               given.piece() == Piece() ? own.piece() : given.piece(),
                                               given.wrap() == Wrap::none ? own.wrap() : given.wrap());
  if (meant == own) return;
  throw InputError(fmt::format("the run's board is {}, not {}; {}", describe(own),
                               given.is_graph() ? "this graph" : describe(given),
                               given.is_plain() ? "give the run's own ‹board› or ‹map›"
                                                : fmt::format("leave out {}", option_beyond_plain(given))));
}

// The run's own problem, with whatever more the request asks for.
Problem problem_to_check(const Problem& own, const VerifyRequest& request) {
  Problem problem = own;
  if (const auto& given = request.board) {
    require_board_of_run(own.board, given->board);
    for (const auto& [step, square] : given->pins) problem.pin(step, square);
    for (const auto& [a, b] : given->required) problem.require(a, b);
  }
  if (request.constrain) problem = request.constrain(problem);
  if (problem.board != own.board)
    throw InputError(fmt::format("the run's board is {}; leave out ‹piece› and ‹wrap›", describe(own.board)));
  if (own.symmetry && problem.symmetry != own.symmetry)
    throw InputError(
        fmt::format("the run's tours are checked for {} symmetry; leave out ‹symmetry›", name_of(*own.symmetry)));
  return problem;
}

// The run's folder, if this is the folder of one of its slices.
std::optional<fs::path> run_around(const fs::path& folder) {
  const fs::path parent = (folder / "..").lexically_normal();
  const bool is_slice = !path_exists(RunPaths{folder}.manifest()) && path_exists(RunPaths{parent}.manifest());
  return is_slice ? std::optional(parent) : std::nullopt;
}

void require_only_checksums(const Problem& own, const VerifyRequest& request) {
  const char* const other = request.on_each                         ? "‹each›"
                            : request.on_properties                 ? "‹properties›"
                            : problem_to_check(own, request) == own ? nullptr
                                                                    : "the options of the problem";
  if (other != nullptr) throw InputError(fmt::format("‹checksums› reads no tour, so it cannot be used with {}", other));
}

// Sums a shard's bytes on their way to the reader, so that a sound shard is read only once.
class SummedShard {
 public:
  SummedShard(const RunSpec& spec, const Shard& shard)
      : file_(shard.file, File::Mode::read), header_size_(shard_header(spec, 0).size()) {}

  std::size_t operator()(char* into, std::size_t room) {
    const std::string_view bytes(into, file_.read_at(length(), {into, room}));
    const std::string_view head = bytes.substr(0, header_size_ - header_.size());
    header_ += head;
    body_.add(bytes.substr(head.size()));
    return bytes.size();
  }

  std::uint64_t length() const { return header_.size() + body_.length(); }
  std::uint64_t checksum() const { return shard_checksum(header_, body_.value()); }

 private:
  File file_;
  std::size_t header_size_;
  std::string header_;
  RunningChecksum body_;
};

class RunCheck {
 public:
  RunCheck(RunView run, const VerifyRequest& request, const Control& control)
      : request_(request),
        control_(control),
        run_(std::move(run)),
        spec_(run_.manifest.spec),
        slices_(request.slice ? std::span(&chosen_slice(run_, request.slice->number, request.slice->of), 1)
                              : std::span(run_.slices)),
        session_(
            request, request.allow_repeats || (spec_.command == "sample" && !spec_.options.contains(kDistinctOption)),
            [this](std::uint64_t tour) { return origin_of(tour); }, control),
        audit_(session_.begin_audit(problem_to_check(spec_.problem, request), /*can_read_again=*/true)) {}

  VerifyResult run() {
    for (const SliceView& slice : slices_) gather_shards(slice);
    if (auto stray = request_.slice ? check_strays(run_, slices_.front()) : check_strays(run_))
      damage_.push_back(std::move(*stray));
    if (!request_.only_checksums) fit_to_disk();
    do check_shards();
    while (audit_.needs_another_pass(control_));
    for (ListedShard& listed : shards_) {
      if (listed.damage) damage_.push_back(std::move(*listed.damage));
    }
    VerifyResult result = session_.finish();
    result.is_complete = state() == RunState::complete;
    result.shards = shards_.size();
    result.unchecked = unchecked();
    result.reading = account();
    result.damage = std::move(damage_);
    return result;
  }

 private:
  struct ListedShard {
    Shard shard;
    std::uint64_t tours_before = 0;
    std::optional<std::string> damage;
  };

  void gather_shards(const SliceView& slice) {
    if (!slice.damage.empty()) return damage_.push_back(slice.damage);
    if (slice.skipped_work) {
      return damage_.push_back(
          fmt::format("{}: {}; `ktour resume` counts it again", shell_word(slice.paths.folder.native()), kSkippedWork));
    }
    try {
      if (!slice.checkpoint) {
        const bool was_complete = path_exists(slice.paths.success()) || path_exists(run_.paths.success());
        if (was_complete) throw_damaged(slice.paths.folder, "it was complete, but its files are missing");
        return;
      }
      read_work(slice.paths.checkpoint(), [](const auto& /*read*/, std::uint64_t /*size*/) {});
      const std::uint64_t before = sealed_tours_;
      for (const Shard& shard : shards_of(run_, slice)) {
        if (request_.shards_moved && !path_exists(shard.file))
          ++moved_;
        else
          shards_.push_back({shard, sealed_tours_});
        sealed_tours_ += shard.seal.tours;
      }
      if (slice.state == RunState::complete && spec_.writes_tours() &&
          sealed_tours_ - before != slice.checkpoint->tours) {
        throw_damaged(slice.paths.folder, "its shards do not hold all the tours that its checkpoint counts");
      }
    } catch (const Damaged& error) {
      damage_.push_back(marked_text(error));
    }
  }

  // Half of the free space is left to others. If that is unknown, the file itself will show what is wrong.
  void fit_to_disk() {
    std::error_code unknown;
    const fs::path folder = ChunkStore::folder();
    std::uint64_t tours = 0;
    for (const ListedShard& listed : shards_) tours += listed.shard.seal.tours;
    if (const std::size_t rounds = audit_.fit_to_disk(tours, fs::space(folder, unknown).available / 2); rounds > 1) {
      control_.say(Level::note,
                   "the search for repeats will read the run {} times; more ‹memory›, or more room in TMPDIR ({}), "
                   "would spare that",
                   rounds, shell_word(folder.string()));
    }
  }

  void check_shards() {
    checked_ = 0;
    if (session_.is_watched()) {
      for (ListedShard& listed : shards_) check_shard(listed);
    } else {
      tbb::parallel_for(
          std::size_t{0}, shards_.size(), [&](std::size_t i) { check_shard(shards_[i]); }, tbb::simple_partitioner());
    }
  }

  void check_shard(ListedShard& listed) {
    const Shard& shard = listed.shard;
    if (has_enough_ || (listed.damage = check_length(shard))) return;
    if (request_.only_checksums) {
      listed.damage = check_contents(spec_, shard, control_);
      return report(shard.seal.tours);
    }
    SummedShard bytes(spec_, shard);
    std::string fault;
    try {
      if (const std::uint64_t tours = check_tours(listed, std::ref(bytes)); tours != shard.seal.tours)
        fault =
            fmt::format("it holds {}, but was sealed with {}", counted(tours, "tour"), with_commas(shard.seal.tours));
    } catch (const InputError& error) {
      fault = marked_text(error);
    }
    if (has_enough_) return;
    for (std::string rest(kPageBytes, '\0'); bytes(rest.data(), rest.size()) > 0;) control_.throw_if_stopped();
    const std::string name = shell_word(shard.file.string());
    if (bytes.checksum() != shard.seal.checksum) {
      listed.damage = check_contents(spec_, shard, control_);
      if (!listed.damage) throw ResourceError(name + " gave other bytes when it was read again; check it once more");
    } else if (!fault.empty()) {
      listed.damage =
          fmt::format("{} is just as it was sealed, so keep it, but it does not read back: {}", name, fault);
    }
  }

  std::uint64_t check_tours(const ListedShard& listed, ByteSource source) {
    constexpr std::uint64_t kToursBetweenReports = 1 << 12;
    TourReader reader(std::move(source), {spec_.problem.board, parse_input_format(name_of(spec_.format))}, control_);
    Audit::ThreadAccumulator& accumulator = audit_.accumulator();
    const std::uint64_t sealed = listed.shard.seal.tours;
    std::uint64_t count = 0, reported = 0;
    for (ReadTour tour; !has_enough_ && reader.next(tour);) {
      if (++count > sealed) continue;
      const std::uint64_t number = listed.tours_before + count;
      const auto finding = accumulator.add(tour, number);
      if (session_.is_watched()) {
        has_enough_ = !session_.show(audit_, tour, number, finding);
      } else {
        count += accumulator.add_in_bulk(reader, number, listed.tours_before + sealed);
      }
      if (count - reported >= kToursBetweenReports) report(count - std::exchange(reported, count));
    }
    report(std::min(count, sealed) - reported);
    return count;
  }

  void report(std::uint64_t more) {
    control_.throw_if_stopped();
    const std::uint64_t done = checked_ += more;
    if (const std::unique_lock lock(reporting_, std::try_to_lock); lock && done > 0) {
      control_.report({static_cast<double>(done) / static_cast<double>(sealed_tours_), done, "checking"});
    }
  }

  VerifySession::TourOrigin origin_of(std::uint64_t tour) const {
    const ListedShard& listed = *std::prev(std::ranges::lower_bound(shards_, tour, {}, &ListedShard::tours_before));
    return {listed.shard.file.lexically_relative(run_.paths.folder).string(),
            spec_.format == Format::npy || spec_.format == Format::raw ? "row" : "line"};
  }

  RunState state() const { return request_.slice ? slices_.front().state : run_.state(); }

  std::string unchecked() const {
    const bool has_others = request_.slice && spec_.slices > 1;
    if (request_.only_checksums)
      return fmt::format("whether the tours are legal and distinct{}", has_others ? ", and the other slices" : "");
    return has_others ? "the other slices, and repeats between slices" : "";
  }

  std::string account() const {
    std::string text =
        fmt::format("read as a {} {} of {}", name_of(state()), request_.slice ? "slice" : "run", spec_.command);
    if (request_.slice) {
      text += fmt::format(", number {} of {}", slices_.front().number, spec_.slices);
    } else if (spec_.slices > 0) {
      const auto complete = std::ranges::count(run_.slices, RunState::complete, &SliceView::state);
      text += fmt::format(", {} of {} complete", complete, counted(spec_.slices, "slice"));
    }
    if (!spec_.writes_tours()) return text + ", which keeps no tours to check";
    text += fmt::format(", in {}", counted(shards_.size(), "shard"));
    if (moved_ > 0) text += fmt::format(" and {} that are elsewhere", with_commas(moved_));
    if (damage_.empty())
      text += request_.only_checksums ? "; lengths and checksums agree" : "; lengths, checksums and counts agree";
    mpz_class tours;
    for (const SliceView& slice : slices_) tours += slice.checkpoint ? slice.checkpoint->tours : 0;
    if (const mpz_class unsealed = tours - sealed_tours_; unsealed > 0 && damage_.empty()) {
      text += fmt::format("; {} more are in no shard yet", with_commas(unsealed.get_str()));
    }
    return text;
  }

  const VerifyRequest& request_;
  const Control& control_;
  const RunView run_;
  const RunSpec& spec_;
  std::span<const SliceView> slices_;  // those to check
  VerifySession session_;
  Audit& audit_;
  std::vector<ListedShard> shards_;
  std::vector<std::string> damage_;
  std::uint64_t sealed_tours_ = 0, moved_ = 0;
  bool has_enough_ = false;  // the request's callback has ended the check
  std::atomic<std::uint64_t> checked_ = 0;
  std::mutex reporting_;
};

}  // namespace

VerifyResult verify_run(const fs::path& folder, const VerifyRequest& request, const Control& control) {
  if (request.format != InputFormat::automatic)
    throw InputError("a run's folder says what its format is; leave out ‹input-format›");
  const std::optional<fs::path> parent = run_around(folder);
  RunView run = audit_run(parent.value_or(folder));
  if (request.only_checksums) require_only_checksums(run.manifest.spec.problem, request);
  if (!parent) return RunCheck(std::move(run), request, control).run();

  const fs::path name = fs::canonical(folder).filename();
  const auto own =
      std::ranges::find(run.slices, name, [](const SliceView& slice) { return slice.paths.folder.filename(); });
  if (own == run.slices.end() || (request.slice && request.slice->number != own->number)) {
    throw InputError(fmt::format("{} is not {} of the run in {}", shell_word(folder.native()),
                                 own == run.slices.end() ? "a slice" : "that ‹slice›", shell_word(parent->native())));
  }
  VerifyRequest of_slice = request;
  if (!request.slice) of_slice.slice = {own->number};
  return RunCheck(std::move(run), of_slice, control).run();
}

}  // namespace ktour
