// `--backend FILE.cpp` and `FILE.cu`: the launch's refusals, the compiler and the cache.
#include <gmock/gmock.h>

#include <regex>

#include "assay/files.hpp"
#include "assay/text.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/temporary_folder.hpp"

namespace assay::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view scale_source = R"(#include <assay/launch_cpu.hpp>
#include "my factor.hpp"
auto scale(assay::Call& call) {
  const auto x = call.input<float>("x", {.alignment = 16});
  const auto y = call.output<float>("y");
  const auto by = call.attribute<float>("by");
  const auto scratch = call.workspace<float>(x.element_count());
  call.require(x.columns() % 2 == 0, "an even width");
  return [=] {
    for (int64_t i = 0; i < x.element_count(); ++i) scratch[i] = x[i] * by;
    for (int64_t i = 0; i < x.element_count(); ++i) y[i] = scratch[i] * factor;
  };
}
ASSAY_LAUNCH("scale", scale);
)";

constexpr std::string_view scale_spec = R"(
defaults: {op: scale, reference: {formula: "x * by"}}
cases:
  - {name: plain, inputs: {x: [3, 8]}, attrs: {by: 3}}
  - {name: attribute, inputs: {x: [3, 8]}, attrs: {by: 3, mode: 1}}
  - {name: type, dtype: f16, inputs: {x: [3, 8]}, attrs: {by: 3}}
  - {name: strides, inputs: {x: {shape: [3, 8], strides: [1, 3]}}, attrs: {by: 3}}
  - {name: alignment, inputs: {x: {shape: [3, 8], offset: 1}}, attrs: {by: 3}}
  - {name: width, inputs: {x: [3, 7]}, attrs: {by: 3}}
  - {name: operand, inputs: {x: [8], z: [8]}, attrs: {by: 3}, reference: {formula: "x * by + z"}}
  - {name: op, op: other, inputs: {x: [8]}, attrs: {by: 3}}
)";

class SourceFile : public testing::Test {
 protected:
  /// With compilers that count their builds.
  Outcome run(const std::filesystem::path& source, std::vector<std::string> arguments) const {
    const auto counting =
        folder.write("counting", concat(R"(case "$*" in *-shared*) printf . >>)",
                                        (folder / "builds").string(), ";; esac; exec \"$@\"\n"));
    arguments.insert(arguments.begin(),
                     {"env", "CXX=sh " + counting.string() + " c++", assay_binary(), "run",
                      "--backend", source, "--cache-dir", folder / "cache"});
    return run_command(arguments);
  }
  size_t builds() const { return read_file(folder / "builds").size(); }

  /// A copy of an example, with one change.
  std::filesystem::path twin(const std::string& name, const char* pattern,
                             const char* other) const {
    const std::string text = read_file(source_path("examples/one_file/" + name));
    const std::string changed = std::regex_replace(text, std::regex(pattern), other);
    EXPECT_NE(changed, text);
    return folder.write(name, changed);
  }

  const TemporaryFolder folder;
};

TEST_F(SourceFile, RefusesAllThatItsLaunchDoesNotAskFor) {
  folder.write("my factor.hpp", "constexpr float factor = 1;");
  const Outcome outcome =
      run_assay_json({"run", "--no-abi", folder.write("spec.yaml", scale_spec), "--backend",
                      folder.write("scale.cpp", scale_source), "--cache-dir", folder / "cache"});
  ASSERT_EQ(outcome.status, 0) << outcome;
  ASSERT_EQ(outcome.results_with("pass").size(), 1) << outcome;
  EXPECT_EQ(outcome.results_with("pass")[0].at("backend"), "scale.cpp");
  std::vector<std::string> reasons;
  for (const auto& result : outcome.results_with("unsupported")) {
    reasons.push_back(result.at("message"));
  }
  EXPECT_THAT(reasons, testing::ElementsAre(HasSubstr("does not read the attribute mode"),
                                            HasSubstr("needs x in f32, not f16"),
                                            HasSubstr("needs x contiguous"),
                                            HasSubstr("needs x aligned to 16 bytes"),
                                            HasSubstr("scale needs an even width"),
                                            HasSubstr("does not take the operand z"),
                                            HasSubstr("no ASSAY_LAUNCH for other")));
}

