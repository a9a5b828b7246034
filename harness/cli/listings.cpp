// The commands that only print: cases, devices and support.
#include <fmt/core.h>

#include <algorithm>

#include "assay/files.hpp"
#include "harness/cases/abi_cases.hpp"
#include "harness/cases/load.hpp"
#include "harness/checks/recording.hpp"
#include "harness/checks/support.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/installation.hpp"
#include "harness/cli/output_files.hpp"
#include "harness/executor/backends.hpp"
#include "harness/executor/plugin_files.hpp"
#include "harness/executor/python.hpp"
#include "harness/record/units.hpp"
#include "harness/report/support_report.hpp"

namespace assay::cli {
namespace {

void print_devices(const harness::PluginInfo& plugin) {
  fmt::print("{} {}\n", plugin.name, plugin.version);
  const uint32_t chosen = harness::default_device(plugin.devices);
  for (uint32_t index = 0; index < plugin.devices.size(); ++index) {
    const DeviceInfo& device = plugin.devices[index];
    std::vector<std::string> facts{device.kind == DeviceKind::gpu   ? "GPU"
                                   : device.kind == DeviceKind::cpu ? "CPU"
                                                                    : "other"};
    if (device.memory_bytes != 0) facts.push_back(harness::format_bytes(device.memory_bytes));
    if (!device.driver.empty()) facts.push_back(device.driver);
    fmt::print("  {}: {} ({}){}\n", index, device.name, join(facts),
               index == chosen ? ", the default" : "");
  }
}

/// On a user's own specs, Assay's backends need not prove their ABI again.
bool wants_abi_checks(const Arguments& arguments) {
  if (arguments.options.command != "run" && arguments.options.command != "list") return false;
  const auto in_python = [](const std::string& backend) {
    return harness::python_backend(backend).has_value();
  };
  const auto is_path = [&, known = harness::known_backends(plugin_folder())](const auto& backend) {
    return std::ranges::count(known, backend) == 0 && !in_python(backend);
  };
  const std::vector<std::string>& backends = arguments.options.backends;
  if (!backends.empty() && std::ranges::all_of(backends, in_python)) return false;
  return arguments.abi_checks.value_or(arguments.paths.empty() ||
                                       std::ranges::any_of(backends, is_path));
}

}  // namespace

harness::SelectedCases load_selected_cases(const Arguments& arguments) {
  std::vector<std::filesystem::path> paths(arguments.paths.begin(), arguments.paths.end());
  if (paths.empty()) paths.push_back(installed_specs() / "conformance");
  std::vector<harness::Case> cases = harness::load_specs(paths, arguments.options.math);
  for (const std::string& output : arguments.options.without) harness::remove_output(cases, output);
  if (wants_abi_checks(arguments)) harness::add_abi_cases(cases, arguments.selection);
  return harness::select_cases(std::move(cases), arguments.selection);
}

int list_cases(const Arguments& arguments) {
  const harness::SelectedCases selected = load_selected_cases(arguments);
  for (const harness::Case& spec_case : selected.cases) fmt::print("{}\n", spec_case.id);
  if (selected.large_left_out > 0) {
    std::fflush(stdout);
    fmt::print(stderr, "large cases left out: {}; add --tag large\n", selected.large_left_out);
  }
  return 0;
}

int list_devices(const Arguments& arguments) {
  const harness::RunOptions& options = arguments.options;
  const bool named = !options.backends.empty();
  const harness::ImagePair images;
  int status = 0;
  for (const std::string& backend :
       named ? options.backends : harness::known_backends(plugin_folder())) {
    try {
      print_devices(harness::load_backend(backend, images, options)->plugin());
    } catch (const Error& error) {
      if (error.status() != Status::unavailable) throw;
      fmt::print("{}\n  unavailable: {}\n", backend, error.what());
      if (named) status = harness::unavailable_exit_status;
    }
  }
  return status;
}

int list_support(const Arguments& arguments) {
  const harness::RunOptions& options = arguments.options;
  const harness::SelectedCases selected = load_selected_cases(arguments);
  check_files(arguments, selected.cases);
  harness::Gate open_gate;
  harness::Backends backends = harness::open_backends(options, open_gate);
  const harness::SupportMatrix matrix = harness::survey_support(selected.cases, backends, options);
  for (harness::Backend& backend : backends.open)
    backend.device_indices.resize(1);  // The one asked.
  harness::EnvironmentRecord environment;
  harness::record_backends(backends, options, environment);
  std::fputs(harness::support_tables(matrix, environment).c_str(),
             arguments.json_file == "/dev/stdout" ? stderr : stdout);
  if (!arguments.json_file.empty()) {
    write_file_atomically(arguments.json_file, harness::support_json(matrix, environment));
  }
  return 0;
}

}  // namespace assay::cli
