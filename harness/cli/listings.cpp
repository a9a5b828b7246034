// The commands that only print: cases, devices and ops.
#include <fmt/core.h>

#include "assay/op.hpp"
#include "harness/cli/commands.hpp"
#include "harness/report/units.hpp"
#include "harness/runner/backends.hpp"
#include "harness/runner/installation.hpp"
#include "harness/spec/load.hpp"

namespace assay::cli {
namespace {

void print_devices(const harness::PluginInfo& plugin) {
  fmt::print("{} {}\n", plugin.name, plugin.version);
  const uint32_t chosen = harness::choose_device(plugin.devices, "");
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

std::string attribute_type(const AttributeDefinition& attribute) {
  switch (attribute.type) {
    case AttributeType::boolean: return "true or false";
    case AttributeType::integer: return "an integer";
    case AttributeType::real:
    case AttributeType::number: return "a number";
    case AttributeType::text: return "a string";
    case AttributeType::choice: return join(attribute.choices, " or ");
    case AttributeType::int_per_axis: return "an integer, or one per axis";
    case AttributeType::bool_per_axis: return "true or false, or one per axis";
    case AttributeType::padding: break;
  }
  return "an integer, one per axis, [[before, after], ...] or same";
}

void print_op_line(std::string_view kind, const std::string& name, std::vector<std::string> facts) {
  std::erase(facts, "");
  fmt::print("  {:<9} {:<20} {}\n", kind, name, join(facts, "; "));
}

void print_operands(std::string_view kind, const std::vector<OperandDefinition>& operands) {
  for (const OperandDefinition& operand : operands) {
    print_op_line(
        kind, operand.name,
        {operand.summary, operand.optional ? "optional" : "",
         operand.may_alias.empty() ? "" : "may alias " + join(operand.may_alias, " or ")});
  }
}

void print_op(const OpDefinition& op) {
  fmt::print("{}: {}\n", op.name, op.summary);
  print_operands("input", op.inputs);
  print_operands("output", op.outputs);
  for (const AttributeDefinition& attribute : op.attributes) {
    print_op_line(
        "attribute",
        attribute.name + (attribute.fallback ? " = " + describe(*attribute.fallback) : ""),
        {attribute.summary, attribute_type(attribute)});
  }
}

}  // namespace

harness::SelectedCases load_selected_cases(const Arguments& arguments) {
  std::vector<std::filesystem::path> paths(arguments.paths.begin(), arguments.paths.end());
  if (paths.empty()) paths.push_back(harness::installed_specs() / "conformance");
  return harness::select_cases(harness::load_specs(paths), arguments.selection);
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
  const harness::RunOptions& options = arguments.run.options;
  const bool named = !options.backends.empty();
  const harness::ImagePair images;
  int status = 0;
  for (const std::string& backend : named ? options.backends : harness::known_backends()) {
    try {
      print_devices(harness::load_backend(backend, images, options)->plugin());
    } catch (const Error& error) {
      if (error.status() != Status::unavailable) throw;
      fmt::print("{}\n  unavailable: {}\n", backend, error.what());
      if (named) status = unavailable_exit_status;
    }
  }
  return status;
}

int list_ops(const Arguments& arguments) {
  std::vector<std::string> known;
  for (const auto& [name, op] : all_ops()) known.push_back(name);
  const char* separator = "";
  for (const std::string& name :
       arguments.selection.ops.empty() ? known : arguments.selection.ops) {
    const OpDefinition* op = find_op(name);
    if (op == nullptr) fail(Status::invalid_argument, unknown_name("op", name, known));
    std::fputs(std::exchange(separator, "\n"), stdout);
    print_op(*op);
  }
  return 0;
}

}  // namespace assay::cli
