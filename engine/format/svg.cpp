// All lengths are in pixels, and a cell is an even number of them, so that the board's edges are sharp. A large board
// gets small cells, and loses what would no longer be legible: first the step numbers, then the dots, then most labels.
#include "format/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

#include "base/base.hpp"
#include "board/directions.hpp"

namespace ktour {
namespace {

struct Palette {
  std::string_view light, dark, hole, frame, ink, start, end, fault, clue;
  std::array<std::array<double, 3>, 3> path;  // red, green and blue at its start, middle and end
};

// The path turns from teal through blue to plum as it goes, so that the eye can tell early from late.
constexpr Palette kColours{
    "#f7f1e3", "#e0d2b4", "#a19b90", "#7a6f58", "#2b2b2b",
    "#17803d", "#d9700a", "#d11a2a", "#f9dc6b", {{{14, 138, 134}, {40, 78, 176}, {156, 44, 128}}}};
constexpr Palette kBlackAndWhite{"#fff", "#fff", "#000", "#000", "#000", "#000", "#000", "#000", "#ddd", {}};

const Palette& palette_of(Style style) { return style == Style::print ? kBlackAndWhite : kColours; }

constexpr int kLabelSize = 12, kCaptionSize = 13, kCaptionLine = 17, kPadding = 14;
constexpr int kSmallestNumbered = 36, kSmallestDotted = 14;

std::string colour_at(const Palette& palette, double share) {
  const std::size_t stop = share < 0.5 ? 0 : 1;
  std::string colour = "#";
  for (std::size_t i = 0; i < 3; ++i) {
    const double mixed =
        std::lerp(palette.path[stop][i], palette.path[stop + 1][i], 2 * share - static_cast<double>(stop));
    colour += fmt::format("{:02x}", std::lround(mixed));
  }
  return colour;
}

std::string title_of(const Board& board, std::span<const Figure> figures) {
  if (figures.size() == 1) return xml_text(figures.front().caption);
  const char* const noun = !figures.empty() && figures.front().path.empty() ? "puzzle" : "tour";
  return xml_text(fmt::format("{} of {}", counted(figures.size(), noun), describe(board)));
}

std::vector<std::string_view> wrapped(std::string_view text, int pixels) {
  const std::size_t most = pixels * 100 / (56 * kCaptionSize);
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::size_t end = text.size() <= most ? text.size() : text.rfind(' ', most);
    if (end == std::string_view::npos) end = std::ranges::find(text, ' ') - text.begin();
    lines.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

// A sheet of puzzles has room for their numbers.
int cell_size(const Board& board, std::span<const Figure> figures) {
  const int side = std::max(board.rows(), board.cols());
  if (figures.size() > 1) {
    const bool has_puzzles = figures.front().clues != figures.back().clues || figures.front().path.empty();
    return has_puzzles ? 48 : std::clamp((figures.size() <= 4 ? 192 : 96) / side * 2, 6, 48);
  }
  if (board.squares() < 1000 && side <= 60) return std::clamp(280 / side * 2, kSmallestNumbered, 72);
  return std::clamp(600 / side * 2, board.cells() > 100'000 ? 6 : 10, 24);
}

// Draws figures of one board, each with the board's top left corner at the origin.
class Painter {
 public:
  Painter(const Board& board, const Palette& palette, int cell, std::string& out)
      : board_(board), palette_(palette), directions_(directions_of(board.piece())), cell_(cell), out_(out) {}

  void paint(const Figure& figure) {
    paint_board();
    paint_labels();
    paint_clues(figure);
    paint_path(figure);
    if (figure.marks_move) add_move(figure.marked.front(), figure.marked.back(), "fault", palette_.fault);
    paint_steps(figure);
    paint_fault(figure);
  }

 private:
  template <class... Args>
  void add(fmt::format_string<Args...> format, Args&&... args) {
    out_ += fmt::format(format, std::forward<Args>(args)...);
  }

  template <class... Args>
  void add_line(fmt::format_string<Args...> format, Args&&... args) {
    add(format, std::forward<Args>(args)...);
    out_ += '\n';
  }

  int x(Square square) const { return board_.col(square) * cell_ + cell_ / 2; }
  int y(Square square) const { return board_.row(square) * cell_ + cell_ / 2; }
  double stroke() const { return std::clamp(cell_ / 15.0, 1.2, 3.6); }
  bool numbers_fit() const { return cell_ >= kSmallestNumbered && board_.squares() < 1000; }
  double disc_radius() const { return cell_ * (board_.squares() < 100 && cell_ > 44 ? 0.22 : 0.28); }
  // Marks must be found at a glance, however small the cells are.
  double mark_radius() const { return numbers_fit() ? disc_radius() * 1.15 : std::max(cell_ * 0.3, 6.0); }

  void add_cell(Square cell, int inset = 0) {
    const int side = cell_ - 2 * inset;
    add("M{} {}h{}v{}h-{}z", x(cell) - side / 2, y(cell) - side / 2, side, side, side);
  }

  void add_number(Square square, int step, double size, std::string_view style) {
    add_line(R"(<text x="{}" y="{:.1f}" font-size="{:.1f}"{}>{}</text>)", x(square), y(square) + size * 0.36, size,
             style, step + 1);
  }

  // The leap that joins two squares, if they are joined only across an edge of the board.
  std::optional<Move> leap_across_edge(Square from, Square to) const {
    std::optional<Move> across;
    if (board_.wrap() == Wrap::none) return across;
    for (const Move move : directions_) {
      if (board_.after(from, move) != to) continue;
      if (board_.has(board_.row(from) + move.drow, board_.col(from) + move.dcol)) return std::nullopt;
      if (!across) across = move;
    }
    return across;
  }

  // From the centre of a square along a move, to just beyond the edge of the board.
  std::pair<long, long> stub(Square square, Move move) const {
    constexpr double kOverhang = 3;
    const auto share_within = [&](int centre, int lines, int change) {
      const double room = (change < 0 ? centre : lines * cell_ - centre) + std::min(kOverhang, cell_ / 4.0);
      return change == 0 ? cell_ : room / std::abs(change);
    };
    const double length =
        std::min(share_within(x(square), board_.cols(), move.dcol), share_within(y(square), board_.rows(), move.drow));
    return {std::lround(length * move.dcol), std::lround(length * move.drow)};
  }

  // Carries a path of relative lines on from one square to the next. A move across an edge is two stubs.
  void add_leg(Square from, Square to) {
    const auto move = leap_across_edge(from, to);
    if (!move) return add(" {} {}", x(to) - x(from), y(to) - y(from));
    const auto [out_x, out_y] = stub(from, *move);
    const auto [in_x, in_y] = stub(to, {-move->drow, -move->dcol});
    add(" {} {}M{} {}l {} {}", out_x, out_y, x(to) + in_x, y(to) + in_y, -in_x, -in_y);
  }

  void add_move(Square from, Square to, std::string_view kind, std::string_view colour) {
    add(R"(<path class="{}" d="M{} {})", kind, x(from), y(from));
    if (leap_across_edge(from, to)) {
      add("l");
      add_leg(from, to);
    } else {
      add("L{} {}", x(to), y(to));
    }
    add_line(R"(" stroke="{}" stroke-width="{:.1f}" stroke-dasharray="{:.1f}"/>)", colour, stroke(), 1.6 * stroke());
  }

  void paint_board() {
    const int width = board_.cols() * cell_, height = board_.rows() * cell_;
    add_line(R"(<rect width="{}" height="{}" fill="{}"/>)", width, height, palette_.light);
    if (palette_.dark == palette_.light) {
      add(R"(<path stroke="{}" stroke-width="0.5" d=")", palette_.frame);
      for (int row = 1; row < board_.rows(); ++row) add("M0 {}H{}", row * cell_, width);
      for (int col = 1; col < board_.cols(); ++col) add("M{} 0V{}", col * cell_, height);
    } else {
      // A row's dark squares are the dashes of one thick line. As in chess, a1 is dark.
      add(R"(<path stroke="{0}" stroke-width="{1}" stroke-dasharray="{1}" d=")", palette_.dark, cell_);
      for (int row = 0; row < board_.rows(); ++row) {
        add("M{} {}H{}", (board_.rows() - 1 - row) % 2 * cell_, row * cell_ + cell_ / 2, width);
      }
    }
    add("\"/>\n");
    if (!board_.holes().empty()) {
      add(R"(<path class="holes" fill="{}" d=")", palette_.hole);
      for (const Square hole : board_.holes()) add_cell(hole);
      add("\"/>\n");
    }
    add_line(R"(<rect x="-0.5" y="-0.5" width="{}" height="{}" fill="none" stroke="{}"/>)", width + 1, height + 1,
             palette_.frame);
  }

  void paint_labels() {
    const auto spacing = [&](int pixels) {
      for (const int cells : {1, 2, 5}) {
        if (cells * cell_ >= pixels) return cells;
      }
      return 10;
    };
    const int files = spacing(8 * static_cast<int>(file_name(board_.cols() - 1).size()) + 8), ranks = spacing(16);
    add_line(R"(<g class="labels" font-size="{}" fill="{}">)", kLabelSize, palette_.frame);
    for (int col = 0; col < board_.cols(); col += files) {
      add_line(R"(<text x="{}" y="{}">{}</text>)", x(col), board_.rows() * cell_ + kLabelSize + 4, file_name(col));
    }
    for (int rank = 1; rank <= board_.rows(); rank = rank / ranks * ranks + ranks) {
      add_line(R"(<text x="-6" y="{}" text-anchor="end">{}</text>)", y(board_.at(board_.rows() - rank, 0)) + 4, rank);
    }
    add("</g>\n");
  }

  void paint_clues(const Figure& figure) {
    if (figure.clues.empty()) return;
    add(R"(<path class="clues" fill="{}" d=")", palette_.clue);
    for (const auto& pin : figure.clues) add_cell(pin.second, cell_ / 8);
    add("\"/>\n");
    if (!figure.path.empty()) return;
    const double digits = static_cast<double>(std::to_string(figure.clues.rbegin()->first + 1).size());
    for (const auto& [step, square] : figure.clues) {
      add_number(square, step, cell_ * std::min(0.4, 1.05 / digits), R"( font-weight="bold")");
    }
  }

  void paint_path(const Figure& figure) {
    constexpr std::size_t kShades = 64;
    const Tour& path = figure.path;
    if (path.size() < 2) return;
    const std::size_t moves = board_.squares() - 1, length = (moves + kShades - 1) / kShades;
    add_line(R"(<g class="path" fill="none" stroke-width="{:.1f}" stroke-linecap="round" stroke-linejoin="round">)",
             stroke());
    for (std::size_t begin = 0; begin + 1 < path.size(); begin += length) {
      add(R"(<path stroke="{}" d="M{} {}l)", shade_of(begin), x(path[begin]), y(path[begin]));
      for (std::size_t i = begin + 1; i <= begin + length && i < path.size(); ++i) add_leg(path[i - 1], path[i]);
      add("\"/>\n");
    }
    add("</g>\n");
    if (figure.closed) add_move(path.back(), path.front(), "closing", palette_.end);
  }

  std::string shade_of(std::size_t step) const {
    return colour_at(palette_, static_cast<double>(step) / board_.squares());
  }

  void paint_steps(const Figure& figure) {
    const Tour& path = figure.path;
    const double font = disc_radius() * (board_.squares() < 100 ? 1.1 : 0.92);
    const int last = figure.is_wrong ? -1 : static_cast<int>(path.size()) - 1;
    for (int step = 1; step < std::ssize(path) && cell_ >= kSmallestDotted; ++step) {
      if (step == last) break;
      add(R"(<circle cx="{}" cy="{}" )", x(path[step]), y(path[step]));
      if (numbers_fit()) {
        add(R"(r="{:.1f}" fill="#fff" stroke="{}" stroke-width="{:.1f}"/>)", disc_radius(), shade_of(step),
            stroke() / 2);
        add_number(path[step], step, font, "");
      } else {
        add_line(R"(r="{:.1f}" fill="{}"/>)", stroke() * 1.4, shade_of(step));
      }
    }
    const auto add_end = [&](int step, std::string_view kind, std::string_view colour) {
      add_line(R"(<circle class="{}" cx="{}" cy="{}" r="{:.1f}" fill="{}" stroke="#fff" stroke-width="1.5"/>)", kind,
               x(path[step]), y(path[step]), mark_radius(), colour);
      if (numbers_fit()) add_number(path[step], step, font, R"( fill="#fff" font-weight="bold")");
    };
    if (last > 0) add_end(last, "end", palette_.end);
    if (!path.empty()) add_end(0, "start", palette_.start);
  }

  void paint_fault(const Figure& figure) {
    for (const Square square : figure.marked) {
      add_line(
          R"(<circle class="fault" cx="{}" cy="{}" r="{:.1f}" fill="{}" fill-opacity="0.16" stroke="{}" stroke-width="2.5"/>)",
          x(square), y(square), std::max(cell_ * 0.42, 11.0), palette_.fault, palette_.fault);
    }
  }

  const Board& board_;
  const Palette& palette_;
  std::vector<Move> directions_;
  int cell_;
  std::string& out_;
};

// Lays figures of one board out in panels of one size.
class Sheet {
 public:
  Sheet(const Board& board, std::span<const Figure> figures, int cell, Style style)
      : board_(board),
        palette_(palette_of(style)),
        cell_(cell),
        left_(kPadding + 8 * static_cast<int>(std::to_string(board.rows()).size()) + 6),
        inner_(std::max(board.cols() * cell, kNarrowest)),
        caption_top_(board.rows() * cell + 2 * kLabelSize + 16) {
    for (const Figure& figure : figures)
      caption_lines_ = std::max(caption_lines_, static_cast<int>(wrapped(figure.caption, inner_).size()));
  }

  int panel_width() const { return left_ + inner_ + kPadding; }
  int panel_height() const { return kPadding + caption_top_ + (caption_lines_ - 1) * kCaptionLine + kPadding; }

  // One SVG picture, with room for so many `panels`.
  std::string draw(std::span<const Figure> figures, int across, int panels) const {
    constexpr double kLongestSide = 16'000;  // viewers refuse a picture that is larger, but can zoom into it
    const int width = across * panel_width(), height = (panels + across - 1) / across * panel_height();
    const double scale = std::min(1.0, kLongestSide / std::max(width, height));
    std::string out = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{4}" height="{5}" viewBox="0 0 {0} {1}" )"
        R"(font-family="Helvetica, Arial, sans-serif" text-anchor="middle" fill="{2}">)"
        "\n<title>{3}</title>\n"
        R"(<rect width="{0}" height="{1}" fill="#fff"/>)"
        "\n",
        width, height, palette_.ink, title_of(board_, figures), std::ceil(width * scale), std::ceil(height * scale));
    Painter painter(board_, palette_, cell_, out);
    for (int i = 0; i < std::ssize(figures); ++i) {
      const Figure& figure = figures[i];
      out += fmt::format("<g transform=\"translate({} {})\">\n", i % across * panel_width() + left_,
                         i / across * panel_height() + kPadding);
      painter.paint(figure);
      int y = caption_top_;
      for (const std::string_view line : wrapped(figure.caption, inner_)) {
        out += fmt::format(R"(<text x="0" y="{}" font-size="{}" text-anchor="start" fill="{}">{}</text>)"
                           "\n",
                           y, kCaptionSize, figure.is_wrong ? palette_.fault : palette_.ink, xml_text(line));
        y += kCaptionLine;
      }
      out += "</g>\n";
    }
    return out + "</svg>\n";
  }

 private:
  static constexpr int kNarrowest = 190;

  const Board& board_;
  const Palette& palette_;
  int cell_, left_, inner_, caption_top_, caption_lines_ = 1;
};

}  // namespace

std::string xml_text(std::string_view text) {
  std::string safe;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = text.substr(i);
    if (rest.starts_with("\xEF\xBF\xBE") || rest.starts_with("\xEF\xBF\xBF")) {
      safe += '?';  // XML has no way to write these two
      i += 2;
    } else if (std::string_view("<>&\"").find(text[i]) != std::string_view::npos) {
      safe += fmt::format("&#{};", int{text[i]});
    } else {
      safe += static_cast<unsigned char>(text[i]) < ' ' ? ' ' : text[i];
    }
  }
  return safe;
}

Style parse_style(std::string_view name) {
  const std::string lower = lower_case(name);
  if (lower == "print") return Style::print;
  if (lower == "colour" || lower == "color") return Style::colour;
  throw InputError("the styles are colour and print");
}

std::string draw_svg(const Board& board, std::span<const Figure> figures, Style style) {
  const Sheet sheet(board, figures, cell_size(board, figures), style);
  const int count = std::max(static_cast<int>(figures.size()), 1);
  // As near to a landscape page as whole panels come.
  const auto across =
      static_cast<int>(std::lround(std::sqrt(1.4 * count * sheet.panel_height() / sheet.panel_width())));
  return sheet.draw(figures, std::clamp(across, std::min(count, 2), count), count);
}

std::string draw_pages(const Board& board, std::span<const Figure> figures, int per_page, Style style) {
  // In millimetres: what margins of 12 leave of A4's width and of Letter's height, with a little to spare.
  constexpr double kWidth = 184, kHeight = 250;
  const auto page_from = [&](std::size_t first) {
    return figures.subspan(first, std::min<std::size_t>(per_page, figures.size() - first));
  };
  const Sheet sheet(board, figures, cell_size(board, page_from(0)), style);
  const auto scale_with = [&](int across) {
    const int down = (per_page + across - 1) / across;
    return std::min(kWidth / across / sheet.panel_width(), kHeight / down / sheet.panel_height());
  };
  int across = 1;
  for (int other = 2; other <= per_page; ++other) across = scale_with(other) > scale_with(across) ? other : across;
  std::string out = fmt::format(R"(<!DOCTYPE html>
<meta charset="utf-8">
<title>{}</title>
<style>
@page {{ margin: 12mm }}
body {{ margin: 0 }}
svg {{ display: block; width: {}mm; height: {}mm; margin: auto; break-inside: avoid }}
svg + svg {{ break-before: page }}
</style>
)",
                                title_of(board, figures), kWidth, kHeight);
  for (std::size_t first = 0; first < figures.size(); first += per_page)
    out += sheet.draw(page_from(first), across, per_page);
  return out;
}

}  // namespace ktour
