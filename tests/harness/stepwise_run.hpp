// A fixture that runs `assay` on programs, with the stepwise plugin.
#pragma once

#include "harness/cases/npy.hpp"
#include "tests/harness/scripted_run.hpp"

namespace assay::test {

class StepwiseRun : public ScriptedRun {
 protected:
  StepwiseRun() { plugin_ = test_plugin_path("libstepwise_plugin.so"); }

  std::string program(const std::string& keys) const {
    return folder_.write("program.yaml", "cases:\n- {name: net, " + keys + "}\n");
  }

  /// Only its third step has the length that the plugin's flaws need.
  std::string four_steps() const {
    return program(R"(inputs: {x: [6, 7], w: [10, 7], b: [10]}, steps: [
      {op: add, inputs: {a: x, b: x}, outputs: {y: twice}},
      {op: matmul, inputs: {a: twice, b: {of: w, transpose: [1, 0]}}, outputs: {y: product}},
      {op: add, inputs: {a: product, b: b}, outputs: {y: sum}},
      {op: copy, inputs: {x: {of: sum, reshape: [-1]}}, outputs: {y: out}}])");
  }

  static std::string message_of(const Outcome& outcome) { return column(outcome, "message").at(0); }

  /// The folder that --dump made for the first result.
  static std::filesystem::path dump_of(const Outcome& outcome) {
    return std::filesystem::path(column(outcome, "replay").at(0)).parent_path();
  }

  static std::vector<double> values_in(const std::filesystem::path& file) {
    const harness::NpyFile stored = harness::read_npy(file);
    std::vector<double> values(stored.values.size());
    for (int64_t index = 0; index < stored.values.size(); ++index) {
      values[index] = stored.values.real(index);
    }
    return values;
  }
};

}  // namespace assay::test
