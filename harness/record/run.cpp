#include "harness/record/run.hpp"

#include <algorithm>
#include <set>

namespace assay::harness {

std::vector<std::string> backend_names(const EnvironmentRecord& environment) {
  std::vector<std::string> names;
  for (const BackendRecord& backend : environment.backends) {
    if (std::ranges::count(names, backend.name) == 0) names.push_back(backend.name);
  }
  return names;
}

std::map<std::string, CaseCount> judged_cases(const RunRecord& run, const std::string& backend) {
  std::map<std::string, CaseCount> by_op;
  std::set<std::string_view> selected;
  std::set<std::string_view> judged;
  for (const Result& result : run.results) {
    if (result.backend != backend || result.is_trivial) continue;
    if (selected.insert(result.case_id).second) ++by_op[result.op].selected;
    if (result.ran() && judged.insert(result.case_id).second) ++by_op[result.op].judged;
  }
  return by_op;
}

std::vector<std::string> idle_backends(const RunRecord& run) {
  // An empty shard gave them nothing to do, and what is in a tuning file they have done.
  if ((run.results.empty() && run.environment.cases == 0) || run.environment.tuned_earlier)
    return {};
  const bool all_are_trivial = std::ranges::all_of(run.results, &Result::is_trivial);
  std::vector<std::string> idle = backend_names(run.environment);
  for (const Result& result : run.results) {
    if (result.ran() && (all_are_trivial || !result.is_trivial)) std::erase(idle, result.backend);
  }
  return idle;
}

int exit_status_of(const RunRecord& run) {
  if (std::ranges::count(run.results, ResultStatus::not_run, &Result::status) > 0) {
    return interrupted_exit_status;
  }
  const auto failed = [&](const Result& result) {
    return is_failure(result.status, run.environment.strict);
  };
  if (std::ranges::any_of(run.results, failed)) return failed_exit_status;
  const std::vector<std::string> idle = idle_backends(run);
  if (idle.empty()) return 0;
  const bool named_is_idle =
      std::ranges::any_of(run.environment.backends, [&](const BackendRecord& backend) {
        return backend.named && std::ranges::count(idle, backend.name) > 0;
      });
  return named_is_idle || idle == backend_names(run.environment) ? unavailable_exit_status : 0;
}

}  // namespace assay::harness
