// The main function of a worker process.
#pragma once

#include <optional>

namespace assay::harness {

/// The program of a worker calls this first. If it was started as a worker, this answers
/// requests until the harness has finished, and returns the exit status.
std::optional<int> serve_if_worker(int argc, char** argv);

}  // namespace assay::harness
