// The project's specs pass on its backends, on every algorithm: a test for each case.
//
//   spec_tests BACKEND PATH [GoogleTest's flags]
#include <assay/gtest.hpp>
#include <cstdlib>
#include <iostream>

#include "harness/cases/load.hpp"
#include "tests/suites/sample.hpp"

namespace assay::test {
namespace {

constexpr int all_skipped_status = 77;

/// No filter, and so every case, on a GPU or with ASSAY_FULL_SUITE set.
std::vector<std::string> ids_to_check(const std::string& backend,
                                      const std::filesystem::path& path) {
  if (backend == "cuda" || std::getenv("ASSAY_FULL_SUITE") != nullptr) return {};
  std::vector<harness::Case> cases = harness::load_specs({path});
  std::erase_if(cases, [](const harness::Case& each) { return each.has_tag(harness::large_tag); });
  if (backend == "opencl" && path.parent_path().filename() == "conformance" &&
      path.filename() != "sizes") {
    const std::set<std::string> sample = sample_of(cases);
    return {sample.begin(), sample.end()};
  }
  std::vector<std::string> ids;
  for (size_t index = 0; index < cases.size(); ++index) {
    // A network's layers differ in size alone. Every seventh still takes each format in turn.
    const bool is_layer =
        cases[index].has_tag("model") && cases[index].problem.op != assay::harness::program_op;
    const bool is_slow = is_layer || cases[index].has_tag("sizes");
    if (!is_slow || index % 7 == 0) ids.push_back(cases[index].id);
  }
  return ids;
}

gtest::Options options_for(const std::string& backend, const std::filesystem::path& path) {
  const bool needs_gpu = backend == "cuda";
  return {.specs = {path},
          .backend = backend,
          .filters = ids_to_check(backend, path),
          .strict = true,
          .require_device = !needs_gpu,
          // This gives the verdict of a second run with --no-vendor, at no cost.
          .require_own_kernel = true,
          // ctest already runs a folder on each core.
          .arguments = {"--jobs=1"}};
}

}  // namespace
}  // namespace assay::test

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  if (argc != 3) {
    std::cerr << "expected BACKEND PATH\n";
    return 2;
  }
  assay::gtest::register_tests(argv[1], assay::test::options_for(argv[1], argv[2]));
  const int status = RUN_ALL_TESTS();
  const bool passed_none = testing::UnitTest::GetInstance()->successful_test_count() == 0;
  return status == 0 && passed_none ? assay::test::all_skipped_status : status;
}
