// The ABI's statuses as an exception.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "assay/plugin.h"
#include "assay/text.hpp"

namespace assay {

enum class Status : AssayStatus {
  ok = ASSAY_OK,
  unsupported = ASSAY_UNSUPPORTED,
  invalid_argument = ASSAY_INVALID_ARGUMENT,
  workspace_too_small = ASSAY_WORKSPACE_TOO_SMALL,
  out_of_memory = ASSAY_OUT_OF_MEMORY,
  unavailable = ASSAY_UNAVAILABLE,
  index_out_of_range = ASSAY_INDEX_OUT_OF_RANGE,
  invalid_lengths = ASSAY_INVALID_LENGTHS,
  device_error = ASSAY_DEVICE_ERROR,
  internal_error = ASSAY_INTERNAL_ERROR,
};

std::string to_string(Status status);

class Error : public std::runtime_error {
 public:
  Error(Status status, const std::string& message, std::string subject = {})
      : std::runtime_error(message), status_(status), subject_(std::move(subject)) {}

  Status status() const { return status_; }
  /// The operand or attribute at fault, if there is one; a spec error points at it.
  const std::string& subject() const { return subject_; }

 private:
  Status status_;
  std::string subject_;
};

template <class... Parts>
[[noreturn]] void fail(Status status, const Parts&... parts) {
  throw Error(status, concat(parts...));
}

/// Refuses an impossible problem because of one operand or attribute.
template <class... Parts>
[[noreturn]] void refuse(std::string_view subject, const Parts&... parts) {
  throw Error(Status::invalid_argument, concat(parts...), std::string(subject));
}

}  // namespace assay
