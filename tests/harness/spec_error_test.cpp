// A wrong spec gets its position, what is wrong and what was expected.
#include <gmock/gmock.h>

#include "harness/cases/load.hpp"

namespace assay::harness {
namespace {

std::string error_of(const std::string& text) {
  try {
    parse_spec(text, "s.yaml");
  } catch (const SpecError& error) {
    return error.what();
  }
  return "accepted";
}

/// The error must point at the character after the `^` in `text`.
void expect_error(std::string text, const std::string& message) {
  const size_t caret = text.find('^');
  text.erase(caret, 1);
  const std::string before = text.substr(0, caret);
  const std::string position = concat("s.yaml:", std::ranges::count(before, '\n') + 1, ":",
                                      caret - before.rfind('\n'), ": ");
  EXPECT_THAT(error_of(text),
              ::testing::AllOf(::testing::StartsWith(position), ::testing::HasSubstr(message)))
      << text;
}

void expect_case_error(const std::string& keys, const std::string& message) {
  expect_error(concat("cases:\n- {name: c, ", keys, "}"), message);
}

void expect_tensor_error(const std::string& tensor, const std::string& message) {
  expect_case_error(concat("op: copy, inputs: {x: ", tensor, "}"), message);
}

TEST(SpecErrors, InTheYaml) {
  expect_error("^", "the spec is empty");
  expect_error("cases: []\n^cases: []", "duplicate key 'cases'; it is already on line 1");
  expect_error("cases: &a [^*a]", "an alias is inside what it refers to");
  expect_error("cases: ^*nothing", "invalid YAML");
  expect_error("^, a", "invalid YAML");
  expect_error("^- a", "expected a map with the key 'cases'");
  expect_error("version: ^2\nnovelty: 1", "version is '2'; expected 1");
  expect_error("^cases:\n\nversion: 1", "cases is empty; expected a list");
  expect_error("cases: ^[]", "at least one case");
  expect_error("^case: []", "did you mean 'cases'");
}

TEST(SpecErrors, InTheText) {
  expect_error("cases:\n- name: gr^\xf6sse", "not valid UTF-8; save the file as UTF-8");
  expect_error(std::string("cases:\n^\0\0\0", 11), "not a binary or damaged file");
  expect_error(
      "version:^\xc2\xa0"
      "1",
      "no-break space");
  expect_error("^```yaml\ncases: []\n```\n", "remove the ``` lines");
  expect_error("cases:\n\t^- name: c", "indent with spaces");
  expect_error("cases:\r\n- op: copy\r\n  name: ^\"a\r\n- name: b\r\n", "quote is never closed");
  expect_error("cases: [{name: ^'a}]", "quote is never closed");
  expect_error("cases: [{name: a}^", "end of sequence flow not found");
}

TEST(SpecErrors, InACase) {
  expect_error("cases: [^{op: add}]", "no 'name'");
  expect_error("cases: [^{name: c}]", "no 'op'");
  expect_error("defaults: {name: c, op: copy, inputs: {x: [1]}}\ncases: [{}, ^{}]",
               "duplicate case id");
  expect_case_error("^atrs: {}", "did you mean 'attrs'");
  expect_case_error("op: ^cnov", "did you mean 'conv'");
  expect_case_error("op: add, dtype: ^f33", "did you mean 'f32'");
  expect_case_error("op: add, math: ^quick", "expected one of: strict, tf32, fast");
  expect_case_error("op: add, tags: ^large", "expected a list of strings");
  expect_case_error("op: add, expect_error: ^oops", "index_out_of_range");
  expect_case_error("op: add, inputs: ^{a: [1]}", "add needs the input 'b'");
  expect_case_error("op: add, inputs: {a: [1], ^c: [1]}", "unknown add input 'c'");
  expect_case_error("op: conv, attrs: {^strides: 2}", "did you mean 'stride'");
  expect_case_error("op: conv, attrs: {groups: ^1.5}", "expected an integer");
  expect_case_error("op: conv, attrs: {pad: [[1, 1], ^[1]]}", "a pair [before, after]");
  expect_case_error("op: conv, layout: nhwc, inputs: {x: [1, 5, 5, 4], w: ^[2, 3, 3, 4]}",
                    "a shape is N, C, then spatial axes");
  expect_case_error("op: matmul, inputs: {a: [2, 3], b: ^[4, 5]}",
                    "3 columns but b [4, 5] has 4 rows");
}

TEST(SpecErrors, InASweep) {
  expect_case_error("inputs: {x: [^$m]}, sweep: {$n: [1]}", "unknown variable '$m'");
  expect_case_error("inputs: {x: [$n]}, sweep: {$n: [^$n]}", "defined by itself");
  expect_case_error("sweep: {$n: ^[]}", "expected a list of values");
  expect_case_error("sweep: {$n: [1], pair: [{^$n: 2}]}", "two axes of the sweep set '$n'");
  expect_error("cases: [^{name: c, op: copy, inputs: {x: [1]}, sweep: {$n: [1, 1]}}]",
               "the sweep has this point twice");
  expect_case_error("op: conv, sweep: {^dtpye: [f32]}", "unknown conv attribute 'dtpye'");
  expect_case_error("op: copy, inputs: {x: [$n]}, sweep: {$n: [1, ^two]}", "in the case c[$n=two]");
}

TEST(SpecErrors, InATensor) {
  expect_tensor_error("^7", "expected a shape, or a map of tensor keys");
  expect_tensor_error("^{dtype: f32}", "x needs a shape");
  expect_tensor_error("{^shap: [1]}", "did you mean 'shape'");
  expect_tensor_error("[2, ^\"3\"]", "is the string '3'; expected a 64-bit integer");
  expect_tensor_error("^[-1]", "negative extent");
  expect_tensor_error("^[4294967296, 4294967296]", "overflows");
  expect_tensor_error("{shape: [2], strides: ^[]}", "one per axis of x [2]");
  expect_tensor_error("{shape: [2], layout: nchw, ^strides: [1]}", "both 'layout' and 'strides'");
  expect_tensor_error("{shape: [2], offset: ^-1}", "expected 0 to");
  expect_tensor_error("{shape: [2], dtype: i8, scale: ^[1, 2]}", "expected a quant_axis");
  expect_tensor_error("{shape: [2], dtype: i8, zero_point: ^1}", "expected a scale");
  expect_tensor_error("{shape: [2], alias: ^x}", "loops");
  expect_case_error("op: add, inputs: {a: [2], b: [2]}, outputs: {y: ^{alias: a, offset: 1}}",
                    "expected its offset, 0");
  expect_case_error("op: add, inputs: {a: {shape: [2], offset: 1}, b: ^{alias: a, offset: 0}}",
                    "expected its offset, 1");
}

TEST(SpecErrors, InStatedData) {
  expect_tensor_error("{shape: [3], values: ^[1, 2]}", "x has 2 values; expected 3");
  expect_tensor_error("{shape: [2, 2], values: [[1, 2], ^[3]]}", "a list of 2");
  expect_tensor_error("{dtype: f16, values: [^70000]}", "does not overflow f16");
  expect_tensor_error("{dtype: i8, values: [^128]}", "from -128 to 127");
  expect_tensor_error("{dtype: i32, values: [^1.5]}", "expected an integer");
  expect_tensor_error("{dtype: i64, values: [^9223372036854775808]}", "expected an integer");
  expect_tensor_error("{shape: [2], range: ^[2, 1]}", "low <= high");
  expect_tensor_error("{file: ^absent.npy}", "cannot read absent.npy");
  expect_tensor_error("^{strides: [0], values: [1, 2]}", "has the same address as value 0 of x");
  expect_case_error("op: add, inputs: {a: {values: [1, 2]}, b: ^{alias: a, values: [1, 4]}}",
                    "value 1 of b has the same address as value 1 of a");
}

void expect_step_error(const std::string& step, const std::string& message) {
  expect_case_error(
      concat("inputs: {x: [2, 3]}, steps: [{op: copy, inputs: {x: x}, outputs: {y: t}}, ", step,
             "]"),
      message);
}

void expect_view_error(const std::string& view, const std::string& message) {
  expect_step_error(concat("{op: copy, inputs: {x: ", view, "}, outputs: {y: u}}"), message);
}

TEST(SpecErrors, InAProgram) {
  const std::string steps = ", steps: [{op: copy, inputs: {x: x}, outputs: {y: t}}]";
  expect_case_error("steps: ^[]", "expected a list of 1 to");
  expect_case_error("^op: copy" + steps, "a program has no 'op'");
  expect_case_error("inputs: {x: [2], ^z: [2]}" + steps, "no step uses the input z");
  expect_case_error("inputs: {x: {shape: [2], ^alias: x}}" + steps, "takes a view");
  expect_case_error("inputs: {x: [2]}, outputs: {^u: [2]}" + steps,
                    "unknown tensor that a step writes 'u'");
  expect_case_error("inputs: {x: [2]}, outputs: {t: ^[3]}" + steps, "expected [2]");
  expect_step_error("{op: copy, ^input: {x: t}}", "did you mean 'inputs'?");
  expect_step_error("^{op: copy, inputs: {x: t}}", "needs the name of a tensor for its output 'y'");
  expect_step_error("{op: copy, inputs: {x: t}, outputs: {y: u}, attrs: {^pad: 1}}",
                    "\n  in step 2");
  expect_step_error(
      "{op: copy, inputs: {x: {of: x, slice: [[], [0, 2]]}}, outputs: {y: ^{of: x, slice: [[], [1, "
      "3]]}}}",
      "y overlaps x");
}

TEST(SpecErrors, InAReference) {
  const std::string mine = "op: mine, inputs: {x: [2]}, reference: ";
  expect_case_error("op: ^mine, inputs: {x: [2]}", "or a 'reference' that defines it");
  expect_case_error(mine +
                        "{steps: ^[{op: neg, inputs: {x: x}, outputs: {y: y}, "
                        "reference: {formula: x}}]}",
                    "a reference of its own");
  expect_case_error(mine + "^x", "expected a map");
  expect_case_error(mine + "{formula: x, ^steps: []}", "unknown reference key");
  expect_case_error(mine + "{formula: ^x + epsilon}", "epsilon");
  expect_case_error(mine + "{formula: ^x + }", "formula");
  expect_case_error(mine + "^{steps: [{op: copy, inputs: {x: x}, outputs: {y: t}}]}",
                    "no step writes y");
  expect_case_error(mine + "{steps: [{op: copy, inputs: {x: ^z}, outputs: {y: y}}]}",
                    "unknown tensor 'z'");
}

TEST(SpecErrors, InAView) {
  expect_view_error("^u", "unknown tensor 'u'");
  expect_view_error("^[2, 3]", "expected a tensor's name, or a view");
  expect_view_error("{of: t, ^permute: [1, 0]}", "unknown view key");
  expect_view_error("{of: t, reshape: ^[4, 2]}", "expected 6 elements");
  expect_view_error("{of: t, slice: [^[1]]}", "expected [begin, end]");
  expect_view_error("{of: t, slice: ^[[0, 3]]}", "within its 2 elements");
  expect_view_error("{of: {of: t, transpose: [1, 0]}, reshape: ^[6]}",
                    "copy it to a row-major layout");
}

}  // namespace
}  // namespace assay::harness
