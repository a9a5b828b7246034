#include "assay/error.hpp"

namespace assay {

std::string to_string(Status status) {
  switch (status) {
    case Status::ok: return "ok";
    case Status::unsupported: return "unsupported";
    case Status::invalid_argument: return "invalid_argument";
    case Status::workspace_too_small: return "workspace_too_small";
    case Status::out_of_memory: return "out_of_memory";
    case Status::unavailable: return "unavailable";
    case Status::index_out_of_range: return "index_out_of_range";
    case Status::invalid_lengths: return "invalid_lengths";
    case Status::device_error: return "device_error";
    case Status::internal_error: return "internal_error";
  }
  return concat("status ", static_cast<AssayStatus>(status));
}

}  // namespace assay
