#include "harness/runner/result.hpp"

#include <algorithm>

#include "harness/worker/interrupt.hpp"

namespace assay::harness {

std::string to_string(Verdict verdict) {
  switch (verdict) {
    case Verdict::pass: return "pass";
    case Verdict::fail: return "fail";
    case Verdict::crash: return "crash";
    case Verdict::timeout: return "timeout";
    case Verdict::unsupported: return "unsupported";
    case Verdict::skipped: return "skipped";
    case Verdict::not_run: break;
  }
  return "not_run";
}

bool is_failure(Verdict verdict, bool strict) {
  if (verdict == Verdict::unsupported || verdict == Verdict::skipped) return strict;
  return verdict != Verdict::pass && verdict != Verdict::not_run;
}

std::vector<std::string> idle_backends(const Results& results, const Backends& backends) {
  std::vector<std::string> idle;
  if (results.empty()) return idle;  // An empty shard gave them nothing to do.
  for (const Backend& backend : backends.open) {
    const bool ran = std::ranges::any_of(results, [&](const Result& result) {
      return result.backend == &backend && (result.passed() || is_failure(result.verdict, false));
    });
    if (!ran) idle.push_back(backend.label);
  }
  return idle;
}

int exit_status_of(const Results& results, const Backends& backends, const RunOptions& options) {
  if (std::ranges::count(results, Verdict::not_run, &Result::verdict) > 0) {
    return interrupted_exit_status;
  }
  const auto failed = [&](const Result& result) {
    return is_failure(result.verdict, options.strict);
  };
  if (std::ranges::any_of(results, failed)) return 1;
  const size_t idle = idle_backends(results, backends).size();
  return idle == backends.open.size() || (idle > 0 && !options.backends.empty()) ? 3 : 0;
}

}  // namespace assay::harness
