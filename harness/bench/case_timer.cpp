#include "harness/bench/case_timer.hpp"

namespace assay::harness {

void CaseTimer::each(Results& results,
                     const std::function<void(Result&, const BenchmarkDriver::Sampler&)>& time) {
  if (run_->spec_case().expected_fault != Status::ok) return;
  for (Result& result : results) {
    attempt(result, [&] {
      if (!memory_) memory_ = run_->prepare_timing_data();
      result.backend->worker->prepare_timing(result.algorithm.value(), *memory_,
                                             timeout_for(result, run_->options()));
    });
  }
  for (auto result = results.begin(); result != results.end();) {
    if (!result->passed()) {
      ++result;
      continue;
    }
    const Backend* const backend = result->backend;
    const DeviceGate::Pass turn = backend->worker->take_turn();
    for (; result != results.end() && result->backend == backend; ++result) {
      // The first request for a plan also runs it once to warm up.
      const auto sample = [&](int64_t count) {
        return backend->worker->time({result->algorithm.value(), count, warm_}, memory_.value(),
                                     timeout_for(*result, run_->options(), count + 1));
      };
      attempt(*result, [&] { time(*result, sample); });
    }
  }
}

}  // namespace assay::harness
