#include "harness/cli/output_files.hpp"

#include <unistd.h>

#include <filesystem>
#include <set>
#include <system_error>

#include "assay/descriptor.hpp"
#include "assay/tuning.hpp"

namespace assay::cli {
namespace {

namespace fs = std::filesystem;

/// Finds out now, not after an hour's run, and leaves the path untouched.
void check_writable(const std::string& file) {
  if (file.empty()) return;
  const auto refuse_file = [&](int cause) {
    fail(Status::invalid_argument, "cannot write ", file, ": ",
         std::generic_category().message(cause));
  };
  std::error_code missing;
  const fs::file_status status = fs::status(file, missing);
  if (is_directory(status)) refuse_file(EISDIR);
  if (exists(status) && ::access(file.c_str(), W_OK) != 0) refuse_file(errno);
  if (exists(status) && !is_regular_file(status)) return;
  // A regular file is replaced by a new one in its folder.
  const fs::path target = exists(status) ? fs::canonical(file) : fs::absolute(file);
  std::string probe = target.string() + ".XXXXXX";
  if (!Descriptor(::mkstemp(probe.data()))) refuse_file(errno);
  ::unlink(probe.c_str());
}

void create_dump_directory(const std::string& folder) {
  if (folder.empty()) return;
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) fail(Status::invalid_argument, "cannot create ", folder, ": ", error.message());
  check_writable(fs::path(folder) / "replay.yaml");
}

}  // namespace

void check_folder_can_be_made(const std::string& folder) {
  fs::path probe = fs::absolute(folder) / "case.yaml";
  std::error_code missing;
  while (!fs::exists(probe.parent_path(), missing)) probe = probe.parent_path();
  check_writable(probe);
}

std::vector<std::string> output_files(const Arguments& arguments) {
  return {arguments.tuning_output, arguments.json_file, arguments.trace_file,
          arguments.reports.junit_file, arguments.reports.html_file};
}

void check_files(const Arguments& arguments, const std::vector<harness::Case>& cases,
                 const std::string& benchmark_output) {
  const std::string& tuning_input = arguments.options.tuning_file;
  std::set<std::string> inputs{tuning_input, arguments.reports.known_failures_file};
  inputs.insert(arguments.reports.inputs.begin(), arguments.reports.inputs.end());
  for (const harness::Case& spec_case : cases) inputs.insert(*spec_case.position.file);
  std::set<fs::path> taken;
  std::error_code not_a_file;
  for (const std::string& input : inputs) taken.insert(fs::canonical(input, not_a_file));

  std::vector<std::string> outputs = output_files(arguments);
  outputs.push_back(benchmark_output);
  for (const std::string& output : outputs) {
    check_writable(output);
    if (output.empty() || fs::is_other(output)) continue;
    if (!taken.insert(fs::weakly_canonical(fs::absolute(output), not_a_file)).second) {
      fail(Status::invalid_argument, "cannot write ", output,
           ": this command also uses it for something else");
    }
  }
  if (!tuning_input.empty()) read_tuning_file(tuning_input);
  if (fs::exists(arguments.tuning_output)) read_tuning_file(arguments.tuning_output);
  create_dump_directory(arguments.options.dump_directory);
}

}  // namespace assay::cli
