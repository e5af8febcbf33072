#include "run/manifest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/base.hpp"
#include "board/problem_options.hpp"
#include "run/checksum.hpp"

namespace ktour {
namespace {

using nlohmann::json;

// The keys of a problem's record that stand in every manifest. The others stand only where they are used, so that a new
// option changes no fingerprint.
const std::set<std::string> kConstantKeys{"rows",   "columns",    "holes",   "pins",
                                          "closed", "undirected", "classes", "strict_warnsdorff"};

json stored(bool is_on) { return is_on; }
json stored(const Pins& pins) { return pins; }
json stored(const std::set<Edge>& moves) { return moves; }
json stored(const std::optional<Symmetry>& symmetry) { return symmetry ? json(name_of(*symmetry)) : json(); }

json stored(const ScoreConditions& conditions) { return name_of(conditions); }
json stored(const std::optional<MoveWeights>& weights) { return weights.value_or(MoveWeights()); }

json stored(const Board& board) {
  json record{{"rows", board.rows()}, {"columns", board.cols()}, {"holes", board.holes()}};
  if (board.piece() != Piece()) record["piece"] = name_of(board.piece());
  if (board.wrap() != Wrap::none) record["wrap"] = name_of(board.wrap());
  if (board.is_graph()) record["graph"] = {{"vertices", board.vertex_names()}, {"edges", board.edges()}};
  return record;
}

json problem_record(const Problem& problem) {
  json record = stored(problem.board);
  record["pins"] = stored(problem.pins);
  for (const ProblemOption& option : problem_options()) {
    if (option.has_own_field() && (option.is_used_by(problem) || kConstantKeys.contains(option.key())))
      record[option.key()] = std::visit([&](auto field) { return stored(problem.*field); }, option.kept_in);
  }
  return record;
}

Board board_of(const json& record) {
  if (record.contains("graph"))
    return Board::of_graph(record.at("graph").at("vertices"), record.at("graph").at("edges"));
  return {record.at("rows"), record.at("columns"), record.at("holes"), parse_piece(record.value("piece", "knight")),
          parse_wrap(record.value("wrap", "none"))};
}

template <class Value>
void restore(const json& value, Value& field) {
  value.get_to(field);
}
void restore(const json& value, std::optional<Square>& field) { field = value.get<Square>(); }

// A stored condition is imposed as the library's would be, with the same checks.
Problem problem_of(const json& record) {
  Problem problem{board_of(record)};
  for (const json& pin : record.at("pins")) problem.pin(pin.at(0), pin.at(1));
  for (const ProblemOption& option : problem_options()) {
    if (!option.has_own_field() || !record.contains(option.key()) || option.feature == Feature::weights) continue;
    ProblemSpec spec;
    std::visit([&](auto field) { restore(record.at(option.key()), spec.*field); }, option.given_in.value());
    option.apply(spec, problem);
  }
  if (record.contains("weights")) problem.weights = record.at("weights").get<MoveWeights>();
  return problem;
}

// To carry on without a condition that a later release added would mix the tours of two problems.
void refuse_unknown_conditions(const json& record, const fs::path& file) {
  for (const auto& entry : record.items()) {
    const std::string& key = entry.key();
    if (kConstantKeys.contains(key) || std::ranges::count(problem_options(), key, &ProblemOption::key) > 0) continue;
    throw ResourceError(fmt::format("the problem in {} has {}, which this ktour does not know. Use a newer ktour",
                                    shell_word(file.native()), quote(key)));
  }
}

// The oldest format that says all that the run is, so that an earlier release either gets it right or refuses it.
int format_version_of(const RunSpec& spec) {
  if (spec.problem != without_scores(spec.problem) || spec.options.contains("by")) return 3;
  return spec.problem.board.is_plain() ? 1 : 2;
}

// What the slices of one run must agree on. Large numbers are strings, which every JSON reader keeps exact.
json identity(const Manifest& manifest) {
  const RunSpec& spec = manifest.spec;
  return {{"format_version", format_version_of(spec)},
          {"command", spec.command},
          {"problem", problem_record(spec.problem)},
          {"seed", std::to_string(spec.seed)},
          {"format", name_of(spec.format)},
          {"zstd", spec.zstd},
          {"shard_size", std::to_string(spec.shard_size)},
          {"slices", spec.slices},
          {"options", spec.options},
          {"plan", manifest.plan_checksum},
          {"depth", manifest.plan_depth}};
}

Manifest manifest_of(const json& record) {
  const auto number = [&](const char* key) { return std::stoull(record.at(key).get<std::string>()); };
  Manifest manifest{{record.at("command"), problem_of(record.at("problem")), number("seed"),
                     parse_format(record.at("format").get<std::string>()), record.at("zstd"), number("shard_size"),
                     record.at("slices"), std::nullopt, record.at("options")},
                    record.at("limit").is_null() ? kNoLimit : number("limit"),
                    record.at("plan"),
                    record.at("depth"),
                    record.at("fingerprint")};
  if (record.at("depth_given").get<bool>()) manifest.spec.depth = manifest.plan_depth;
  return manifest;
}

// Each option in words, by name.
std::map<std::string, std::string> settings_of(const RunSpec& spec) {
  std::map<std::string, std::string> settings{{"seed", fmt::format("‹seed {}›", spec.seed)},
                                              {"format", fmt::format("‹format {}›", name_of(spec.format))},
                                              {"shard-size", fmt::format("‹shard-size {}›", spec.shard_size)}};
  if (spec.zstd) settings["zstd"] = "‹zstd›";
  if (spec.slices > 0) settings["slice"] = fmt::format("‹slice K/{}›", spec.slices);
  if (spec.depth) settings["depth"] = fmt::format("‹depth {}›", *spec.depth);
  for (const auto& [name, value] : spec.options) settings[name] = "‹" + name + (value.empty() ? "" : " " + value) + "›";
  return settings;
}

const char* board_difference(const Board& had, const Board& has) {
  if (had.is_graph() || has.is_graph()) return "‹graph›";
  return had.piece() != has.piece() ? "‹piece›" : had.wrap() != has.wrap() ? "‹wrap›" : "‹board› or ‹map›";
}

// The options to which a difference between the problems is due.
std::string differing_options(const Problem& had, const Problem& has) {
  if (had.board != has.board) return board_difference(had.board, has.board);
  for (const ProblemOption& option : problem_options()) {
    const auto differs = [&](auto field) { return had.*field != has.*field; };
    if (option.has_own_field() && std::visit(differs, option.kept_in)) return fmt::format("‹{}›", option.name);
  }
  return "‹start›, ‹end›, ‹prefix› or the clues";
}

}  // namespace

std::string to_text(const Manifest& manifest) {
  json record = identity(manifest);
  const std::string fingerprint = in_hex(hash_bytes(record.dump()));
  record["fingerprint"] = fingerprint;
  record["limit"] = manifest.first_limit == kNoLimit ? json() : json(std::to_string(manifest.first_limit));
  record["depth_given"] = manifest.spec.depth.has_value();
  record["written_by"] = fmt::format("ktour {}", version());
  record["checksum"] = in_hex(hash_bytes(record.dump()));
  return record.dump(1) + "\n";
}

Manifest parse_manifest(std::string_view text, const fs::path& file) {
  constexpr int kDeepest = 8;  // deeper nesting would only exhaust the stack
  const auto is_shallow = [](int depth, json::parse_event_t /*event*/, json& /*value*/) {
    return depth < kDeepest ? true : throw InputError("nested too deeply");
  };
  try {
    json record = json::parse(text, is_shallow);
    if (const json& format = record.at("format_version"); format.is_number() && format > kFormatVersion) {
      throw ResourceError(fmt::format("{} has format {}, which is newer than this ktour's format {}. Use a newer ktour",
                                      shell_word(file.native()), format.dump(), kFormatVersion));
    }
    const std::string checksum = record.at("checksum");
    record.erase("checksum");
    if (checksum != in_hex(hash_bytes(record.dump()))) throw_damaged(file, "its checksum is wrong");
    refuse_unknown_conditions(record.at("problem"), file);
    return manifest_of(record);
  } catch (const ResourceError&) {
    throw;
  } catch (const std::exception&) {
    throw_damaged(file, "it cannot be read as a manifest");
  }
}

void require_same_job(const Manifest& manifest, const RunSpec& spec, const fs::path& folder) {
  const auto refuse = [&](const std::string& what) {
    throw InputError(fmt::format("{0} holds a run with {1}. Carry it on with `ktour resume {0}`, or give another ‹out›",
                                 shell_word(folder.native()), what));
  };
  RunSpec had = manifest.spec;
  if (spec.depth == manifest.plan_depth && !manifest.plan_checksum.empty()) had.depth = spec.depth;
  if (had.command != spec.command) refuse(fmt::format("the command {}, not {}", had.command, spec.command));
  if (had.problem != spec.problem) {
    refuse(fmt::format("another problem (see {}): {}, not {}", differing_options(had.problem, spec.problem),
                       describe(had.problem), describe(spec.problem)));
  }
  const auto before = settings_of(had), now = settings_of(spec);
  for (const auto& [name, words] : before) {
    if (!now.contains(name)) refuse(words + ", which this command lacks");
    if (now.at(name) != words) refuse(words + ", not " + now.at(name));
  }
  for (const auto& [name, words] : now) {
    if (!before.contains(name)) refuse(fmt::format("no ‹{}›, but this command has {}", name, words));
  }
}

void throw_damaged(const fs::path& file, std::string_view why) {
  throw Damaged(
      fmt::format("{} is damaged: {}. Nothing was changed. Restore it from a copy, or run that work again "
                  "in an empty folder",
                  shell_word(file.native()), why));
}

}  // namespace ktour
