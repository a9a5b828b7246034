// Operations a second against operations a byte, under the limits that the device's probes gave.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "harness/record/units.hpp"
#include "harness/report/html/sections.hpp"

namespace assay::harness::html {
namespace {

constexpr double plot_width = 540;
constexpr double plot_height = 330;

/// Logarithmic, over whole powers of ten.
struct PlotAxis {
  double from_pixel;
  double to_pixel;
  double least_power = INFINITY;
  double most_power = -INFINITY;

  void cover(double value) {
    least_power = std::min(least_power, std::floor(std::log10(value)));
    most_power = std::max(most_power, std::floor(std::log10(value)) + 1);
  }
  double least() const { return std::pow(10, least_power); }
  double most() const { return std::pow(10, most_power); }
  double pixel(double value) const {
    const double share = (std::log10(value) - least_power) / (most_power - least_power);
    return std::round(10 * (from_pixel + share * (to_pixel - from_pixel))) / 10;
  }
};

/// A results file can hold anything, and the axes loop over their powers.
bool is_plottable(const std::optional<double>& rate) { return rate > 1e-3 && rate < 1e24; }

double intensity_of(const Result& result) {
  return result.timing.flops_per_second.value() / result.timing.bytes_per_second.value();
}

/// The fastest own and the fastest vendor's result of each case.
std::vector<const Result*> plotted_results(const RunRecord& run, const BackendRecord& backend) {
  std::map<std::pair<bool, std::string_view>, const Result*> fastest;
  for (const Result& result : run.results) {
    const Timing& timing = result.timing;
    if (result.backend != backend.name || result.device != backend.device) continue;
    if (!is_plottable(timing.flops_per_second) || !is_plottable(timing.bytes_per_second)) continue;
    const Result*& best = fastest[{!result.vendor, result.case_id}];
    if (best == nullptr || timing.time_us < best->timing.time_us) best = &result;
  }
  std::vector<const Result*> results;
  for (const auto& [key, result] : fastest) results.push_back(result);
  return results;
}

class Roofline {
 public:
  Roofline(const BackendRecord& backend, std::vector<const Result*> results)
      : backend_(backend), results_(std::move(results)) {
    for (const Result* result : results_) {
      across_.cover(intensity_of(*result));
      up_.cover(result->timing.flops_per_second.value());
    }
    for (const ArithmeticLimitRecord& limit : backend.arithmetic) {
      if (!is_plottable(limit.flops_per_second)) continue;
      roofs_[limit.flops_per_second] = limit.math == "strict" ? limit.dtype : limit.math;
      up_.cover(1.5 * limit.flops_per_second);  // Leaves room for its label.
    }
  }

  Markup figure() const {
    const Markup caption = concat(backend_.name, " on ", backend_.device, ": ") +
                           element("span", "● own", {{"class", "own"}}) + " " +
                           element("span", "● vendor", {{"class", "vendor"}});
    const Markup plot = element("svg", grid() + limits() + points(),
                                {{"viewBox", concat("0 0 ", plot_width, " ", plot_height)}});
    return element("figure", plot + element("figcaption", caption), {{"class", "roofline"}});
  }

 private:
  Markup line(const char* kind, double x1, double y1, double x2, double y2) const {
    return element("line", {},
                   {{"class", kind},
                    {"x1", across_.pixel(x1)},
                    {"y1", up_.pixel(y1)},
                    {"x2", across_.pixel(x2)},
                    {"y2", up_.pixel(y2)}});
  }
  static Markup label(const std::string& text, double x, double y, const char* anchor) {
    return element("text", text, {{"x", x}, {"y", y}, {"text-anchor", anchor}});
  }

  Markup grid() const {
    Markup marks = label("FLOP/s", across_.from_pixel - 6, 11, "end") +
                   label("FLOP/byte", across_.to_pixel, plot_height - 4, "end");
    for (double power = across_.least_power; power <= across_.most_power; ++power) {
      const double x = std::pow(10, power);
      marks += line("grid", x, up_.least(), x, up_.most()) +
               label(fmt::format("{:g}", x), across_.pixel(x), up_.from_pixel + 15, "middle");
    }
    for (double power = up_.least_power; power <= up_.most_power; ++power) {
      const double y = std::pow(10, power);
      marks += line("grid", across_.least(), y, across_.most(), y) +
               label(format_rate(y), across_.from_pixel - 6, up_.pixel(y) + 4, "end");
    }
    return marks;
  }

  Markup limits() const {
    if (!is_plottable(backend_.bandwidth)) return {};
    const double bandwidth = backend_.bandwidth.value();
    const auto within = [&](double x) { return std::clamp(x, across_.least(), across_.most()); };
    const double top = roofs_.empty() ? up_.most() : roofs_.rbegin()->first;
    const double first = within(up_.least() / bandwidth);
    const double last = within(top / bandwidth);
    Markup marks;
    if (first < last) marks += line("roof", first, first * bandwidth, last, last * bandwidth);
    marks +=
        label(concat("copy ", format_rate(bandwidth), "B/s"), across_.from_pixel + 4, 11, "start");
    // Roofs that are too close for a label each share one.
    std::map<double, std::string> names_by_height;
    for (const auto& [rate, name] : roofs_) {
      marks += line("roof", within(rate / bandwidth), rate, across_.most(), rate);
      const auto near = names_by_height.lower_bound(up_.pixel(rate));
      const bool is_near = near != names_by_height.end() && near->first - up_.pixel(rate) < 13;
      const std::string earlier = is_near ? names_by_height.extract(near).mapped() + ", " : "";
      names_by_height[up_.pixel(rate)] = concat(earlier, name, " ", format_rate(rate));
    }
    for (const auto& [y, names] : names_by_height)
      marks += label(names, across_.to_pixel - 3, y - 4, "end");
    return marks;
  }

  Markup points() const {
    Markup marks;
    for (const Result* result : results_) {
      const double rate = result->timing.flops_per_second.value();
      const std::string hint = concat(result->case_id, "\n", result->algorithm.value_or(""), ": ",
                                      format_rate(rate), "FLOP/s");
      marks += element("circle", element("title", hint),
                       {{"class", result->vendor ? "vendor" : "own"},
                        {"r", 4},
                        {"cx", across_.pixel(intensity_of(*result))},
                        {"cy", up_.pixel(rate)}});
    }
    return marks;
  }

  const BackendRecord& backend_;
  std::vector<const Result*> results_;
  std::map<double, std::string> roofs_;
  PlotAxis across_{56, plot_width - 16};
  PlotAxis up_{plot_height - 36, 24};
};

}  // namespace

Markup rooflines(const RunRecord& run) {
  // Cards of one model share a plot.
  std::map<std::pair<std::string, std::string>, BackendRecord> by_model;
  for (const BackendRecord& backend : run.environment.backends) {
    BackendRecord& model =
        by_model.try_emplace({backend.name, backend.device}, backend).first->second;
    if (backend.arithmetic.size() > model.arithmetic.size()) model = backend;
  }
  Markup figures;
  for (const auto& [key, backend] : by_model) {
    std::vector<const Result*> results = plotted_results(run, backend);
    if (!results.empty()) figures += Roofline(backend, std::move(results)).figure();
  }
  return figures.empty() ? figures : element("div", figures, {{"class", "side-by-side"}});
}

}  // namespace assay::harness::html
