// What is too large is refused, or skipped, before it costs time or memory.
#include "harness/cases/limits.hpp"

#include "tests/harness/scripted_run.hpp"

namespace assay::test {
namespace {

#ifdef __SANITIZE_ADDRESS__
constexpr bool can_limit_memory = false;  // The sanitizer reserves terabytes of addresses.
#else
constexpr bool can_limit_memory = true;
#endif

std::string repeated(const std::string& text, size_t count) {
  std::string whole;
  while (count-- > 0) whole += text;
  return whole;
}

/// A sweep's key, with `count` values.
std::string counting_axis(const std::string& key, int count) {
  std::vector<int> values;
  for (int value = 1; value <= count; ++value) values.push_back(value);
  return concat(key, ": [", join(values), "]");
}

class Limits : public ScriptedRun {
 protected:
  /// Runs `assay` with 200 MB of data and a second of CPU time, which no load on the host changes.
  static Outcome frugally(const std::vector<std::string>& arguments) {
    std::vector<std::string> command{
        "sh", "-c",
        concat(can_limit_memory ? "ulimit -d 195000; ulimit -t 1; " : "", "exec \"$@\""), "sh",
        assay_binary()};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return run_command(command);
  }

  static void expect_file_refused(const std::string& file, const std::string& message) {
    const Outcome outcome = frugally({"list", file});
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }

  void expect_refused(const std::string& text, const std::string& message) const {
    expect_file_refused(folder_.write("s.yaml", text), message);
  }
};

TEST_F(Limits, OnTheFile) {
  expect_file_refused("/dev/zero", "larger than 32 MiB");
  expect_refused(std::string(harness::max_spec_bytes, '['), "s.yaml:1:65: this is nested more");
  expect_refused(repeated("[\n", 1'000'000), "s.yaml:65:1: this is nested more than 64");
  expect_refused(repeated("- ", 1'000'000), "nested more than 64");
  expect_refused(concat("{a: [", repeated("1,", 4'000'001), "]}"), "more than 4000000 values");
  expect_refused(repeated("- 1\n", 4'000'001), "more than 4000000 values");
}

TEST_F(Limits, OnAliases) {
  std::string laughs = "- &n0 [1, 1, 1, 1]\n";
  for (int level = 1; level < 30; ++level) {
    laughs += concat("- &n", level, " [", join(std::vector(4, concat("*n", level - 1))), "]\n");
  }
  expect_refused(laughs, "aliases up to here expand to more than 4000000 values");
}

TEST_F(Limits, OnSweeps) {
  const std::string axes = concat(counting_axis("$a", 1000), ", ", counting_axis("$b", 100));
  const auto swept = [&](const std::string& x, const std::string& more_axes = "") {
    return concat("- {name: c, op: copy, inputs: {x: ", x, "}, sweep: {", axes, more_axes, "}}\n");
  };
  const std::string thousand = concat("[", repeated("1,", 1000), "]");
  expect_refused("cases:\n" + swept("[1]", ", $c: [1, 2]"), "this sweep is too large");
  expect_refused("cases:\n" + repeated(swept("[1]"), 11), "the file has 1100000 cases");
  expect_refused("cases:\n" + swept(concat("{values: ", thousand, "}")), "at most 50000000");
  expect_refused("cases:\n" + swept("{values: $v}", concat(", $v: [", thousand, "]")),
                 "at most 50000000");
  folder_.write("x.npy", std::string(200'000, 'x'));
  expect_refused("cases:\n" + swept("{file: x.npy}"), "20000000000 bytes of .npy data");
}

TEST_F(Limits, CountTheLengthOfText) {
  const std::string long_text(100'000, 'x');
  const std::string axes = concat(counting_axis("$a", 1000), ", ", counting_axis("$b", 100));
  const std::string copy = "op: copy, inputs: {x: [1]}";
  expect_refused(concat("cases: [{name: ", long_text, ", ", copy, ", sweep: {", axes, "}}]"),
                 "at most 50000000");
  expect_refused(
      concat("cases: [{name: c, ", copy, ", sweep: {", axes, ", $c: [", long_text, "]}}]"),
      "at most 50000000");
  expect_refused(concat("- &s ", long_text, "\n- [", repeated("*s,", 50'000), "]"),
                 "expand to more than 4000000 values");
  expect_refused(concat("- &m {? ", long_text, " : 1}\n- [", repeated("{<<: *m},", 50'000), "]"),
                 "expand to more than 4000000 values");
}

TEST_F(Limits, OnATuningFile) {
  const std::string file = folder_.write("tuning.json", repeated("[", 30'000'000));
  const Outcome outcome = frugally({"run", spec({Scenario::sound}), "--tuning", file});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("nested too deeply"));
}

TEST_F(Limits, OnTensors) {
  const auto copy_of = [](const std::string& x) {
    return concat("cases: [{name: c, op: copy, inputs: {x: ", x, "}}]");
  };
  expect_refused(copy_of("[1000000000, 1000000000]"), "more than 2^56 elements");
  expect_refused(copy_of("{shape: [1000000000000], values: [1]}"), "x has 1 values");
  expect_refused(copy_of("{file: /dev/zero}"), "not a .npy file");
}

TEST_F(Limits, ACaseThatDoesNotFitIsSkippedBeforeAnythingIsAllocated) {
  const std::string file = folder_.write("s.yaml", R"(
defaults: {sweep: {$n: [400000000000000]}}
cases:
- {name: long-sum, op: matmul, inputs: {a: [2, $n], b: [$n, 2]}}
- {name: channels, op: conv, inputs: {x: [1, $n, 1], w: [1, $n, 1]}}
- {name: batch, op: conv_backward_filter, inputs: {x: [$n, 1, 1], dy: [$n, 1, 1]}, outputs: {dw: [1, 1, 1]}}
- {name: broadcast, op: reduce_sum, inputs: {x: {shape: [$n], strides: [0]}}}
- {name: offset, op: relu, inputs: {x: {shape: [1], offset: $n}}}
- {name: window, op: avg_pool, inputs: {x: [1, 1, $n]}, attrs: {window: 2, dilation: 3, pad: 1}}
- {name: scatter, op: scatter_elements, inputs: {x: [$n], index: [$n], src: [$n]}, attrs: {axis: 0}}
- {name: segments, op: sparse_lengths_sum, inputs: {table: [$n], index: [$n], lengths: [$n]}}
- {name: fused, op: expr, inputs: {x: [$n]}, attrs: {formula: 'reduce_sum(x, 0)'}}
- name: program
  inputs: {a: [2, $n], b: [$n, 2]}
  steps: &steps [{op: matmul, inputs: {a: a, b: b}, outputs: {y: y}}]
- {name: own, op: mine, inputs: {a: [2, $n], b: [$n, 2]}, reference: {steps: *steps}}
)");
  for (const char* command : {"run", "bench"}) {
    const Outcome outcome = frugally({command, file, "--backend", "reference"});
    EXPECT_THAT(outcome.out, HasSubstr("0 unsupported, 11 skipped")) << outcome;
  }
}

}  // namespace
}  // namespace assay::test
