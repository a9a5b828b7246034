#include "harness/checks/timing/case_timer.hpp"

namespace assay::harness {

void CaseTimer::each(Candidates& candidates,
                     const std::function<void(Candidate&, const Sampler&)>& time) {
  if (run_->spec_case().expected_fault != Status::ok) return;
  for (Candidate& candidate : candidates) {
    attempt(candidate, [&] {
      if (!memory_) memory_ = run_->prepare_timing_data();
      candidate.backend->worker->prepare_timing(candidate.algorithm.value(), *memory_,
                                                timeout_for(candidate, run_->options()));
    });
  }
  for (auto candidate = candidates.begin(); candidate != candidates.end();) {
    if (!candidate->passed()) {
      ++candidate;
      continue;
    }
    const Backend* const backend = candidate->backend;
    const Gate::Permit turn = backend->worker->take_turn();
    for (; candidate != candidates.end() && candidate->backend == backend; ++candidate) {
      // The first request for a plan also runs it once to warm up.
      const auto sample = [&](int64_t count) {
        return backend->worker->time({candidate->algorithm.value(), count, run_->options().warm},
                                     memory_.value(),
                                     timeout_for(*candidate, run_->options(), count + 1));
      };
      attempt(*candidate, [&] { time(*candidate, sample); });
    }
  }
}

}  // namespace assay::harness
