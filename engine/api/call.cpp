#include "api/call.hpp"

#include "format/format.hpp"
#include "import/values.hpp"
#include "jobs/deadline.hpp"

namespace ktour::api {
namespace {

std::optional<MoveOrder> move_order_of(const Settings& settings) {
  return settings.move_order.empty() ? std::nullopt : std::optional(parse_move_order(settings.move_order));
}

}  // namespace

std::string field_name(const Error::Option& option) {
  std::string name = option.name;
  std::ranges::replace(name, '-', '_');
  return fmt::format("`{}{}{}`", name, option.value.empty() ? "" : " = ", option.value);
}

std::string with_fields(const std::string& marked) {
  Error message(marked);
  message.respell(field_name);
  return message.what();
}

void run_under(const Settings& settings, const std::function<void(const Control&)>& work) {
  spelling_fields([&] {
    if (settings.threads < 0) throw InputError("‹threads› must be 0, for all CPUs, or more");
    if (!(settings.time_limit >= 0)) throw InputError("‹time-limit› must be 0, for none, or more");
    if (settings.depth.value_or(0) < 0) throw InputError("‹depth› must be 0 or more");
    Control control{
        settings.cancel, {}, settings.memory > 0 ? settings.memory : default_memory_cap(), resident_bytes()};
    if (settings.progress) {
      control.on_progress = [&](const Progress& progress) {
        if (progress.share) settings.progress(*progress.share);
      };
    }
    std::optional<Deadline> deadline;
    if (settings.time_limit > 0) control.stop = deadline.emplace(settings.time_limit, settings.cancel).flag();
    const auto threads = settings.threads > 0 ? std::optional(std::min(settings.threads, kMostThreads)) : std::nullopt;
    run_within_limits(threads, control, [&] { work(control); });
  });
}

void refuse_for(std::string_view call, GivenOptions options) {
  for (const auto& [is_given, name] : options) {
    if (is_given) throw InputError(fmt::format("‹{}› is not an option of {}", name, call));
  }
}

void refuse_settings_but(std::string_view call, const Settings& settings,
                         std::initializer_list<std::string_view> taken) {
  for (const auto& [is_given, name] : {std::pair{settings.method != Method::automatic, "method"},
                                       {settings.depth.has_value(), "depth"},
                                       {!settings.move_order.empty(), "move-order"},
                                       {settings.cross_check, "cross-check"},
                                       {!settings.skip.empty(), "skip"},
                                       {settings.batch_size != 0, "batch-size"}}) {
    refuse_for(call, {{is_given && std::ranges::count(taken, name) == 0, name}});
  }
}

Settings cancelled_by(const std::atomic<bool>* cancel, Settings settings) {
  if (cancel != nullptr) settings.cancel = cancel;
  return settings;
}

mpz_class tour_number(std::string_view name, std::string_view text) {
  return mpz_class(blaming(name, text, [&] { return parse_tour_number(text); }));
}

Statistic statistic_named(std::string_view option, std::string_view name) {
  return blaming(option, name, [&] { return parse_statistic(name); });
}

SolveJob solve_job(Problem problem, const Settings& settings) {
  refuse_settings_but("solve", settings, {"method", "move-order"});
  return {std::move(problem), settings.seed, move_order_of(settings), settings.method};
}

EnumerateJob enumerate_job(Problem problem, TourOutput output, const Settings& settings) {
  refuse_settings_but("a listing", settings, {"method", "depth", "move-order", "skip"});
  if (!settings.skip.empty()) output.skip = tour_number("skip", settings.skip);
  return {.problem = std::move(problem),
          .seed = settings.seed,
          .output = std::move(output),
          .method = settings.method,
          .depth = settings.depth,
          .move_order = move_order_of(settings)};
}

SampleJob sample_job(Problem problem, TourOutput output, SampleKind kind, const Settings& settings) {
  refuse_settings_but("a sample", settings, {"skip"});
  if (!settings.skip.empty()) output.skip = tour_number("skip", settings.skip);
  return {.problem = std::move(problem),
          .seed = settings.seed,
          .output = std::move(output),
          .distinct = kind.distinct,
          .any_start = kind.any_start};
}

CountJob count_job(Problem problem, Storage storage, bool by_start, const Settings& settings) {
  refuse_settings_but("a count", settings, {"method", "depth", "cross-check"});
  return {.problem = std::move(problem),
          .seed = settings.seed,
          .storage = std::move(storage),
          .method = settings.method,
          .depth = settings.depth,
          .by_start = by_start,
          .cross_check = settings.cross_check};
}

TourOutput as_arrays(const Board& board, const TourOutput& wanted, std::function<void(TourArray)> take) {
  const std::size_t squares = board.squares(), index_bytes = npy_item_size(board);
  const auto write = [=, take = std::move(take)](const SharedBytes& block) {
    auto* const data =
        reinterpret_cast<std::uint8_t*>(const_cast<char*>(block.bytes.data()));  // the owner may change it
    take({block.bytes.size() / squares / index_bytes, squares, index_bytes, {block.owner, data}});
  };
  return {.limit = wanted.limit, .format = Format::raw, .write = write, .skip = wanted.skip};
}

}  // namespace ktour::api
