#include "import/census_reader.hpp"

#include <nlohmann/json.hpp>
#include <sstream>

#include "import/lexer.hpp"
#include "import/plain_text.hpp"

namespace ktour {
namespace {

// The first line is the whole object, or only its brace if a tool has laid it out.
std::optional<ReadCensus> census_in_json(std::string text, ByteWindow& rest) {
  for (const bool has_more = text == "{"; const auto line = has_more ? next_line(rest, 2) : std::nullopt;)
    text += *line;
  const nlohmann::json record = nlohmann::json::parse(text);
  ReadCensus read{{}, record.at("statistic"), record.at("problem")};
  for (const nlohmann::json& row : record.at("by"))
    read.census.tours_by_value[row.at("value")] = std::stoull(row.at("tours").get<std::string>());
  return read;
}

// Each line has a value and its tours, and the values rise. Of the tours written as pairs, only that of 1x1 fits this.
std::optional<ReadCensus> census_in(ByteWindow text) {
  constexpr std::size_t kLongestJson = 1 << 28;
  Census census;
  for (std::size_t number = 1; const auto next = next_line(text, number, kLongestJson); ++number) {
    std::string line(trimmed(*next));
    if (line.empty() || line.front() == '#') continue;
    if (line.front() == '{' && census.empty()) return census_in_json(std::move(line), text);
    std::ranges::replace_if(
        line, [](char c) { return c == ',' || c == ';' || c == '"'; }, ' ');
    std::istringstream words(line.substr(0, line.find('#')));  // in a terminal, a bar of '#' follows the figures
    Score value = 0, tours = 0;
    if (!(words >> value >> tours) || !(words >> std::ws).eof() || value <= census.range().most || tours < 1 ||
        value >= kBeyondScores)
      return std::nullopt;
    census.tours_by_value[value] = tours;
  }
  const bool is_one_square = census.tours() == 1 && census.range().most == 1;
  return census.empty() || is_one_square ? std::nullopt : std::optional(ReadCensus{std::move(census)});
}

}  // namespace

std::optional<ReadCensus> read_census(ByteSource& source) {
  std::string seen;
  const auto recording = [&](char* into, std::size_t room) {
    const std::size_t size = source(into, room);
    seen.append(into, size);
    return size;
  };
  try {
    if (auto census = census_in(plain_text(ByteWindow(recording)))) return census;
  } catch (const InputError&) {  // these two are for the reader of tours to explain
  } catch (const nlohmann::json::exception&) {
  }
  source = [seen = std::move(seen), at = std::size_t{0}, rest = std::move(source)](char* into,
                                                                                   std::size_t room) mutable {
    const std::size_t size = seen.copy(into, room, at);
    at += size;
    return size > 0 ? size : rest(into, room);
  };
  return std::nullopt;
}

}  // namespace ktour
