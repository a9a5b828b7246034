#include "harness/cli/output_files.hpp"

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <regex>
#include <set>
#include <system_error>

#include "assay/descriptor.hpp"
#include "assay/tuning.hpp"
#include "harness/cases/file_name.hpp"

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

/// What a file is, if it is something that Assay reads and never writes as a result. A shell's
/// pattern puts one after an option easily: `--json *.yaml`.
std::optional<std::string> kind_of_input(const fs::path& file) {
  std::error_code missing;
  if (!fs::is_regular_file(file, missing) || fs::file_size(file, missing) == 0) return std::nullopt;
  const std::string extension = lowercase(file.extension().string());
  if (extension == ".yaml" || extension == ".yml") return "a YAML file";
  static const std::set<std::string> sources{".c",   ".cc",  ".cl", ".cpp", ".cu",
                                             ".cuh", ".cxx", ".h",  ".hpp", ".py"};
  if (sources.contains(extension)) return "a source file";
  std::string start(1 << 16, '\0');
  start.resize(std::ifstream(file).read(start.data(), std::ssize(start)).gcount());
  if (start.starts_with("\x93NUMPY")) return "a .npy file";
  if (start.starts_with("\177ELF")) return "a plugin or a program";
  // In a results file, "cases" is a number.
  static const std::regex list_key(
      R"((^|[\n{,])[ \t]{0,64}["']?(cases|known_failures)["']?[ \t]{0,64}:[ \t]{0,64}[\[\r\n#&])");
  if (std::regex_search(start, list_key)) return "a spec or a list of known failures";
  return std::nullopt;
}

/// A dump writes over the files of an earlier one, which may be what is being replayed.
void check_dump_spares_specs(const fs::path& folder, const std::vector<harness::Case>& cases) {
  if (folder.empty()) return;
  for (const harness::Case& spec_case : cases) {
    const fs::path spec = *spec_case.position.file;
    std::error_code missing;
    if (spec.filename() == "replay.yaml" &&
        fs::equivalent(fs::absolute(spec).parent_path() / "..",
                       folder / harness::safe_file_name(spec_case.id), missing)) {
      fail(Status::invalid_argument, "--dump ", folder.string(), " would replace ", spec.string(),
           "; name another folder");
    }
  }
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
    if (const auto kind = kind_of_input(output)) {
      fail(Status::invalid_argument, "cannot write ", output, ": it is ", *kind,
           ", which no output replaces");
    }
  }
  if (!tuning_input.empty()) read_tuning_file(tuning_input);
  if (fs::exists(arguments.tuning_output)) read_tuning_file(arguments.tuning_output);
  check_dump_spares_specs(arguments.options.dump_directory, cases);
  create_dump_directory(arguments.options.dump_directory);
}

}  // namespace assay::cli
