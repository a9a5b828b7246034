// The command line, parsed.
#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "harness/cases/selection.hpp"
#include "harness/checks/options.hpp"
#include "harness/import/given_shapes.hpp"
#include "harness/record/known_failures.hpp"
#include "harness/report/regressions.hpp"

namespace assay::cli {

struct FuzzArguments {
  uint64_t first = 0;
  std::optional<uint64_t> cases;
  std::optional<double> seconds;
  std::string folder = "assay-found";
  bool only_prints = false;
  bool realistic = false;
};

struct ImportArguments {
  std::string source;
  std::string output;
  std::string name;
  importer::GivenShapes shapes;
  std::string dtype;
  bool force = false;
};

struct ReportArguments {
  std::vector<std::string> inputs;  ///< Results files.
  std::string junit_file;
  std::string html_file;
  std::string known_failures_file;
  std::vector<harness::KnownFailure> known_failures;
  harness::CompareOptions compare;
};

struct Arguments {
  std::vector<std::string> words;  ///< As they were given.
  harness::RunOptions options;
  std::optional<uint64_t> jobs;
  std::vector<std::string> paths;
  harness::Selection selection;
  std::optional<bool> abi_checks;  ///< From --abi or --no-abi.
  std::string json_file;
  std::string trace_file;
  std::string tuning_output;
  std::vector<std::string> benchmark_flags;
  std::string new_plugin_folder;
  std::string new_plugin_kind;
  std::string op_pages;  ///< Of --markdown.
  FuzzArguments fuzz;
  ImportArguments importing;
  ReportArguments reports;
  bool quiet = false;
  bool resume = false;
};

/// Gives an exit status instead if it has printed help, the version or what is wrong.
std::variant<Arguments, int> parse_arguments(int argc, char** argv);

}  // namespace assay::cli
