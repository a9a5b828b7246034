#include "assay/algorithm.hpp"
#include "harness/report/html/sections.hpp"
#include "harness/report/timing_columns.hpp"

namespace assay::harness::html {
namespace {

Markup timing_row(const Result& result) {
  Markup row =
      element("td",
              result.case_id + element("div", result.shapes.value_or(""), {{"class", "shapes"}})) +
      element("td", result.backend) +
      element("td", result.algorithm.value_or(""),
              {{"title", describe(result.knobs)}, {"class", result.vendor ? "vendor" : ""}});
  for (const TimingColumn& column : timing_columns) {
    const std::optional<double>& value = result.timing.*column.value;
    row += element("td", column.text_of(result.timing), {{"data-value", value.value_or(-1)}});
  }
  return element("tr", row);
}

}  // namespace

Markup timings(const RunRecord& run) {
  Markup rows;
  for (const Result& result : run.results) {
    if (result.timing.time_us) rows += timing_row(result);
  }
  if (rows.empty()) return {};
  Markup heading;
  for (const char* name : {"CASE", "BACKEND", "ALGORITHM"}) {
    heading += element("th", element("button", name));
  }
  for (const TimingColumn& column : timing_columns) {
    heading += element("th", element("button", column.heading),
                       {{"class", "number"}, {"title", column.meaning}});
  }
  Markup footnotes;
  for (const char* note : peer_footnotes(run)) footnotes += element("p", note);
  return Markup::trusted(
             R"(<input id="filter" type="search" placeholder="Filter" aria-label="Filter">)") +
         element("table", element("thead", element("tr", heading)) + element("tbody", rows),
                 {{"id", "timings"}}) +
         footnotes;
}

}  // namespace assay::harness::html
