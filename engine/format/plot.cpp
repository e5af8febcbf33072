#include "format/plot.hpp"

#include <cmath>

#include "base/base.hpp"

namespace ktour {
namespace {

constexpr double kPlotLeft = 76, kPlotTop = 58, kPlotWidth = 720, kPlotHeight = 320;

// The least of 1, 2, 5, 10, 20 and so on that cuts the span into no more than so many parts.
double round_step(double span, double parts) {
  for (double power = 1;; power *= 10) {
    for (const double step : {power, 2 * power, 5 * power}) {
      if (step * parts >= span) return step;
    }
  }
}

std::string power_of_ten(double exponent) {
  return exponent < 4 ? with_commas(static_cast<std::uint64_t>(std::pow(10, exponent)))
                      : fmt::format(R"(10<tspan dy="-5" font-size="9">{}</tspan>)", exponent);
}

}  // namespace

std::string plot_census(const Census& census, std::string_view statistic, std::string_view problem, Style style) {
  constexpr double kMostOnLinearScale = 100, kBottom = kPlotTop + kPlotHeight;
  const auto [least, greatest] = census.range();
  double fewest = INFINITY, most = 0;
  for (const auto& [value, tours] : census.tours_by_value) {
    fewest = std::min(fewest, static_cast<double>(tours));
    most = std::max(most, static_cast<double>(tours));
  }
  const bool is_logarithmic = most > kMostOnLinearScale * fewest;
  // On a logarithmic scale the bars rise from below 1, so that one tour shows too.
  const double floor = is_logarithmic ? -0.3 : 0, highest = is_logarithmic ? std::log10(most) : most;
  const double y_step = round_step(highest, is_logarithmic ? 14 : 8), top = std::ceil(highest / y_step) * y_step;
  const auto y_of = [&](double height) { return kBottom - kPlotHeight * (height - floor) / (top - floor); };
  const double values = static_cast<double>(greatest - least) + 1, slot = kPlotWidth / (values + 1);
  const auto x_of = [&, least = least](Score value) {
    return kPlotLeft + slot * (static_cast<double>(value - least) + 1);
  };

  const std::string name = xml_text(statistic.empty() ? "value" : statistic);
  const std::string title =
      fmt::format("{} {} by {}", with_commas(census.tours()), xml_text(problem.empty() ? "tours" : problem), name);
  std::string svg =
      fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
                  R"(font-family="Helvetica, Arial, sans-serif" font-size="12" text-anchor="middle" fill="#2b2b2b">)"
                  "\n<title>{2}</title>\n"
                  R"(<rect width="{0}" height="{1}" fill="#fff"/>)"
                  "\n",
                  kPlotLeft + kPlotWidth + 24, kBottom + 48, title);
  const auto write = [&](double x, double y, std::string_view text, std::string_view attributes = "") {
    svg += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\"{}>{}</text>\n", x, y, attributes, text);
  };
  constexpr double kMiddle = kPlotLeft + kPlotWidth / 2;
  write(kMiddle, 22, title, R"( font-size="15")");
  write(kMiddle, 41,
        fmt::format("least {} ({}), greatest {} ({})", least, counted(census.tours_by_value.at(least), "tour"),
                    greatest, counted(census.tours_by_value.at(greatest), "tour")));
  write(kMiddle, kBottom + 38, name);
  write(-kPlotTop - kPlotHeight / 2, 16, is_logarithmic ? "tours (logarithmic scale)" : "tours",
        R"-( transform="rotate(-90)")-");
  for (int tick = 0; tick * y_step <= top; ++tick) {
    const double height = tick * y_step;
    svg += fmt::format("<path d=\"M{} {:.1f}h{}\" stroke=\"#ddd\"/>\n", kPlotLeft, y_of(height), kPlotWidth);
    write(kPlotLeft - 6, y_of(height) + 4, is_logarithmic ? power_of_ten(height) : fmt::format("{:g}", height),
          R"( text-anchor="end")");
  }
  const auto digits = static_cast<double>(std::max(std::to_string(least).size(), std::to_string(greatest).size()));
  const auto x_step = static_cast<Score>(round_step(values, kPlotWidth / (7 * digits + 24)));
  for (Score value = least / x_step * x_step; value <= greatest; value += x_step) {
    if (value >= least) write(x_of(value), kBottom + 17, std::to_string(value));
  }
  const double width = std::clamp(0.8 * slot, 0.5, 60.0);
  for (const auto& [value, tours] : census.tours_by_value) {
    const double y = y_of(is_logarithmic ? std::log10(static_cast<double>(tours)) : static_cast<double>(tours));
    svg += fmt::format(
        R"(<rect x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" fill="{}"><title>{}: {}</title></rect>)"
        "\n",
        x_of(value) - width / 2, y, width, kBottom - y, style == Style::print ? "#000" : "#284eb0", value,
        counted(tours, "tour"));
  }
  return svg + fmt::format("<path d=\"M{} {}h{}\" stroke=\"#2b2b2b\"/>\n</svg>\n", kPlotLeft, kBottom, kPlotWidth);
}

}  // namespace ktour