TEST_F(SourceFile, IsBuiltOnceForAllJobsAndRunsUntilAHeaderChanges) {
  const auto source = folder.write("scale.cpp", scale_source);
  const std::vector<std::string> arguments{folder.write("spec.yaml", scale_spec), "--jobs", "3"};
  folder.write("my factor.hpp", "constexpr float factor = 1;");
  for (int repeat = 0; repeat < 2; ++repeat) {
    const Outcome outcome = run(source, arguments);
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr("abi/scale/threads"));
  }
  EXPECT_EQ(builds(), 1);

  folder.write("my factor.hpp", "constexpr float factor = 2;");
  const Outcome outcome = run(source, arguments);
  EXPECT_EQ(outcome.status, 1) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("--backend " + source.string()));
  EXPECT_EQ(builds(), 2);
}

TEST_F(SourceFile, HasNoAddressesOutsideItsLambda) {
  const Outcome outcome = run(
      twin("softmax.cpp", R"(width = x.columns\(\))", "$&, early = x.data()"), {"--op", "softmax"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("has an address only in the lambda"));
}

TEST_F(SourceFile, ShowsTheCompilersError) {
  const auto source = folder.write("bad.cpp", "#include <assay/plugin.h>\nint x = no_such_name;\n");
  const Outcome outcome = run(source, {"--op", "neg"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, testing::ContainsRegex("bad.cpp:2:9: error: .*no_such_name"));
}

TEST_F(SourceFile, SaysWhatIsMissing) {
  EXPECT_THAT(run(folder / "absent.cu", {"--op", "neg"}).err, HasSubstr("No such file"));
  const auto source = folder.write("bare.cpp", "void kernel() {}\n");
  EXPECT_THAT(run(source, {"--op", "neg"}).err, HasSubstr("has no launch: include"));
  const Outcome outcome = run_command(
      {"env", "CXX=no-such-compiler", assay_binary(), "run", "--op", "neg", "--backend", source});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("set CXX to a compiler"));
}

TEST_F(SourceFile, IsNotReplacedByAResult) {
  const auto source = folder.write("kernel.cpp", scale_source);
  EXPECT_THAT(run(source, {"--op", "neg", "--json", source}).err, HasSubstr("is a source file"));
  EXPECT_EQ(read_file(source), scale_source);
}

TEST_F(SourceFile, InPlainCppPassesAndItsTwinFails) {
  const Outcome outcome = run(source_path("examples/one_file/softmax.cpp"), {"--op", "softmax"});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("does not read the attribute axis"));
  EXPECT_EQ(run(twin("softmax.cpp", " - greatest", ""), {"--op", "softmax"}).status, 1);
}

TEST_F(SourceFile, InOpenClPasses) {
  if (const std::string why = why_skipped("opencl"); !why.empty()) GTEST_SKIP() << why;
  const Outcome outcome = run(source_path("examples/one_file/add_opencl.cpp"), {"--op", "add"});
  EXPECT_EQ(outcome.status, 0) << outcome;
}

TEST_F(SourceFile, InCudaPassesAndItsTwinsFail) {
  if (!exists(plugin_path("cuda"))) GTEST_SKIP() << why_skipped("cuda");
  const std::vector<std::string> spec{source_path("examples/one_file/rms_norm.yaml"), "--strict"};
  const Outcome outcome = run(source_path("examples/one_file/rms_norm.cu"), spec);
  if (const std::string why = why_skipped("cuda"); !why.empty()) {
    ASSERT_EQ(outcome.status, 3) << outcome;
    ASSERT_EQ(std::distance(std::filesystem::directory_iterator(folder / "cache/source"), {}), 1);
    GTEST_SKIP() << "built, but " << why;
  }
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_EQ(run(twin("rms_norm.cu", R"(width \+ epsilon)", "width"), spec).status, 1);
  EXPECT_THAT(run(twin("rms_norm.cu", ", 0, stream>>>", ">>>"), spec).out,
              HasSubstr("uses the default stream"));
}

}  // namespace
}  // namespace assay::test
