// `assay import` on ONNX's own tests.
#include "tests/support/command.hpp"

#include <gmock/gmock.h>

#include "assay/files.hpp"
#include "harness/import/onnx/flawed_tests.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/temporary_folder.hpp"

namespace assay::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class OnnxTests : public testing::Test {
 protected:
  void SetUp() override {
    if (!exists(plugin_path("reference").replace_filename("onnx_reader.so"))) {
      GTEST_SKIP() << "the build left out the ONNX reader";
    }
    if (!exists(data)) GTEST_SKIP() << "libonnx-testdata is not installed";
  }

  /// A copy of one node test, in the folder that `import_copies` reads.
  fs::path copy_test(const std::string& name) const {
    create_directories(folder / "tests");
    fs::copy(data / "node" / name, folder / "tests" / name, fs::copy_options::recursive);
    return folder / "tests" / name;
  }
  Outcome import_copies() const { return run_assay({"import", folder / "tests", "-o", spec}); }

  const fs::path data = ASSAY_ONNX_TEST_DATA;
  const TemporaryFolder folder;
  const fs::path spec = folder / "onnx's tests.yaml";
};

TEST_F(OnnxTests, AllPassOnTheReference) {
  const Outcome imported = run_assay({"import", data, "-o", spec});
  ASSERT_EQ(imported.status, 0) << imported;
  const Outcome run = run_assay_json({"run", spec, "--backend", "reference", "--strict", "-q"});
  EXPECT_EQ(run.status, 0) << run;
  // ONNX 1.12 gives so many, so a translation that starts to refuse one is seen.
  EXPECT_GE(run.results_with("pass").size(), 832) << imported;
}

TEST_F(OnnxTests, ASamplePassesOnOpenCL) {
  if (!exists(plugin_path("opencl"))) GTEST_SKIP() << "the build left out opencl";
  const std::vector<std::string> sample{"test_gemm_transposeA", "test_qlinearconv", "test_selu",
                                        "test_maxpool_2d_ceil", "test_nllloss_NC"};
  for (const std::string& name : sample) copy_test(name);
  ASSERT_EQ(import_copies().status, 0);
  const Outcome run = run_assay_json(
      {"run", spec, "--backend", "opencl", "--strict", "--no-vendor", "--algorithm", "default"});
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_EQ(run.results_with("pass").size(), sample.size());
}

TEST_F(OnnxTests, AWrongExpectedOutputFails) {
  const fs::path output = "test_data_set_0/output_0.pb";
  for (const auto& [name, other] : {std::pair{"test_add", "test_sub"},
                                    {"test_softmax_axis_0_expanded", "test_softmax_axis_1"}}) {
    write_file_atomically(copy_test(name) / output, read_file(data / "node" / other / output));
  }
  ASSERT_EQ(import_copies().status, 0);
  const Outcome run = run_assay_json({"run", spec, "--backend", "reference"});
  EXPECT_EQ(run.results_with("fail").size(), 2) << run;
  EXPECT_THAT(run.out, HasSubstr("the stated result and the reference disagree"));
}

TEST_F(OnnxTests, EachDataSetIsACaseAndTheRestAreCounted) {
  const fs::path test = copy_test("test_abs");
  fs::copy(test / "test_data_set_0", test / "test_data_set_1");
  for (const char* name : {"test_acos", "test_asin", "test_max_uint64"}) copy_test(name);
  EXPECT_EQ(import_copies().out,
            "2 left out, as Assay has no such op: Acos, Asin\n"
            "1 left out, as Assay has no such type: uint64\n"
            "2 of 5 tests written to " +
                spec.string() + "\n");
  EXPECT_EQ(run_assay({"list", spec}).out, "test_abs/test_data_set_0\ntest_abs/test_data_set_1\n");
  EXPECT_THAT(read_file(spec), HasSubstr("test_acos: Assay has no such op (Acos)"));
}

TEST_F(OnnxTests, AFileIsReplacedOnlyByForceAndOldTensorsStay) {
  ASSERT_EQ(run_assay({"import", data / "node/test_lrn", "-o", spec}).status, 0);
  const fs::path old = folder.write("old.yaml", read_file(spec));
  std::vector<std::string> again{"import", data / "node/test_maxpool_2d_default", "-o", spec};
  EXPECT_THAT(run_assay(again).err, HasSubstr("it exists; --force replaces it"));
  EXPECT_EQ(read_file(spec), read_file(old));
  again.emplace_back("--force");
  EXPECT_EQ(run_assay(again).status, 0);
  const Outcome run = run_assay_json({"run", spec, old, "--backend", "reference"});
  EXPECT_EQ(run.results_with("pass").size(), 2) << run;
}

TEST_F(OnnxTests, BadSourcesAreNamedAndWriteNothing) {
  const auto expect_refusal = [&](const std::string& cause) {
    const Outcome outcome = import_copies();
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_FALSE(exists(spec));
  };
  expect_refusal("does not exist");
  create_directory(folder / "tests");
  expect_refusal("has no ONNX test");
  copy_test("test_acos");
  expect_refusal("nothing in");
  const fs::path test = copy_test("test_abs");
  const fs::path input = test / "test_data_set_0/input_0.pb";
  resize_file(input, file_size(input) - 1);
  expect_refusal("input_0.pb: it is not an ONNX tensor");
  remove(input);
  expect_refusal("input_0.pb");
  resize_file(test / "model.onnx", 20);
  expect_refusal("model.onnx: it is not an ONNX model");
}

TEST(OnnxTestsWithAFlaw, AreLeftOutOnlyWhileTheyHaveIt) {
  const auto filled = [](const Dims& shape, float value) {
    const std::vector values(product(shape), value);
    return importer::OnnxTensor{
        .shape = shape,
        .bytes = std::string(reinterpret_cast<const char*>(values.data()), 4 * values.size())};
  };
  const auto check = [&](const std::string& test, float mean) {
    importer::leave_out_if_flawed("test_averagepool_" + test, {.nodes = {{}}},
                                  {filled({1, 1, 32, 32, 32}, 1)}, {filled({1, 1, 9, 9, 9}, mean)});
  };
  EXPECT_THROW(check("2d_ceil_last_window_starts_on_pad", 0.1511F), Error);
  EXPECT_NO_THROW(check("2d_ceil_last_window_starts_on_pad", 0.151055545F));
  const std::string overhanging = "3d_dilations_large_count_include_pad_is_1_ceil_mode_is_True";
  EXPECT_THROW(check(overhanging, 64.0F / 125), Error);
  EXPECT_NO_THROW(check(overhanging, 1));
}

TEST(Import, ExplainsABuildWithoutOnnx) {
  const TemporaryFolder folder;
  create_directory(folder / "bin");
  copy_file(assay_binary(), folder / "bin/assay");
  const Outcome outcome =
      run_command({folder / "bin/assay", "import", folder.path(), "-o", folder / "out.yaml"});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("install libonnx-dev"));
}

}  // namespace
}  // namespace assay::test
