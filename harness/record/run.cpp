#include "harness/record/run.hpp"

#include <algorithm>

namespace assay::harness {

std::vector<std::string> backend_names(const EnvironmentRecord& environment) {
  std::vector<std::string> names;
  for (const BackendRecord& backend : environment.backends) {
    if (std::ranges::count(names, backend.name) == 0) names.push_back(backend.name);
  }
  return names;
}

std::vector<std::string> idle_backends(const RunRecord& run) {
  if (run.results.empty()) return {};  // An empty shard gave them nothing to do.
  std::vector<std::string> idle = backend_names(run.environment);
  for (const Result& result : run.results) {
    if (result.ran()) std::erase(idle, result.backend);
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
