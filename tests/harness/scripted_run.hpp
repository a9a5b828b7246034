// A fixture that runs `assay` on scenarios of the scripted plugin.
#pragma once

#include <gmock/gmock.h>

#include "assay/text.hpp"
#include "tests/harness/scenario.hpp"
#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/temporary_folder.hpp"

namespace assay::test {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class ScriptedRun : public ::testing::Test {
 protected:
  /// A spec whose cases are named case0, case1 and so on. `keys` go into each.
  std::string spec(const std::vector<Scenario>& scenarios, const std::string& keys = "") const {
    std::string text = "cases:\n";
    for (size_t index = 0; index < scenarios.size(); ++index) {
      const auto length = static_cast<int64_t>(scenarios[index]);
      text += concat("- {name: case", index, ", op: add, inputs: {a: [", length, "], b: [", length,
                     "]}, ", keys, "}\n");
    }
    return folder_.write("it's a spec.yaml", text);
  }

  Outcome assay(const std::string& command, const std::string& spec_file,
                std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {command, "--backend", plugin_, spec_file});
    return run_assay_json(options);
  }

  /// One field of every result.
  static std::vector<std::string> column(const Outcome& outcome, const std::string& field) {
    std::vector<std::string> values;
    for (const auto& result : outcome.json.at("results")) {
      const auto& value = result.at(field);
      values.push_back(value.is_string() ? value.get<std::string>() : value.dump());
    }
    return values;
  }

  static nlohmann::json result_of(const Outcome& outcome, const std::string& algorithm) {
    for (const auto& result : outcome.json.at("results")) {
      if (result.at("algorithm") == algorithm) return result;
    }
    throw std::runtime_error(concat("no result for ", algorithm, " in:\n", outcome.out));
  }

  TemporaryFolder folder_;
  std::string plugin_ = test_plugin_path("libscripted_plugin.so");
};

}  // namespace assay::test
