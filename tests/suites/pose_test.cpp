// A CPU gets neither a GPU's plans nor, on small problems, 64-bit indices. It can run both, though:
// here each kernel runs once, in the first of these poses that has it.
#include <gmock/gmock.h>

#include <set>

#include "tests/suites/by_suitability.hpp"
#include "tests/suites/typical_devices.hpp"
#include "tests/support/command.hpp"
#include "tests/support/pose.hpp"

namespace assay::test {
namespace {

/// By algorithm, the filters for cases that launch a kernel which is not yet in `reached`.
std::map<std::string, std::vector<std::string>> reaching_more(const TypicalDevice& device,
                                                              std::set<std::string>& reached) {
  std::map<std::string, std::vector<std::string>> filters;
  for (const harness::Case* each : cases_by_suitability()) {
    for (const backend::Recipe& recipe : device.recipes(each->problem)) {
      const size_t before = reached.size();
      for (const backend::Launch& launch : recipe.launches) {
        const auto& defines = launch.kernel.defines;
        if (device.traits.prefers_wide_index && defines.at("INDEX") != "i64") continue;
        // The expression kernel has one body for maps and another for reductions.
        const auto reduces = defines.find("REDUCES");
        reached.insert(launch.kernel.entry + (reduces == defines.end() ? "" : reduces->second));
      }
      if (reached.size() > before) filters[recipe.algorithm.name].push_back("--filter=" + each->id);
    }
  }
  return filters;
}

TEST(Poses, EachKernelPassesAsOnAGpuAndWithWideIndices) {
  const std::filesystem::path plugin = test_plugin_path("libposing_plugin.so");
  if (!std::filesystem::exists(plugin)) GTEST_SKIP() << "this build left OpenCL out";
  std::set<std::string> reached;
  for (const char* pose : {"gpu wide", "gpu", "wide"}) {
    const TypicalDevice device{posed(typical_devices().at("cpu").traits, pose)};
    for (const auto& [algorithm, filters] : reaching_more(device, reached)) {
      std::vector<std::string> command = {"env",
                                          concat("ASSAY_POSE=", pose),
                                          assay_binary(),
                                          "run",
                                          spec_path("conformance"),
                                          "--backend",
                                          plugin,
                                          "--algorithm",
                                          algorithm,
                                          "--no-abi",
                                          "--strict",
                                          "--jobs=1"};
      command.insert(command.end(), filters.begin(), filters.end());
      const Outcome outcome = run_command(command);
      EXPECT_EQ(outcome.status, 0) << algorithm << " as " << pose << ":\n" << outcome;
    }
  }
  EXPECT_THAT(reached, testing::IsSupersetOf({"expr0", "expr1", "softmax_held", "scatter_row"}));
}

}  // namespace
}  // namespace assay::test
