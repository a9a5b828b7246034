#include "harness/schedule/jobs.hpp"

#include <malloc.h>

#include <algorithm>
#include <future>

#include "harness/checks/clean_up.hpp"
#include "harness/checks/recording.hpp"
#include "harness/executor/interrupt.hpp"
#include "harness/executor/warnings.hpp"
#include "harness/schedule/job_count.hpp"

namespace assay::harness {
namespace {

void free_case_memory(Backends& backends) {
  backends.images->before.discard();
  backends.images->after.discard();
#ifdef __GLIBC__
  ::malloc_trim(0);
#endif
}

}  // namespace

Jobs::Jobs(const RunOptions& options, std::optional<uint64_t> wanted, uint64_t case_count)
    : options_(options) {
  Job& first = jobs_.emplace_back(resources_);
  first.backends = open_backends(options, first.gate);
  const size_t count = choose_job_count(wanted, options, first.backends, case_count);
  for (Backend& backend : first.backends.open) {
    if (backend.device_indices.size() > count) backend.device_indices.resize(count);
  }
  while (jobs_.size() < count) jobs_.emplace_back(resources_);
}

void Jobs::run(const Work& work) {
  std::vector<std::future<void>> others;
  for (size_t index = 1; index < count(); ++index) {
    others.push_back(std::async(std::launch::async, [&, index] { run_job(index, work); }));
  }
  run_job(0, work);
  for (std::future<void>& other : others) other.get();
}

void Jobs::run_job(size_t index, const Work& work) {
  Job& job = jobs_[index];
  job.machine = resources_.of(Resource::machine).take_share();
  std::exception_ptr trouble;
  try {
    if (index == 0 || open(index)) run_cases(index, work);
    end_workers(job, work);
  } catch (const Interrupted&) {
  } catch (...) {
    trouble = std::current_exception();
    is_stopping_ = true;
  }
  // A worker is killed when the thread that started it ends, and a profiler's report with it.
  job.backends.stop_workers();
  job.gate.end_case();
  job.machine.reset();
  if (trouble) std::rethrow_exception(trouble);
}

/// A device may refuse a further context. The other jobs then take this one's cases.
bool Jobs::open(size_t index) {
  try {
    jobs_[index].backends = open_backends_like(backends(), index, options_, jobs_[index].gate);
    return true;
  } catch (const Error& error) {
    warn_once(concat("job ", index + 1, " is left out: ", error.what()));
    return false;
  }
}

void Jobs::run_cases(size_t index, const Work& work) {
  Job& job = jobs_[index];
  while (!is_stopping_) {
    const std::optional<NumberedCase> next = work.next(index);
    if (!next) return;
    if (resources_.of(Resource::machine).is_awaited()) rejoin(job, work, false);
    Candidates candidates = check(job, next->spec_case, work);
    const bool retries =
        count() > 1 && std::ranges::any_of(candidates, &Candidate::ran_out_of_memory);
    if (retries) {
      rejoin(job, work, true);
      candidates = check(job, next->spec_case, work);
      rejoin(job, work, false);
    }
    work.done(next->number, results_of(candidates, options_));
  }
}

Candidates Jobs::check(Job& job, const Case& spec_case, const Work& work) {
  throw_if_interrupted();
  Candidates candidates = work.check(spec_case, job.backends);
  if (job.gate.holds_too_much_to_keep(count())) free_case_memory(job.backends);
  job.gate.end_case();
  return candidates;
}

void Jobs::end_workers(Job& job, const Work& work) {
  for (Result& failure : shut_down(job.backends, options_)) work.failed_to_end(std::move(failure));
}

/// Leaves the machine to whoever waits for it, then waits for a share of it, or for all.
void Jobs::rejoin(Job& job, const Work& work, bool alone) {
  end_workers(job, work);
  job.machine.reset();
  Semaphore& machine = resources_.of(Resource::machine);
  job.machine = alone ? machine.take_all() : machine.take_share();
}

}  // namespace assay::harness
