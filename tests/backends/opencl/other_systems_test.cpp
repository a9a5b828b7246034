// The OpenCL backend on devices and disks that the test machine lacks; see mock_system.cpp.
#include <gmock/gmock.h>
#include <unistd.h>

#include "assay/files.hpp"
#include "assay/text.hpp"
#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/temporary_folder.hpp"

namespace assay::test {
namespace {

using testing::HasSubstr;

constexpr const char* one_add =
    "cases: [{name: add, op: add, dtype: f32, inputs: {a: [9], b: [9]}}]";

class OtherSystems : public testing::Test {
 protected:
  /// With these variables set, and no others that name a cache.
  Outcome run(const std::vector<std::string>& variables, const char* spec,
              const std::vector<std::string>& options = {"--algorithm=default"}) const {
    std::vector<std::string> command = {
        "env",
        "-u",
        "XDG_CACHE_HOME",
        "-u",
        "POCL_CACHE_DIR",
        concat("LD_PRELOAD=", test_plugin_path("libmock_system.so").string()),
        "ASAN_OPTIONS=verify_asan_link_order=0",
        concat("TMPDIR=", folder.path().string())};
    command.insert(command.end(), variables.begin(), variables.end());
    command.insert(command.end(), {assay_binary(), "run", folder.write("spec.yaml", spec),
                                   "--backend=opencl", "--no-vendor", "--jobs=1"});
    command.insert(command.end(), options.begin(), options.end());
    return run_command(command);
  }

  const TemporaryFolder folder;
};

class OtherDisks : public OtherSystems {
 protected:
  void SetUp() override {
    const std::string devices = run_assay({"devices", "--backend=opencl"}).out;
    if (devices.find("0: ") == std::string::npos ||
        devices.find("Portable Computing Language") > devices.find("the default")) {
      GTEST_SKIP() << "the default OpenCL device is not PoCL's";
    }
  }

  /// Not even root can make a folder in a file.
  std::string unwritable() const { return folder.write("file", "") / "folder"; }
  bool has_temporary_cache() const {
    return std::filesystem::exists(folder / concat("assay-", ::geteuid()) / "pocl");
  }
};

TEST_F(OtherSystems, AMobileGpuGetsOnlyGroupsThatItsKernelsAllow) {
  const Outcome outcome = run({"ASSAY_MOCK=mobile_gpu"}, R"(
defaults: {dtype: f32}
cases:
  - {name: softmax, op: softmax, inputs: {x: [3, 4000]}}
  - {name: matmul, op: matmul, inputs: {a: [70, 33], b: [33, 65]}})",
                              {"--strict"});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr(" rows "), HasSubstr(" direct ")));
}

TEST_F(OtherSystems, ScattersOf64BitsNeedNo64BitAtomics) {
  const Outcome outcome = run({"ASSAY_MOCK=mobile_gpu"}, R"(
defaults: {dtype: i64}
cases:
  - {name: add, op: scatter_elements, inputs: {x: [40], index: [300], src: [300]}, attrs: {axis: 0, reduce: add}}
  - name: gradient
    op: scatter_elements_backward
    inputs: {x: [40], index: [300], src: [300], dy: [40]}
    attrs: {axis: 0, reduce: $reduce}
    sweep: {$reduce: [min, max]})",
                              {"--strict"});
  EXPECT_EQ(outcome.status, 0) << outcome;
}

// Each case would meet one of the faults in docs/devices.md.
TEST_F(OtherSystems, RusticlPassesWhereKernelsAvoidItsFaults) {
  const Outcome devices = run_command(
      {"env", "RUSTICL_ENABLE=llvmpipe", assay_binary(), "devices", "--backend=opencl"});
  if (devices.out.find("llvmpipe") == std::string::npos) GTEST_SKIP() << "there is no rusticl";
  const Outcome outcome = run({"RUSTICL_ENABLE=llvmpipe"}, R"(
defaults: {dtype: f32}
cases:
  - {name: nested-array, op: add, inputs: {a: [5, 7], b: [7]}}
  - {name: vector-of-bytes, op: eq, inputs: {a: [1000], b: [1000]}}
  - {name: long-loops, op: matmul, inputs: {a: [48, 1152], b: [1152, 32]}}
  - {name: chained-copy, op: lrn_backward, layout: nhwc, inputs: {x: [2, 24, 3, 4], dy: [2, 24, 3, 4]}, attrs: {size: 5}}
  - {name: atomics, op: scatter_elements, dtype: i64, inputs: {x: [40], index: [300], src: [300]}, attrs: {axis: 0, reduce: add}}
  - {name: padded-struct, op: argmax, dtype: i64, inputs: {x: [4, 300]}, attrs: {axis: 1}}
  - name: saturation
    op: div
    dtype: i8
    inputs: {a: {shape: [999], scale: 0.5}, b: {shape: [999], scale: 0.01}}
    outputs: {y: {scale: 0.1}})",
                              {"--strict", "--device=llvmpipe"});
  EXPECT_EQ(outcome.status, 0) << outcome;
}

TEST(KernelArguments, HaveNoNestedArrays) {
  int files = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(source_path("backends/common"))) {
    if (entry.path().extension() != ".h" && entry.path().filename() != "axes.cl") continue;
    EXPECT_THAT(read_file(entry.path()), testing::Not(testing::ContainsRegex(R"(\]\[[^;/]*\];)")))
        << entry.path();
    ++files;
  }
  EXPECT_GT(files, 1);
}

TEST_F(OtherDisks, AnUnwritableHomeGivesWayToTheTemporaryFolder) {
  const Outcome outcome = run({"HOME=" + unwritable()}, one_add);
  EXPECT_THAT(outcome.out, HasSubstr(" 1 pass")) << outcome;
  EXPECT_TRUE(has_temporary_cache());
}

TEST_F(OtherDisks, TheCacheOptionServesPoclToo) {
  const Outcome outcome = run({"HOME=" + unwritable()}, one_add,
                              {"--algorithm=default", "--cache-dir", folder / "cache"});
  EXPECT_THAT(outcome.out, HasSubstr(" 1 pass")) << outcome;
  EXPECT_TRUE(std::filesystem::exists(folder / "cache/pocl"));
  EXPECT_FALSE(has_temporary_cache());
}

TEST_F(OtherDisks, AFullHomeGivesWayToTheTemporaryFolder) {
  const std::filesystem::path home = folder.write("full-home/file", "").parent_path();
  const Outcome outcome = run({"ASSAY_MOCK=full_home", "HOME=" + home.string()}, one_add);
  EXPECT_THAT(outcome.out, HasSubstr(" 1 pass")) << outcome;
  EXPECT_TRUE(has_temporary_cache());
}

TEST_F(OtherDisks, WithNoRoomAnywhereAKernelIsNotBlamed) {
  const Outcome outcome = run({"ASSAY_MOCK=full_disk"}, one_add);
  EXPECT_THAT(outcome.out,
              testing::AllOf(HasSubstr("0 pass, 0 fail, 0 crash"), HasSubstr("MiB of room")))
      << outcome;
  EXPECT_NE(outcome.status, 0);
}

}  // namespace
}  // namespace assay::test
