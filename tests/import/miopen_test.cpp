// `assay import` on MIOpenDriver's command lines.
#include <gmock/gmock.h>

#include "assay/files.hpp"
#include "harness/cases/load.hpp"
#include "tests/support/command.hpp"
#include "tests/support/temporary_folder.hpp"

namespace assay::test {
namespace {

using testing::HasSubstr;

std::string logged(const std::string& words) {
  return "MIOpen(HIP): Command [LogCmdConvolution] ./bin/MIOpenDriver " + words;
}

class MiopenLog : public testing::Test {
 protected:
  std::vector<Problem> problems_in(const std::string& log) {
    outcome = run_assay({"import", folder.write("train.log", log), "-o", spec, "--force"});
    if (outcome.status != 0) return {};
    std::vector<Problem> problems;
    for (const harness::Case& each : harness::load_specs({spec})) problems.push_back(each.problem);
    return problems;
  }
  Problem problem_of(const std::string& words) {
    return problems_in("MIOpenDriver " + words).at(0);
  }

  const TemporaryFolder folder;
  const std::filesystem::path spec = folder / "spec.yaml";
  Outcome outcome;
};

TEST_F(MiopenLog, DefaultsAreTheDrivers) {
  const std::vector<Problem> all = problems_in("./bin/MIOpenDriver conv");
  ASSERT_EQ(all.size(), 3) << outcome;
  EXPECT_EQ(all[0]["x"].shape, (Dims{100, 3, 32, 32}));
  EXPECT_EQ(all[0]["y"].shape, (Dims{100, 32, 30, 30}));
  EXPECT_EQ(all[1].op, "conv_backward_data");
  EXPECT_EQ(all[2]["dw"].shape, (Dims{32, 3, 3, 3}));
}

TEST_F(MiopenLog, EachFlagGoesToItsAxis) {
  const Problem flat = problem_of(
      "convfp16 -n 2 -c 6 -H 20 -W 31 -k 4 -y 3 -x 5 -p 1 -q 2 -u 2 -v 3 -l 1 -j 2 -g 2 -b 1 -F 1 "
      "--in_layout NHWC --out_layout CHWN");
  EXPECT_EQ(flat["w"].shape, (Dims{4, 3, 3, 5}));
  EXPECT_EQ(flat["y"].shape, (Dims{2, 4, 10, 9}));
  EXPECT_EQ(flat["y"].strides, (Dims{1, 180, 18, 2}));
  EXPECT_TRUE(has_layout(flat["x"], Layout::nhwc) && has_layout(flat["w"], Layout::nchw));
  EXPECT_EQ(flat["bias"].dtype, DType::f16);
  const Problem deep =
      problem_of("convbfp16 -n 1 --spatial_dim 3 --in_d 9 --fil_d 2 -# 4 --pad_d 1 -F 4");
  EXPECT_EQ(deep["dy"].shape, (Dims{1, 32, 3, 30, 30}));
  EXPECT_EQ(problem_of("convint8")["y"].dtype, DType::i32);
}

TEST_F(MiopenLog, SamePaddingDropsTheOddStep) {
  EXPECT_EQ(problem_of("conv -H 8 -W 9 -u 2 -v 2 -z same").attribute<IntPairs>("pad"),
            (IntPairs{{0, 0}, {1, 1}}));
  EXPECT_EQ(problem_of("conv -p 5 -z valid")["y"].shape[2], 30);
}

TEST_F(MiopenLog, ATransposedConvolutionRunsTheOtherWay) {
  const std::vector<Problem> all = problems_in(
      "MIOpenDriver conv -m trans -n 1 -c 4 -k 6 -g 2 -H 5 -W 5 -u 2 -v 2 -p 1 -q 1 -Y 1");
  ASSERT_EQ(all.size(), 3) << outcome;
  EXPECT_EQ(all[0]["dx"].shape, (Dims{1, 6, 10, 9}));
  EXPECT_EQ(all[0]["w"].shape, (Dims{4, 3, 3, 3}));
  EXPECT_EQ(all[1]["y"].shape, (Dims{1, 4, 5, 5}));
  EXPECT_EQ(run_assay({"run", spec, "--backend", "reference", "--strict"}).status, 0);
}

TEST_F(MiopenLog, ARawLogGivesItsDistinctProblemsAndListsTheRest) {
  const std::string prefix =
      "[rank 0] MIOpen(HIP): Command [LogCmdConvolution] ./bin/MIOpenDriver ";
  const std::string log =
      "Epoch 1: see MIOpenDriver for more\r\n" + prefix + "conv -n 2 -F 1 -t 1\r\n" +
      "MIOpenDriver.exe conv --batchsize 2 \\\r\n  -F 1 -S 85 2>&1 | tee log\r\n" + prefix +
      "bnormfp16 -n 2\r\n" + prefix + "conv -n 2 --new 1\r\n" + prefix + "conv -c 3 -g 2\r\n" +
      prefix + "conv -n many\r\n" + prefix + "conv -n";
  std::string utf16 = "\xff\xfe";
  for (const char letter : log) utf16 += std::string{letter, '\0'};
  for (const std::string& text : {log, utf16}) {
    EXPECT_EQ(problems_in(text).size(), 1) << outcome;
    for (const char* words :
         {"1 distinct of 2 layers", "no convolution: bnormfp16", "unknown: --new",
          "refuses the operands", "--batchsize many", "no value: -n"}) {
      EXPECT_THAT(outcome.out, HasSubstr(words));
    }
    EXPECT_THAT(read_file(spec), testing::AllOf(HasSubstr("# line 2\n"), HasSubstr("count: 2\n"),
                                                HasSubstr("line 5: it is no")));
  }
}

TEST_F(MiopenLog, TheMathTypeAllowsTf32OnlyForF32) {
  EXPECT_EQ(problem_of("conv -F 1 -M 0").math, Math::tf32);
  for (const char* words : {"conv -M 1 -S 85", "conv --math_type -1", "conv", "convbfp16 -M 0"}) {
    EXPECT_EQ(problem_of(words).math, Math::strict) << words;
  }
}

TEST_F(MiopenLog, FlagsOfTheRunAreIgnoredAndCastsAreNot) {
  const Problem plain = problem_of("convfp16 -n 2 -F 1");
  EXPECT_EQ(
      problem_of("convfp16 -V 0 --gpubuffer_check 2 -G 1 -\\& 3 --init_output_nan 1 -J 1 -r 1 "
                 "-U -1 -n 2 -F 1"),
      plain);
  EXPECT_TRUE(problems_in("MIOpenDriver convfp16 --in_cast_type fp8").empty());
  EXPECT_THAT(outcome.out, HasSubstr("--in_cast_type fp8"));
}

TEST_F(MiopenLog, ACommandIsFoundHoweverItIsWritten) {
  const Problem plain = problem_of("conv -n 2 --spatial_dim 3 -# 4 -F 1");
  for (const char* text :
       {"conv -n 2 -_ 3 -# 4 -F 1", "\xef\xbb\xbf conv\t-n 2 -_ 3 -# 4 -F 1 # a comment",
        "$DRIVER conv -n 2 -_ 3 '-#' \"4\" -F 1 2> errors", "| `conv -n 2 -_ 3 -\\# 4 -F 1` |",
        R"({"log": "MIOpenDriver conv -n 2 -_ 3 -# 4 -F 1\n", "rank": 0})",
        "\"$BIN/MIOpenDriver\" \x1b[01;31m\x1b[Kconv\x1b[m -n 2 -_ 3 -# 4 -F 1 && echo done"}) {
    EXPECT_EQ(problems_in(text), std::vector{plain}) << text << outcome;
  }
  EXPECT_EQ(problems_in("conv -F 1\nbnorm -n 2\n-m conv -g 1 -F 1").size(), 1);
  EXPECT_THAT(outcome.out, HasSubstr("no convolution: bnorm\n1 distinct of 1 layer"));
}

TEST_F(MiopenLog, NoCommandIsLostOnALineThatHasSeveral) {
  for (const char* between : {"\r", "\repoch 1\r", "", " && "}) {
    const auto all =
        problems_in(logged("conv -n 2 -F 1 -t 1") + between + logged("conv -n 3 -F 1 -t 1"));
    ASSERT_EQ(all.size(), 2) << outcome;
    EXPECT_EQ(all[0]["x"].shape[0], 2);
    EXPECT_EQ(all[1]["x"].shape[0], 3);
  }
  EXPECT_TRUE(problems_in(logged("conv -n 2 -c 8 -H 14")).empty());
  EXPECT_THAT(outcome.out, HasSubstr("its line is cut short"));
}

TEST_F(MiopenLog, TheLoggerGivesTheFiltersOfOneTransposedGroup) {
  const auto channels = [&](const std::string& line) {
    return problems_in(line).at(0)["dx"].shape[1];
  };
  EXPECT_EQ(channels(logged("conv -c 64 -k 16 -m trans -g 4 -F 1 -t 1")), 64);
  EXPECT_EQ(channels(logged("conv -c 64 -k 1 -m trans -g 64 -F 1 -t 1")), 64);
  EXPECT_EQ(channels("MIOpenDriver conv -c 64 -k 1 -m trans -g 64 -F 1 -t 1"), 64);
  EXPECT_EQ(channels("MIOpenDriver conv -c 64 -k 16 -m trans -g 4 -F 1 -t 1"), 16);
  EXPECT_THAT(outcome.out, HasSubstr("is taken for all groups"));
}

TEST_F(MiopenLog, ASearchForAKernelIsNoRun) {
  const std::string search = "MIOpen(HIP): Command [LogCmdFindConvolution] ./bin/MIOpenDriver ";
  const std::string run = logged("conv -n 2 -F 1 -t 1 -S 0\n");
  problems_in(search + "conv -n 2 -F 1 -t 1\n" + run + run + search + "conv -n 3 -F 1 -t 1\n");
  const auto cases = harness::load_specs({spec});
  EXPECT_EQ(cases.at(0).count, 2);
  EXPECT_EQ(cases.at(1).count, 1);
}

TEST_F(MiopenLog, AnotherFileIsRefusedAndTheSourceIsNeverReplaced) {
  problems_in("Epoch 1\n");
  EXPECT_THAT(outcome.err, HasSubstr("has no MIOpenDriver command"));
  const std::string log = folder.write("a.log", "MIOpenDriver conv");
  EXPECT_EQ(run_assay({"import", log, "-o", log, "--force"}).status, 2);
  EXPECT_EQ(read_file(log), "MIOpenDriver conv");
}

}  // namespace
}  // namespace assay::test
