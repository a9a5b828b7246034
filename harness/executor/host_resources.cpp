#include "harness/executor/host_resources.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>
#include <vector>

#include "assay/tensor.hpp"
#include "reference/arrays/parallel.hpp"

namespace assay::harness {
namespace {

/// A limit may be set on any group above the process's own: Slurm sets it on the job's.
std::vector<std::filesystem::path> control_groups(const std::string& controller) {
  const std::filesystem::path root = "/sys/fs/cgroup";
  std::vector<std::filesystem::path> folders{root, root / controller};
  std::ifstream memberships("/proc/self/cgroup");
  for (std::string id, names, group; std::getline(memberships, id, ':') &&
                                     std::getline(memberships, names, ':') &&
                                     std::getline(memberships, group);) {
    // Version 2 names no controller.
    const bool applies =
        names.empty() || ("," + names + ",").find("," + controller + ",") != std::string::npos;
    if (!applies) continue;
    std::filesystem::path folder = root / names;
    for (const auto& part : std::filesystem::path(group).relative_path()) {
      folders.push_back(folder /= part);
    }
  }
  return folders;
}

uint64_t measure_available_host_bytes() {
  uint64_t available = std::numeric_limits<uint64_t>::max();
  std::ifstream meminfo("/proc/meminfo");
  for (std::string word; meminfo >> word;) {
    uint64_t kibibytes = 0;
    if (word == "MemAvailable:" && meminfo >> kibibytes) available = kibibytes * 1024;
  }
  for (const std::filesystem::path& group : control_groups("memory")) {
    for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
      uint64_t limit = 0;
      if (std::ifstream(group / file) >> limit) available = std::min(available, limit);
    }
  }
  return available;
}

}  // namespace

uint64_t available_host_bytes() {
  // Once only: later, memory that earlier cases left for reuse would count as taken.
  static const uint64_t available = measure_available_host_bytes();
  return available;
}

size_t available_cores() {
  int64_t cores = reference::usable_cores();
  for (const std::filesystem::path& group : control_groups("cpu")) {
    int64_t quota = 0;
    int64_t period = 0;
    if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
      std::ifstream(group / "cpu.cfs_quota_us") >> quota;
      std::ifstream(group / "cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) cores = std::min(cores, ceil_div(quota, period));
  }
  return cores;
}

}  // namespace assay::harness
