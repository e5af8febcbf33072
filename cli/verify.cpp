// `ktour verify`: prints the verdicts, as text or as JSON.
#include "cli/verify.hpp"

#include <fmt/compile.h>

#include <utility>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/json.hpp"

namespace ktour::cli {
namespace {

std::string describe_tour(const TourVerdict& tour) {
  const Board& board = tour.problem->board;
  return fmt::format("{}, on {}, from {} to {}", tour.closed ? "closed" : "open", describe(board),
                     square_name(board, tour.squares.front()), square_name(board, tour.squares.back()));
}

std::string line_for(const TourVerdict& tour) {
  return fmt::format("tour {}{}: {}\n", tour.number, tour.repeats ? "" : ", " + with_flags(tour.place),
                     tour.valid() ? "valid, " + describe_tour(tour) : with_flags(tour.reason));
}

void add_ends(Json& json, const TourVerdict& tour) {
  json["start"] = square_name(tour.problem->board, tour.squares.front());
  json["end"] = square_name(tour.problem->board, tour.squares.back());
  json["closed"] = tour.closed;
}

Json json_for(const TourVerdict& tour) {
  Json json{{"tour", std::to_string(tour.number)}, {"valid", tour.valid()}};
  if (!tour.file.empty() && !tour.valid()) json["file"] = tour.file;
  json["line"] = tour.line;
  if (tour.valid()) {
    add_ends(json, tour);
    return json;
  }
  if (tour.repeats) {
    json["repeats"] = std::to_string(*tour.repeats);
  } else {
    json["step"] = tour.step + 1;
    Json& squares = json["squares"] = Json::array();
    for (const Square square : tour.marked) squares.push_back(square_name(tour.problem->board, square));
  }
  json["reason"] = with_flags(tour.reason);
  return json;
}

Json json_for(const VerifyResult& result) {
  const auto size_of = [](const Problem& on) {
    return on.board.is_graph() ? "graph" : fmt::format("{}x{}", on.board.rows(), on.board.cols());
  };
  Json json{{"valid", result.valid()},
            {"tours", std::to_string(result.tours)},
            {"complete", result.is_complete},
            {"valid_tours", std::to_string(result.valid_tours())},
            {"wrong_tours", std::to_string(result.wrong)},
            {"repeated_tours", std::to_string(result.repeats)},
            {"closed_tours", std::to_string(result.closed)},
            {"board", size_of(result.problems.front())},
            {"reading", with_flags(result.reading)}};
  if (!result.unchecked.empty()) json["unchecked"] = result.unchecked;
  if (result.problems.size() > 1) {
    for (const Problem& problem : result.problems) json["boards"].push_back(size_of(problem));
  }
  if (result.only_tour && result.valid()) add_ends(json, *result.only_tour);
  Json& faults = json["faults"] = Json::array();
  for (const TourVerdict& tour : result.faults) faults.push_back(json_for(tour));
  for (const std::string& damage : result.damage) json["damage"].push_back(with_flags(damage));
  return json;
}

std::string headline(const VerifyResult& result) {
  std::string boards = describe(result.problems.front().board);
  for (std::size_t i = 1; i < result.problems.size(); ++i)
    boards += (i + 1 < result.problems.size() ? ", " : " and ") + describe(result.problems[i].board);
  if (const std::uint64_t valid = result.valid_tours(); valid < result.tours) {
    if (result.tours == 1) return fmt::format("1 tour on {}, which is not valid", boards);
    std::string text = fmt::format("{} of {} on {} {} valid", with_commas(valid), counted(result.tours, "tour"), boards,
                                   valid == 1 ? "is" : "are");
    if (result.wrong > 0) text += fmt::format("; {} wrong", with_commas(result.wrong));
    if (result.repeats > 0)
      text += fmt::format("; {} (--allow-repeats accepts them)", counted(result.repeats, "repeat"));
    return text;
  }
  if (result.only_tour) return "1 valid tour: " + describe_tour(*result.only_tour);
  std::string text = fmt::format("{} on {}", counted(result.tours, "valid tour"), boards);
  if (result.tours == 0) return text;
  const std::string kinds = result.closed == 0              ? "all open"
                            : result.closed == result.tours ? "all closed"
                                                            : with_commas(result.closed) + " of them closed";
  return fmt::format("{}, {}, {}", text, kinds, result.repeats_allowed ? "repeats allowed" : "all distinct");
}

std::string text_for(const VerifyResult& result, const Options& options) {
  std::string text;
  if (!options.each) {
    for (const TourVerdict& tour : result.faults) text += line_for(tour);
    if (const std::uint64_t more = result.wrong + result.repeats - result.faults.size(); more > 0)
      text += fmt::format("and {} more; --each lists all\n", with_commas(more));
  }
  if (!result.damage.empty()) {
    text += options.checksums ? "the run is damaged" : "the run is damaged; in what could be read, " + headline(result);
  } else {
    text += options.checksums ? counted(result.shards, "shard") + " as sealed" : headline(result);
    if (!result.is_complete) text += ", so far: the run is not complete";
  }
  text += '\n';
  for (const Problem& problem : result.problems) {
    if (problem == Problem{problem.board} || options.checksums) continue;
    const std::string_view kind = "open ";
    const std::string words = with_flags(describe(problem));
    text += fmt::format("checked as {}{}\n", words.substr(words.starts_with(kind) ? kind.size() : 0),
                        problem.ignores_direction() ? ": " + describe_convention(problem) : "");
  }
  text += with_flags(result.reading) + "\n";
  return result.unchecked.empty() ? text : fmt::format("{}not checked: {}\n", text, result.unchecked);
}

std::string symmetry_names(const TourProperties& tour, std::string_view between) {
  std::string names;
  for (const Symmetry symmetry : tour.symmetries) names.append(names.empty() ? "" : between).append(name_of(symmetry));
  return names;
}

// The properties of millions of tours may be printed, so both of their forms are written straight as text.
std::string line_for(std::uint64_t number, const TourProperties& tour) {
  fmt::memory_buffer text;
  const fmt::appender out(text);
  fmt::format_to(out, FMT_COMPILE("tour {}: {}; "), number, tour.closed ? "closed" : "open");
  const char* before = "; turns: ";
  if (tour.crossings) text.append(counted(*tour.crossings, "crossing"));
  for (const auto& [angle, count] : tour.turns)
    fmt::format_to(out, FMT_COMPILE("{}{} of {}°"), std::exchange(before, ", "), count, angle);
  fmt::format_to(out, FMT_COMPILE("{}symmetries: {}; {}\n"), tour.crossings ? "; " : "",
                 tour.symmetries.empty() ? "none" : symmetry_names(tour, ", "), tour.magic ? "magic" : "not magic");
  return fmt::to_string(text);
}

std::string json_text_for(std::uint64_t number, const std::optional<TourProperties>& tour) {
  fmt::memory_buffer text;
  const fmt::appender out(text);
  fmt::format_to(out, FMT_COMPILE(R"({{"tour":"{}","closed":)"), number);
  if (!tour) return fmt::to_string(text) + R"(null,"crossings":null,"turns":null,"symmetries":null,"magic":null})";
  fmt::format_to(out, FMT_COMPILE(R"({},"crossings":)"), tour->closed);
  const char* before = "{";
  if (tour->crossings) fmt::format_to(out, FMT_COMPILE(R"("{}","turns":)"), *tour->crossings);
  for (const auto& [angle, count] : tour->turns)
    fmt::format_to(out, FMT_COMPILE(R"({}"{}":"{}")"), std::exchange(before, ","), angle, count);
  fmt::format_to(out, FMT_COMPILE(R"({},"symmetries":[{}],"magic":{}}})"),
                 tour->crossings ? "}" : R"(null,"turns":null)",
                 tour->symmetries.empty() ? "" : '"' + symmetry_names(*tour, R"(",")") + '"', tour->magic);
  return fmt::to_string(text);
}

// Prints what --each and --properties say of each tour, as it comes. As JSON these are lists that open the one object.
// With both options the properties wait in memory, as that is where --each keeps its tours too.
class TourLists {
 public:
  TourLists(const Options& options, const Control& control, VerifyRequest& request)
      : options_(options), control_(control) {
    if (options.json && (options.each || options.properties))
      pending_ = options.each ? R"("verdicts":[)" : R"("properties":[)";
    if (options.json) pending_.insert(0, "{");
    if (options.each) {
      request.on_each = [this](const TourVerdict& tour) {
        print(options_.json ? element(tour.number, text_of(json_for(tour))) : line_for(tour));
        return true;
      };
    }
    if (options.properties)
      request.on_properties = [this](std::uint64_t number, const auto& tour) { add_properties(number, tour); };
  }

