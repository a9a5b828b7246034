#include "harness/report/junit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string_view>

#include "assay/algorithm.hpp"
#include "harness/record/printable.hpp"

namespace assay::harness {
namespace {

/// The element that marks a test; none for one that passed.
std::string_view junit_mark(ResultStatus status, bool strict) {
  if (status == ResultStatus::pass || status == ResultStatus::xpass) return "";
  // An interrupted run must not look green.
  if (status == ResultStatus::crash || status == ResultStatus::timeout ||
      status == ResultStatus::not_run) {
    return "error";
  }
  return is_failure(status, strict) ? "failure" : "skipped";
}

struct JunitCounts {
  size_t tests = 0;
  std::map<std::string_view, size_t> marks;

  void add(std::string_view mark) {
    ++tests;
    ++marks[mark];
  }
  std::string attributes() {
    return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}")", tests,
                       marks["failure"], marks["error"], marks["skipped"]);
  }
};

std::string test_properties(const Result& result) {
  std::string properties;
  const auto add = [&](std::string_view key, const std::string& value) {
    if (value.empty()) return;
    properties += fmt::format(R"(<property name="{}" value="{}"/>)", key, markup_text(value));
  };
  if (result.resolution) add("resolution", fmt::format("{:.2g}", *result.resolution));
  add("trials", join(result.trials, "; "));
  add("contract", result.contract_summary());
  return properties.empty() ? "" : concat("<properties>", properties, "</properties>");
}

std::string junit_test(const Result& result, const std::string& name, std::string_view mark) {
  std::string message = result.message;
  if (result.known_failure) {
    message = concat(result.status, ": ", result.known_failure->reason, message.empty() ? "" : "\n",
                     message);
  }
  std::string body = test_properties(result);
  if (!mark.empty()) {
    const std::string details =
        concat(message, result.repro.empty() ? "" : "\nrepro: ", result.repro,
               result.replay ? "\ndump: " + *result.replay : "");
    body += fmt::format(R"(<{0} type="{1}" message="{2}">{3}</{0}>)", mark,
                        to_string(result.status), markup_text(message), markup_text(details));
  } else if (!message.empty()) {
    body += concat("<system-out>", markup_text(message), "</system-out>");
  }
  return fmt::format("    <testcase classname=\"{}.{}\" name=\"{}\" time=\"{:.9f}\"{}\n",
                     markup_text(result.backend), markup_text(result.op), markup_text(name),
                     result.timing.time_us.value_or(0) / 1e6,
                     body.empty() ? "/>" : concat(">\n      ", body, "\n    </testcase>"));
}

std::string junit_name(const Result& result, bool with_knobs) {
  return concat(result.case_id, result.algorithm ? " " + *result.algorithm : "",
                with_knobs && !result.knobs.empty() ? " " + describe(result.knobs) : "");
}

std::string junit_properties(const EnvironmentRecord& environment, const std::string& name) {
  std::string lines;
  const auto add = [&](std::string_view key, const std::string& value) {
    lines += fmt::format("      <property name=\"{}\" value=\"{}\"/>\n", key, markup_text(value));
  };
  for (const BackendRecord& backend : environment.backends) {
    if (backend.name != name) continue;
    add("device", backend.device);
    add("driver", backend.driver);
  }
  add("seed", concat(environment.seed));
  return concat("    <properties>\n", lines, "    </properties>\n");
}

std::string junit_suite(const RunRecord& run, const std::string& backend, JunitCounts& total) {
  const EnvironmentRecord& environment = run.environment;
  JunitCounts counts;
  std::string tests;
  for (const Result& result : run.results) {
    if (result.backend != backend) continue;
    const std::string_view mark = junit_mark(result.status, environment.strict);
    counts.add(mark);
    total.add(mark);
    // A server tracks a test by its name, and a best guess of the knobs may change.
    tests += junit_test(result, junit_name(result, environment.selection.all_knobs), mark);
  }
  return fmt::format("  <testsuite name=\"{}\" {} timestamp=\"{}\">\n{}{}  </testsuite>\n",
                     markup_text(backend), counts.attributes(),
                     markup_text(environment.date.substr(0, environment.date.find('Z'))),
                     junit_properties(environment, backend), tests);
}

}  // namespace

std::string junit_text(const RunRecord& run) {
  std::vector<std::string> backends = backend_names(run.environment);
  for (const Result& result : run.results) {
    if (std::ranges::count(backends, result.backend) == 0) backends.push_back(result.backend);
  }
  JunitCounts total;
  std::string suites;
  for (const std::string& backend : backends) suites += junit_suite(run, backend, total);
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<testsuites name=\"assay\" {} time=\"{:.3f}\">\n{}</testsuites>\n",
      total.attributes(), run.environment.seconds, suites);
}

}  // namespace assay::harness
