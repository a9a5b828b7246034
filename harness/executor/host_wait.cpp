#include "harness/executor/host_wait.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace assay::harness {

double HostWait::seconds_waited() {
  double seconds = 0;
  std::error_code ignored;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", ignored)) {
    double running_ns = 0;
    double waiting_ns = 0;
    std::ifstream(thread.path() / "schedstat") >> running_ns >> waiting_ns;
    seconds += waiting_ns / 1e9;
  }
  return seconds;
}

double HostWait::share() const {
  // A thread that ends takes its count with it.
  return std::max(seconds_waited() - waited_before_, 0.0) / elapsed_.seconds();
}

}  // namespace assay::harness
