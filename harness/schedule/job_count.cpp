#include "harness/schedule/job_count.hpp"

#include <algorithm>
#include <fstream>

#include "harness/executor/host_resources.hpp"
#include "harness/executor/warnings.hpp"

namespace assay::harness {
namespace {

/// Fewer do not repay starting a driver.
constexpr uint64_t least_cases_per_job = 8;
/// Contexts take turns on a GPU, so more would only wait.
constexpr uint64_t most_jobs_per_gpu = 16;
/// Four times what a driver and a compiler take of the host's memory, or a context of a GPU's.
constexpr uint64_t bytes_per_worker = uint64_t{2} << 30;

bool is_under_a_debugger() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (word == "TracerPid:") return status >> word && word != "0";
  }
  return false;
}

uint64_t jobs_for_checking(const Backends& backends) {
  const uint64_t bytes_per_job = bytes_per_worker * backends.open.size();
  uint64_t jobs = std::min<uint64_t>(available_cores(), available_host_bytes() / bytes_per_job);
  for (const Backend& backend : backends.open) {
    if (backend.slot == host_slot || backend.device.memory_bytes == 0) continue;
    const uint64_t each =
        std::clamp<uint64_t>(backend.device.memory_bytes / bytes_per_job, 1, most_jobs_per_gpu);
    jobs = std::min(jobs, each * backend.device_indices.size());
  }
  return jobs;
}

}  // namespace

size_t choose_job_count(std::optional<uint64_t> wanted, const RunOptions& options,
                        const Backends& backends, uint64_t case_count) {
  const bool is_timed = options.is_timed() || options.trace;
  const bool times_the_host =
      is_timed && std::ranges::count(backends.open, host_slot, &Backend::slot) > 0;
  uint64_t devices = 1;
  for (const Backend& backend : backends.open) {
    devices = std::max<uint64_t>(devices, backend.device_indices.size());
  }

  uint64_t jobs = 1;
  if (wanted) {
    jobs = *wanted;
  } else if (!times_the_host && !is_under_a_debugger()) {
    jobs = std::min(is_timed ? devices : jobs_for_checking(backends),
                    case_count / least_cases_per_job);
    if (!options.devices.empty()) jobs = std::max(jobs, devices);
  }
  jobs = std::max<uint64_t>(std::min(jobs, case_count), 1);
  if (times_the_host && jobs > 1) {
    warn_once("other jobs' references disturb times on a CPU; use --jobs 1");
  }
  return jobs;
}

}  // namespace assay::harness
