#include "jobs/stored_run.hpp"

namespace ktour {
namespace {

void require_folder_if_needed(const Storage& storage) {
  const char* const option = storage.slice                ? "slice"
                             : storage.shard_size         ? "shard-size"
                             : storage.checkpoint_seconds ? "checkpoint-every"
                                                          : nullptr;
  if (option != nullptr && !storage.folder) throw InputError(fmt::format("‹{}› needs a folder: add ‹out DIR›", option));
}

}  // namespace

RunSpec spec_for(std::string command, const Problem& problem, std::uint64_t seed, const Storage& storage) {
  require_folder_if_needed(storage);
  if (storage.slice && !storage.slice->of) {
    throw InputError(fmt::format("‹slice {0}›: say of how many, such as ‹slice {0}/100›", storage.slice->number));
  }
  require_searchable(problem.board);
  RunSpec spec{std::move(command), problem, seed};
  spec.shard_size = storage.shard_size.value_or(spec.shard_size);
  spec.slices = storage.slice ? *storage.slice->of : 0;
  return spec;
}

Method method_of(const RunSpec& spec) {
  const auto option = spec.options.find(kMethodOption);
  return option == spec.options.end() ? Method::search : parse_method(option->second);
}

bool is_ruled_out_at_once(const Problem& problem, const Storage& storage, const Control& control) {
  require_folder_if_needed(storage);
  if (is_searchable(problem.board) || storage.folder || !find_obstacle(problem)) return false;
  say_why_no_tour(problem, control);
  return true;
}

bool is_proved_to_have_no_tour(const Problem& problem, const Control& control) {
  constexpr search::Effort kAboutASecond = 100'000'000;
  if (find_obstacle(problem)) return true;
  if (problem.weights || !problem.where.empty()) return is_proved_to_have_no_tour(without_scores(problem), control);
  if (!honours(abilities::kUnscored, problem)) return false;
  const MethodOracle oracle(control);
  const Problem sequences = search::subproblem(problem, {});
  if (const search::Advice quick = oracle.guess(sequences, 0); quick.barren || !quick.tour.empty()) return quick.barren;
  try {
    return oracle.bytes_needed(problem) <= room_under(control) && oracle.decide(sequences, 0, kAboutASecond).barren;
  } catch (const Stopped&) {
    return false;  // the job meets the stop too, and says how to go on
  }
}

void say_why_no_tour(const Problem& problem, const Control& control) {
  control.say(Level::note, "there is no such tour: {}", find_obstacle(problem).value_or("every possibility was tried"));
}

void require_same_job(const RunSpec& spec, const Storage& storage) {
  if (const auto& folder = storage.folder; folder && holds_run(*folder))
    require_same_job(read_manifest(*folder), spec, *folder);
}

std::unique_ptr<RunFolder> open_folder(const RunSpec& spec, const Storage& storage, std::uint64_t limit,
                                       std::function<RunFolder::SavedPlan()> make_plan) {
  if (!storage.folder) return nullptr;
  return std::make_unique<RunFolder>(RunFolder::Request{*storage.folder, spec, slice_of(storage).number, limit,
                                                        storage.checkpoint_seconds.value_or(kUsualCheckpointSeconds),
                                                        std::move(make_plan)});
}

OpenSearch open_search(const RunSpec& spec, const Storage& storage, std::uint64_t limit, const Control& control) {
  OpenSearch search{open_folder(spec, storage, limit, SearchSource::plan_maker(spec, control))};
  search.source =
      search.run ? std::make_unique<SearchSource>(*search.run, control) : std::make_unique<SearchSource>(spec, control);
  const Plan& plan = search.source->plan();
  control.say(Level::detail, "the tree is split at depth {} into {}, each standing for {}", plan.depth,
              counted(plan.size, "subtree"), counted(plan.symmetries.size(), "image"));
  return search;
}

std::string describe(const Problem& problem, const Storage& storage) {
  if (!storage.slice) return describe(problem);
  return fmt::format("slice {} of {} of {}", storage.slice->number, *storage.slice->of, describe(problem));
}

}  // namespace ktour
