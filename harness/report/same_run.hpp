// Whether two sets of results belong to one run.
#pragma once

#include <string>

#include "harness/record/run.hpp"

namespace assay::harness {

struct RunPart {
  std::string name;
  const EnvironmentRecord& environment;
  std::string selection;  ///< As JSON, which may have a later release's fields.
};

/// Throws an Error that names the first difference.
void check_same_run(const RunPart& first, const RunPart& other);

/// The same, for a run that is to go on from `file`: also the same shard, with the same plugins.
void check_can_resume(const std::string& file, const EnvironmentRecord& stored,
                      const EnvironmentRecord& now);

}  // namespace assay::harness
