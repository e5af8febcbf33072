#include "cli/verdict.hpp"

#include "cli/console.hpp"
#include "cli/json.hpp"
#include "cli/tour_input.hpp"

namespace ktour::cli {

std::string Verdict::place_of(std::uint64_t tour, std::uint64_t line) const {
  const Whereabouts at = locate_(tour);
  return fmt::format("{} {}{}{}", at.line_noun, line, at.file.empty() ? "" : " of ", at.file);
}

std::string Verdict::reason_for(const Finding& finding) const {
  if (!finding.original) return finding.fault.why;
  const TourPlace &place = finding.place, &original = *finding.original;
  const bool alike = verifier_.problem().ignores_direction();
  return fmt::format("the tour on {} repeats the one on {} (tour {}{})", place_of(place.number, place.line),
                     place_of(original.number, original.line), original.number, alike ? ", or a form of it" : "");
}

std::string Verdict::line_for(const Finding& finding) const {
  const std::uint64_t number = finding.place.number;
  const std::string place = finding.original ? "" : ", " + place_of(number, finding.fault.line);
  return fmt::format("tour {}{}: {}\n", number, place, reason_for(finding));
}

std::string Verdict::json_for(const Finding& finding) const {
  Json json{{"tour", std::to_string(finding.place.number)}, {"valid", false}};
  if (const Whereabouts at = locate_(finding.place.number); !at.file.empty()) json["file"] = at.file;
  json["line"] = finding.original ? finding.place.line : finding.fault.line;
  if (finding.original) {
    json["repeats"] = std::to_string(finding.original->number);
  } else {
    json["step"] = finding.fault.step + 1;
    Json& squares = json["squares"] = Json::array();
    for (const Square square : finding.fault.squares) squares.push_back(square_name(verifier_.problem().board, square));
  }
  json["reason"] = reason_for(finding);
  return text_of(json);
}

void Verdict::print_one(const ReadTour& tour, std::uint64_t number, const std::optional<Finding>& finding) {
  constexpr std::size_t kEnough = 1 << 14;
  const Board& board = verifier_.problem().board;
  if (json_) pending_ += std::exchange(has_printed_one_, true) ? "," : R"({"verdicts":[)";
  if (finding) {
    pending_ += json_ ? json_for(*finding) : line_for(*finding);
  } else if (const bool closed = verifier_.is_closed(tour.squares); json_) {
    pending_ += fmt::format(R"({{"tour":"{}","valid":true,"line":{},"start":"{}","end":"{}","closed":{}}})", number,
                            tour.line(), square_name(board, tour.squares.front()),
                            square_name(board, tour.squares.back()), closed);
  } else {
    pending_ += fmt::format("tour {}, {}: valid, {}\n", number, place_of(number, tour.line()),
                            describe_tour(board, tour.squares, closed));
  }
  if (pending_.size() < kEnough) return;
  write_stdout(pending_);
  pending_.clear();
}

std::string Verdict::headline(const Summary& summary) const {
  const Tally& tally = summary.tally;
  const Problem& problem = verifier_.problem();
  const std::string board = describe(problem.board);
  if (tally.valid() < tally.tours) {
    if (tally.tours == 1) return fmt::format("1 tour on {}, which is not valid", board);
    std::string text = fmt::format("{} of {} on {} {} valid", with_commas(tally.valid()), counted(tally.tours, "tour"),
                                   board, tally.valid() == 1 ? "is" : "are");
    if (tally.wrong > 0) text += fmt::format("; {} wrong", with_commas(tally.wrong));
    if (tally.repeats > 0) text += fmt::format("; {} (--allow-repeats accepts them)", counted(tally.repeats, "repeat"));
    return text;
  }
  if (summary.only_tour) return "1 valid tour: " + describe_tour(problem.board, *summary.only_tour, tally.closed > 0);
  std::string text = fmt::format("{} on {}", counted(tally.tours, "valid tour"), board);
  if (tally.tours == 0) return text;
  const std::string kinds = tally.closed == 0             ? "all open"
                            : tally.closed == tally.tours ? "all closed"
                                                          : fmt::format("{} of them closed", with_commas(tally.closed));
  return fmt::format("{}, {}, {}", text, kinds, summary.repeats_allowed ? "repeats allowed" : "all distinct");
}

std::string Verdict::json_for(const Summary& summary, bool valid) const {
  const Tally& tally = summary.tally;
  const Board& board = verifier_.problem().board;
  Json json{{"valid", valid},
            {"tours", std::to_string(tally.tours)},
            {"valid_tours", std::to_string(tally.valid())},
            {"wrong_tours", std::to_string(tally.wrong)},
            {"repeated_tours", std::to_string(tally.repeats)},
            {"closed_tours", std::to_string(tally.closed)},
            {"board", fmt::format("{}x{}", board.rows(), board.cols())},
            {"reading", summary.account}};
  if (summary.only_tour && valid) {
    json["start"] = square_name(board, summary.only_tour->front());
    json["end"] = square_name(board, summary.only_tour->back());
    json["closed"] = tally.closed > 0;
  }
  Json& faults = json["faults"] = Json::array();
  for (const Finding& finding : tally.findings) faults.push_back(Json::parse(json_for(finding)));
  if (!summary.damage.empty()) json["damage"] = summary.damage;
  // The verdicts have opened the object already.
  return has_printed_one_ ? "]," + text_of(json).substr(1) : text_of(json);
}

Exit Verdict::finish(const Summary& summary) {
  const Tally& tally = summary.tally;
  const std::uint64_t faults = tally.tours - tally.valid();
  const Problem& problem = verifier_.problem();
  const Exit status = !summary.damage.empty() ? Exit::cannot_go_on : faults > 0 ? Exit::no : Exit::done;
  if (json_) {
    pending_ += json_for(summary, status == Exit::done) + "\n";
  } else {
    if (!each_) {
      for (const Finding& finding : tally.findings) pending_ += line_for(finding);
      if (faults > tally.findings.size()) {
        pending_ += fmt::format("and {} more; --each lists all\n", with_commas(faults - tally.findings.size()));
      }
    }
    pending_ +=
        (summary.damage.empty() ? "" : "the run is damaged; in what could be read, ") + headline(summary) + "\n";
    if (problem != Problem{problem.board}) {
      const std::string_view kind = "open ";
      const std::string words = describe(problem);
      pending_ += fmt::format("checked as {}{}\n", words.substr(words.starts_with(kind) ? kind.size() : 0),
                              problem.ignores_direction() ? ": " + describe_convention(problem) : "");
    }
    pending_ += summary.account + "\n";
  }
  write_stdout(pending_);
  const std::size_t listed = std::min(summary.damage.size(), Tally::kMostListed);
  for (std::size_t i = 0; i < listed; ++i) log(Level::error, summary.damage[i]);
  if (listed < summary.damage.size())
    warn("and {} more; --json lists all", with_commas(summary.damage.size() - listed));
  return status;
}

}  // namespace ktour::cli
