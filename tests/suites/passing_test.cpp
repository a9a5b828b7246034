// The project's specs pass on its backends, on every algorithm.
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <tuple>

#include "assay/host.hpp"
#include "harness/spec/load.hpp"
#include "tests/suites/sample.hpp"
#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"

namespace assay::test {
namespace {

/// A backend, and a path in the source tree.
using Pairing = std::tuple<std::string, std::string>;

class Specs : public testing::TestWithParam<Pairing> {
 protected:
  /// OpenCL with no device fails rather than skips, since PoCL runs anywhere.
  void SetUp() override {
    const std::string& backend = std::get<0>(GetParam());
    if (!exists(plugin_path(backend))) GTEST_SKIP() << "the build left out " << backend;
    if (backend != "cuda") return;
    const host::Plugin plugin = host::Plugin::load(plugin_path(backend));
    try {
      plugin.devices();
    } catch (const Error& error) {
      if (error.status() != Status::unavailable) throw;
      GTEST_SKIP() << "needs a GPU: " << error.what();
    }
  }
};

/// On a GPU, or with ASSAY_FULL_SUITE set, every case runs.
std::set<std::string> ids_to_check(const std::string& backend, const std::filesystem::path& path) {
  std::vector<harness::Case> cases = harness::load_specs({path});
  std::erase_if(cases, [](const harness::Case& each) { return each.has_tag(harness::large_tag); });
  const bool is_full = backend == "cuda" || std::getenv("ASSAY_FULL_SUITE") != nullptr;
  if (!is_full && backend == "opencl" && path.parent_path().filename() == "conformance") {
    return sample_of(cases);
  }
  std::set<std::string> ids;
  for (size_t index = 0; index < cases.size(); ++index) {
    // A network's layers differ in size alone. Every seventh still takes each format in turn.
    const bool is_layer = cases[index].has_tag("model") && !cases[index].is_program();
    if (is_full || !is_layer || index % 7 == 0) ids.insert(cases[index].id);
  }
  return ids;
}

TEST_P(Specs, Pass) {
  const auto& [backend, relative] = GetParam();
  const std::filesystem::path path = source_path(relative);
  std::set<std::string> without_own_kernel = ids_to_check(backend, path);
  ASSERT_FALSE(without_own_kernel.empty());
  std::vector<std::string> arguments = {"run", "--strict", "--backend", backend, path};
  for (const std::string& id : without_own_kernel) arguments.push_back("--filter=" + id);
  const Outcome outcome = run_assay_json(arguments);
  ASSERT_EQ(outcome.status, 0) << outcome;

  // This gives the verdict of a second run with --no-vendor, at no cost.
  for (const nlohmann::json& result : outcome.results_with("pass")) {
    if (result.at("vendor") == false)
      without_own_kernel.erase(result.at("case").get<std::string>());
  }
  EXPECT_THAT(without_own_kernel, testing::IsEmpty());
}

std::string pairing_name(const testing::TestParamInfo<Pairing>& pairing) {
  const std::filesystem::path path = std::get<1>(pairing.param);
  return concat(std::get<0>(pairing.param), "_", path.stem().string());
}

/// Each folder of the conformance suite is a test of its own, so that they run side by side.
std::vector<std::string> shipped_specs() {
  std::vector<std::string> paths = {"specs/smoke", "specs/models", "specs/examples"};
  for (const auto& entry : std::filesystem::directory_iterator(spec_path("conformance"))) {
    paths.push_back("specs/conformance/" + entry.path().filename().string());
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

INSTANTIATE_TEST_SUITE_P(Shipped, Specs,
                         testing::Combine(testing::Values("reference", "opencl", "cuda"),
                                          testing::ValuesIn(shipped_specs())),
                         pairing_name);

// Written by scripts/torch_cross_check.py.
INSTANTIATE_TEST_SUITE_P(Stored, Specs, testing::Values(Pairing{"reference", "tests/data/pytorch"}),
                         pairing_name);

}  // namespace
}  // namespace assay::test
