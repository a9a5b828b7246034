// The files that a run is written to.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/cli/arguments.hpp"

namespace assay::cli {

struct RunFile {
  std::string path;
  std::function<void(const harness::RunRecord&)> write;
};

/// Those of --junit and --html.
std::vector<RunFile> report_files(const Arguments& arguments);
/// Those, and of --json and --trace.
std::vector<RunFile> run_files(const Arguments& arguments);

/// Tries every file. Prints why one cannot be written, and then returns false.
bool write_all(const std::vector<RunFile>& files, const harness::RunRecord& run);
/// For a run that is not over. It leaves out pipes and devices, which cannot be written twice.
void write_checkpoint(const std::vector<RunFile>& files, const harness::RunRecord& run);
/// Replaces what an earlier run left, before anything can kill this one. Those of --resume stay.
void begin_files(const Arguments& arguments, const std::vector<RunFile>& files,
                 const harness::EnvironmentRecord& environment);

/// Marks a run that has no other sign of being unfinished.
harness::Result unfinished_run(const harness::EnvironmentRecord& environment);

/// Prints what `work` throws.
bool succeeds(const std::function<void()>& work);

/// Standard error if an output file takes standard output.
std::FILE* table_stream(const Arguments& arguments);

}  // namespace assay::cli
