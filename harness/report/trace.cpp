#include "harness/report/trace.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "assay/algorithm.hpp"

namespace assay::harness {
namespace {

using TraceEvent = nlohmann::ordered_json;

TraceEvent naming_event(const char* what, size_t process, size_t thread, const std::string& name) {
  return {
      {"ph", "M"}, {"name", what}, {"pid", process}, {"tid", thread}, {"args", {{"name", name}}}};
}

void add_step_events(const Result& result, size_t process, size_t thread, TraceEvent& events) {
  double start = 0;
  for (const TracedStep& step : result.trace) {
    events.push_back({{"ph", "X"},
                      {"name", step.name},
                      {"cat", step.op},
                      {"pid", process},
                      {"tid", thread},
                      {"ts", start},
                      {"dur", step.time_us},
                      {"args",
                       {{"case", result.case_id},
                        {"algorithm", step.algorithm},
                        {"knobs", describe(step.knobs)},
                        {"flops", step.flops},
                        {"bytes", step.bytes}}}});
    start += step.time_us;
  }
}

}  // namespace

std::string trace_json(const RunRecord& run) {
  TraceEvent events = TraceEvent::array();
  size_t process = 0;
  size_t thread = 0;
  for (const std::string& name : backend_names(run.environment)) {
    const auto backend = std::ranges::find(run.environment.backends, name, &BackendRecord::name);
    events.push_back(
        naming_event("process_name", ++process, 0, concat(name, ": ", backend->device)));
    for (const Result& result : run.results) {
      if (result.backend != name || result.trace.empty()) continue;
      events.push_back(naming_event("thread_name", process, ++thread,
                                    concat(result.case_id, " ", result.algorithm.value_or(""))));
      add_step_events(result, process, thread, events);
    }
  }
  const TraceEvent document{{"displayTimeUnit", "ns"}, {"traceEvents", events}};
  return document.dump(1, ' ', false, TraceEvent::error_handler_t::replace) + "\n";
}

}  // namespace assay::harness
