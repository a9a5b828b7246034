// What a results file says of the command and the machine.
#pragma once

#include "harness/cli/arguments.hpp"

namespace assay::cli {

/// All but the backends, the jobs and the time taken.
harness::EnvironmentRecord environment_of(const Arguments& arguments,
                                          const harness::SelectedCases& selected);

}  // namespace assay::cli
