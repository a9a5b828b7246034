// The shell command that repeats one result.
#pragma once

#include <filesystem>
#include <string>

#include "harness/checks/candidate.hpp"

namespace assay::harness {

/// It works from the folder that the run began in.
std::string repro_command(const Candidate& candidate, const RunOptions& options);
/// For trouble that belongs to no case: the whole run again, on the candidate's backend.
std::string repro_of_run(const Candidate& candidate, const RunOptions& options);
/// For the first line of a spec that repeats the result. It works from any folder.
std::string replay_command(const std::filesystem::path& spec, const Candidate& candidate,
                           const RunOptions& options);

}  // namespace assay::harness
