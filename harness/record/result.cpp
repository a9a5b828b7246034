#include "harness/record/result.hpp"

namespace assay::harness {

std::string to_string(ResultStatus status) {
  switch (status) {
    case ResultStatus::pass: return "pass";
    case ResultStatus::fail: return "fail";
    case ResultStatus::inconclusive: return "inconclusive";
    case ResultStatus::crash: return "crash";
    case ResultStatus::timeout: return "timeout";
    case ResultStatus::unsupported: return "unsupported";
    case ResultStatus::skipped: return "skipped";
    case ResultStatus::xfail: return "xfail";
    case ResultStatus::xpass: return "xpass";
    case ResultStatus::not_run: break;
  }
  return "not_run";
}

bool is_failure(ResultStatus status, bool strict) {
  if (status == ResultStatus::unsupported || status == ResultStatus::skipped) return strict;
  return status == ResultStatus::fail || status == ResultStatus::inconclusive ||
         status == ResultStatus::crash || status == ResultStatus::timeout;
}

}  // namespace assay::harness