  // Prints what is left. As JSON, the keys of `rest` end the object.
  void finish(const Json& rest) {
    if (options_.json && options_.each && options_.properties) pending_ += R"(],"properties":[)";
    write_stdout(pending_);
    write_stdout(waiting_);
    if (options_.json)
      write_stdout(fmt::format("{}{}\n", options_.each || options_.properties ? "]," : "", text_of(rest).substr(1)));
  }

 private:
  static std::string element(std::uint64_t number, const std::string& json) { return number > 1 ? "," + json : json; }

  void add_properties(std::uint64_t number, const std::optional<TourProperties>& tour) {
    if (!options_.json) return print(tour ? line_for(number, *tour) : "");
    if (!options_.each) return print(element(number, json_text_for(number, tour)));
    waiting_ += element(number, json_text_for(number, tour));
    if (waiting_.size() > control_.memory / 8)
      throw ResourceError(
          "the properties wait for the last verdict, and fill the cap; raise ‹memory›, or leave out ‹each›");
  }

  void print(const std::string& text) {
    constexpr std::size_t kWriteSize = 1 << 14;
    pending_ += text;
    if (pending_.size() < kWriteSize) return;
    write_stdout(pending_);
    pending_.clear();
  }

  const Options& options_;
  const Control& control_;
  std::string pending_, waiting_;
};

}  // namespace

VerifyRequest verify_request(const Options& options, const Control& control) {
  VerifyRequest request = options.problem.verify_request(control);
  request.allow_repeats = options.allow_repeats;
  request.shards_moved = options.shards_moved;
  request.only_checksums = options.checksums;
  request.slice = options.slice;
  if (const auto& text = options.input_format)
    request.format = blaming("input-format", *text, [&] { return parse_input_format(*text); });
  return request;
}

Exit run_verify(const Options& options, const Control& control) {
  constexpr std::size_t kMostListed = 10;
  VerifyRequest request = verify_request(options, control);
  TourLists lists(options, control, request);
  VerifyResult result;
  try {
    result = verify_paths(std::vector<std::filesystem::path>(options.operands.begin(), options.operands.end()), request,
                          control);
  } catch (const std::exception& error) {
    // JSON that has been begun is ended, whatever stops the check.
    if (options.each || options.properties) lists.finish({{"valid", false}, {"error", error.what()}});
    throw;
  }
  lists.finish(json_for(result));
  if (!options.json) write_stdout(text_for(result, options));
  const std::size_t listed = std::min(result.damage.size(), kMostListed);
  for (std::size_t i = 0; i < listed; ++i) log(Level::error, result.damage[i]);
  if (listed < result.damage.size()) warn("and {} more; --json lists all", with_commas(result.damage.size() - listed));
  return !result.damage.empty() ? Exit::cannot_go_on : result.valid() ? Exit::done : Exit::no;
}

}  // namespace ktour::cli
