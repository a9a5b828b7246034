#include "harness/executor/warnings.hpp"

#include <cstdio>
#include <mutex>
#include <set>

namespace assay::harness {

void warn_once(const std::string& warning) {
  static std::mutex mutex;
  static std::set<std::string> shown;
  const std::lock_guard lock(mutex);
  const auto [line, is_new] = shown.insert("assay: warning: " + warning + "\n");
  if (is_new) std::fputs(line->c_str(), stderr);
}

}  // namespace assay::harness
