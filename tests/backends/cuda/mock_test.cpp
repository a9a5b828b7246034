// The CUDA backend on stand-ins for the driver and the vendors' libraries.
#include <cuda.h>
#include <gmock/gmock.h>

#include "assay/tuning.hpp"
#include "backends/cuda/nvrtc.hpp"
#include "tests/backends/fixtures.hpp"
#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/temporary_folder.hpp"

namespace assay::test {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

class MockGpu : public testing::Test {
 protected:
  MockGpu() { std::filesystem::copy(ASSAY_MOCK_FOLDER, folder.path()); }

  /// `settings` are variables of the environment, for the mocks.
  Outcome run(Words settings, const Words& command) const {
    settings.insert(settings.begin(), {"env", "LD_LIBRARY_PATH=" + folder.path().string()});
    settings.insert(settings.end(), command.begin(), command.end());
    return run_command(settings);
  }

  const TemporaryFolder folder;
};

TEST_F(MockGpu, ADriverTooOldForNvrtcHasNoDeviceAndSaysSoOnce) {
  const int compiler = cuda::nvrtc_version();
  const int major = compiler / 1000;
  const Words devices{assay_binary(), "devices", "--backend", "cuda"};
  EXPECT_THAT(run({concat("MOCK_DRIVER=", major * 1000)}, devices).out, HasSubstr("Mock GPU"));

  const Words old{concat("MOCK_DRIVER=", major * 1000 - 960)};
  const std::string reason = concat("it is for CUDA ", major - 1, ".4, too old for NVRTC ",
                                    cuda::cuda_version_text(compiler));
  for (const Words& command :
       {devices, {assay_binary(), "run", "--backend", "cuda", "--op", "relu"}}) {
    const Outcome outcome = run(old, command);
    const std::string all = outcome.out + outcome.err;
    EXPECT_THAT(all, testing::AllOf(HasSubstr(reason), testing::Not(HasSubstr("Mock GPU"))));
    EXPECT_EQ(all.find(reason), all.rfind(reason));
  }
}

class MockVendors : public MockGpu {
 protected:
  void SetUp() override {
    if (!exists(folder / "libcudnn.so.9")) GTEST_SKIP() << "the build left out cuDNN or cuBLASLt";
    copy_file(folder / "libcudnn.so.9", folder / "libcudnn_graph.so.9");
  }

  /// `arguments` are OP [ALGORITHM [TUNING_FILE]].
  Outcome host(const Words& settings, Words arguments) const {
    arguments.insert(arguments.begin(), {ASSAY_MOCK_HOST, plugin_path("cuda")});
    Outcome outcome = run(settings, arguments);
    EXPECT_EQ(outcome.status, 0) << outcome;
    return outcome;
  }

  static void expect_only_own_and_one_warning(const Outcome& outcome, const std::string& warning) {
    EXPECT_THAT(outcome.out, testing::MatchesRegex("((own )+\n)+"));
    EXPECT_THAT(outcome.err, HasSubstr(warning));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome;
  }
};

TEST_F(MockVendors, ComeLastAndArePlannedOnlyByName) {
  EXPECT_THAT(host({}, {"conv", ""}).out,
              testing::MatchesRegex("((own )+\\[cudnn [^]]*] \n)+planned own\n"));
  EXPECT_THAT(host({}, {"matmul", ""}).out,
              testing::MatchesRegex("((own )+\\[cublaslt [^]]*] \n)+planned own\n"));
  EXPECT_THAT(host({}, {"conv", "cudnn"}).out, HasSubstr("planned cuDNN 9.19.0"));
}

TEST_F(MockVendors, ATuningEntryPicksOneOnlyInTheVersionThatPassed) {
  const std::string file = folder / "tuning.json";
  const Problem problem = conv_problem("conv", DType::f32, Layout::nchw, {8, 64, 28, 64, 3, 1, 1});
  merge_into_tuning_file(file, {{"cuda",
                                 "Mock GPU",
                                 "CUDA " + cuda::cuda_version_text(CUDA_VERSION),
                                 canonical_text(problem),
                                 "cudnn",
                                 "cuDNN 9.19.0",
                                 {{"engine", 5}},
                                 1}});
  EXPECT_THAT(
      host({}, {"conv", "", file}).out,
      testing::AllOf(testing::StartsWith("[cudnn engine=5"), HasSubstr("planned cuDNN 9.19.0")));
  for (const char* setting : {"MOCK_CUDNN=92000", "MOCK_CREATE_STATUS=1001"}) {
    const Outcome outcome = host({setting}, {"conv", "", file});
    EXPECT_THAT(outcome.out, testing::AllOf(testing::StartsWith("own"), HasSubstr("planned own")));
    EXPECT_THAT(outcome.err, HasSubstr("is stale"));
  }
}

TEST_F(MockVendors, OneThatCannotStartIsLeftOutWithOneWarning) {
  expect_only_own_and_one_warning(host({"MOCK_CREATE_STATUS=1"}, {"matmul"}),
                                  "cuBLASLt cannot start, and is left out: a mock's error");
  expect_only_own_and_one_warning(host({"MOCK_HEURISTIC_STATUS=14"}, {"matmul"}),
                                  "cuBLASLt is left out where it fails");
  expect_only_own_and_one_warning(host({"MOCK_CREATE_STATUS=3007"}, {"conv"}),
                                  "cuDNN cannot start");
  folder.write("libcudnn_graph.so.9", "cut short");
  expect_only_own_and_one_warning(host({}, {"conv"}), "libcudnn_graph.so.9");
}

TEST_F(MockVendors, EngineNumbersCountOnlyWithTheVersionAndGpuThatShowedTheFault) {
  EXPECT_THAT(host({}, {"conv"}).out, HasSubstr("[cudnn engine=17 none; engine 47]"));
  const auto filter_gradient = [&](const Words& settings) {
    return host(settings, {"conv_backward_filter", "cudnn"}).out;
  };
  EXPECT_THAT(filter_gradient({"MOCK_FIRST_ENGINE=17"}), HasSubstr("[cudnn engine=17 winograd; ]"));
  for (const char* other : {"MOCK_CUDNN=92000", "MOCK_CAPABILITY=80"}) {
    EXPECT_THAT(host({other}, {"conv"}).out, HasSubstr("[cudnn engine=47 none; ]"));
    EXPECT_THAT(filter_gradient({other, "MOCK_FIRST_ENGINE=17"}),
                HasSubstr("[cudnn engine=17 none; ]"));
  }
}

}  // namespace
}  // namespace assay::test
