#include "backends/common/runtime/vendor.hpp"

#include "backends/common/runtime/shared_library.hpp"

namespace assay::backend {

std::vector<author::Candidate> Vendor::offer(const Problem& problem, const Query& query) {
  if (is_left_out_) return {};
  try {
    return candidates(problem, query);
  } catch (const MissingLibrary&) {
    is_left_out_ = true;
  } catch (const Error& error) {
    const bool cannot_start = error.status() == Status::unavailable;
    if (cannot_start) is_left_out_ = true;
    const std::string warning = concat(
        name_, cannot_start ? " cannot start, and is left out: " : " is left out where it fails: ",
        error.what());
    const std::lock_guard lock(mutex_);
    if (warnings_.insert(warning).second) warn_(warning);
  }
  return {};
}

}  // namespace assay::backend
