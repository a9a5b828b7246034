// What a source has and Assay cannot express.
#pragma once

#include <string>

#include "assay/error.hpp"

namespace assay::importer {

struct LeftOut {
  std::string name;
  std::string reason;  ///< One of a few, so that they can be counted.
  std::string detail;  ///< The op or type at fault.
  int64_t count = 1;   ///< How often the source has it.
};

inline const std::string unknown_parameter =
    "a parameter is computed as the model runs, or its file is missing";

[[noreturn]] inline void leave_out(const std::string& reason, const std::string& detail) {
  throw Error(Status::unsupported, reason, detail);
}

/// For what translating `name` threw.
inline LeftOut left_out_by(const Error& error, const std::string& name) {
  if (error.status() == Status::unsupported) return {name, error.what(), error.subject()};
  return {name, "Assay's op refuses the operands", error.what()};
}

}  // namespace assay::importer
