#include "harness/report/html/page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/record/printable.hpp"
#include "harness/record/units.hpp"
#include "harness/report/html/sections.hpp"
#include "page_assets.hpp"

namespace assay::harness {
namespace html {
namespace {

Markup status_chips(const RunRecord& run) {
  Markup chips;
  for (const ResultStatus status : all_statuses) {
    const auto count = std::ranges::count(run.results, status, &Result::status);
    if (count == 0) continue;
    const char* tone = is_failure(status, run.environment.strict) ? "bad"
                       : status == ResultStatus::pass             ? "good"
                                                                  : "partial";
    chips += element("span", concat(count, " ", status), {{"class", concat("chip ", tone)}});
  }
  return chips;
}

Markup run_facts(const RunRecord& run) {
  const EnvironmentRecord& environment = run.environment;
  Markup facts;
  const auto add = [&](const std::string& term, const Markup& value) {
    facts += element("dt", term) + element("dd", value);
  };
  std::string command = "assay";
  for (const std::string& argument : environment.arguments) command += " " + shell_quote(argument);
  add("Command", element("code", command));
  add("Run", fmt::format("{} in {:.1f} s, {}, {}, Assay {}", counted(environment.cases, "case"),
                         environment.seconds, environment.date, environment.system,
                         environment.assay_version));
  for (const BackendRecord& backend : environment.backends) {
    add(backend.name, concat(backend.device, backend.driver.empty() ? "" : ", ", backend.driver,
                             backend.baseline ? "; the baseline" : ""));
  }
  for (const std::string& backend : backend_names(environment)) {
    std::vector<std::string> counts;
    for (const auto& [op, count] : judged_cases(run, backend))
      counts.push_back(concat(op, " ", count.judged, " of ", count.selected));
    add("Judged on " + backend, counts.empty() ? "none" : join(counts));
  }
  for (const auto& [name, reason] : environment.backends_left_out) add(name, "left out: " + reason);
  return element("dl", facts);
}

}  // namespace
}  // namespace html

std::string html_text(const RunRecord& run) {
  using namespace html;
  const Markup head =
      Markup::trusted(R"(<meta charset="utf-8"><link rel="icon" href="data:,">)"
                      R"(<meta name="viewport" content="width=device-width, initial-scale=1">)") +
      element("title", "Assay report") + element("style", Markup::trusted(page_style));
  const Markup body = element("header", element("h1", "Assay report") + status_chips(run)) +
                      run_facts(run) + section("Support", support_matrices(run)) +
                      section("Failures", failures(run)) + section("Not checked", omissions(run)) +
                      section("Models", models(run)) + section("Passes", passes(run)) +
                      section("Roofline", rooflines(run)) + section("Timings", timings(run)) +
                      element("script", Markup::trusted(page_script));
  const Markup page =
      element("html", element("head", head) + element("body", body), {{"lang", "en"}});
  return "<!DOCTYPE html>\n" + page.source() + "\n";
}

}  // namespace assay::harness
