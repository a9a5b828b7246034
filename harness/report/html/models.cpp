#include <fmt/core.h>

#include "harness/record/units.hpp"
#include "harness/report/html/sections.hpp"
#include "harness/report/model_totals.hpp"

namespace assay::harness::html {
namespace {

constexpr size_t listed_hot_spots = 10;

Markup hot_spots(const ModelTotal& total) {
  const std::vector<Setting> number{{"class", "number"}};
  Markup rows =
      element("tr", element("th", "SHARE", {{"colspan", 2}}) + element("th", "TOTAL", number) +
                        element("th", "COUNT", number) + element("th", "CASE") +
                        element("th", "ALGORITHM") + element("th", "SHAPES"));
  const double whole = total.total_us();
  for (size_t index = 0; index < std::min(total.layers.size(), listed_hot_spots); ++index) {
    const Result& layer = *total.layers[index];
    const double cost = ModelTotal::cost_us(layer);
    const std::string share = fmt::format("{:.1f}%", 100 * cost / whole);
    rows += element(
        "tr",
        element("td", element("div", "", {{"style", "width: " + share}}), {{"class", "bar"}}) +
            element("td", share, number) + element("td", format_seconds(cost / 1e6), number) +
            element("td", concat(*layer.count), number) + element("td", layer.case_id) +
            element("td", layer.algorithm.value_or("")) +
            element("td", layer.shapes.value_or(""), {{"class", "shapes"}}));
  }
  return element("table", rows, {{"class", "hot-spots"}});
}

}  // namespace

Markup models(const RunRecord& run) {
  Markup all;
  for (const ModelTotal& total : model_totals(run)) {
    all += element("h3", concat(total.model, " on ", total.backend)) +
           element("p", total.summary()) + hot_spots(total);
  }
  return all;
}

}  // namespace assay::harness::html
