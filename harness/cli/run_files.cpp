#include "harness/cli/run_files.hpp"

#include <algorithm>

#include "assay/files.hpp"
#include "harness/cli/output_files.hpp"
#include "harness/executor/warnings.hpp"
#include "harness/record/results_file.hpp"
#include "harness/report/html/page.hpp"
#include "harness/report/junit.hpp"
#include "harness/report/trace.hpp"

namespace assay::cli {
namespace {

bool can_be_replaced(const std::string& path) {
  std::error_code missing;
  // /dev/stdout may lead to a regular file.
  const bool names_a_descriptor =
      path.starts_with("/dev/std") || path.starts_with("/dev/fd/") || path.starts_with("/proc/");
  return !names_a_descriptor && !std::filesystem::is_other(path, missing);
}

void add_file(std::vector<RunFile>& files, const std::string& path,
              std::string (*render)(const harness::RunRecord&)) {
  if (path.empty()) return;
  files.push_back(
      {path, [=](const harness::RunRecord& run) { write_file_atomically(path, render(run)); }});
}

}  // namespace

bool succeeds(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::exception& error) {
    std::fputs(concat("assay: ", error.what(), "\n").c_str(), stderr);
    return false;
  }
}

std::FILE* table_stream(const Arguments& arguments) {
  return std::ranges::count(output_files(arguments), "/dev/stdout") > 0 ? stderr : stdout;
}

std::vector<RunFile> report_files(const Arguments& arguments) {
  std::vector<RunFile> files;
  add_file(files, arguments.reports.junit_file, harness::junit_text);
  add_file(files, arguments.reports.html_file, harness::html_text);
  return files;
}

std::vector<RunFile> run_files(const Arguments& arguments) {
  std::vector<RunFile> files;
  add_file(files, arguments.json_file,
           [](const harness::RunRecord& run) { return harness::results_text(run); });
  std::ranges::move(report_files(arguments), std::back_inserter(files));
  add_file(files, arguments.trace_file, harness::trace_json);
  return files;
}

bool write_all(const std::vector<RunFile>& files, const harness::RunRecord& run) {
  bool has_all = true;
  for (const RunFile& file : files) has_all &= succeeds([&] { file.write(run); });
  return has_all;
}

void write_checkpoint(const std::vector<RunFile>& files, const harness::RunRecord& run) {
  for (const RunFile& file : files) {
    try {
      if (can_be_replaced(file.path)) file.write(run);
    } catch (const std::exception& error) {
      harness::warn_once(error.what());
    }
  }
}

harness::Result unfinished_run(const harness::EnvironmentRecord& environment) {
  return {
      .case_id = std::string(harness::shutdown_id),
      .is_trivial = true,
      .backend = environment.backends.empty() ? "assay" : environment.backends.front().name,
      .status = harness::ResultStatus::not_run,
      .message = environment.backends.empty() ? "no backend was started" : "the run did not end"};
}

void begin_files(const Arguments& arguments, const std::vector<RunFile>& files,
                 const harness::EnvironmentRecord& environment) {
  for (const RunFile& file : files) {
    std::error_code missing;
    const bool is_stale = can_be_replaced(file.path) &&
                          std::filesystem::file_size(file.path, missing) > 0 && !missing;
    if (!is_stale || (arguments.resume && file.path == arguments.json_file)) continue;
    // On a full disk, an empty file is still better than the last run's.
    if (!write_all({file}, {environment, {unfinished_run(environment)}}))
      std::filesystem::resize_file(file.path, 0);
  }
}

}  // namespace assay::cli
