// What a definition may say, what its keys allow, and how large it may be.
#include <gmock/gmock.h>

#include "harness/cases/load.hpp"
#include "tests/own_ops/examine.hpp"

namespace assay::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Outputs = std::vector<Matrix>;

harness::Case case_of(const std::string& keys) {
  return harness::parse_spec("cases:\n  - {name: mine, " + keys + "}", "mine.yaml").front();
}

Verdict verdict_on(const std::string& keys, const std::function<Outputs(const Call&)>& kernel,
                   DType held = DType::f32, const Contract& contract = {}) {
  return examine_contenders(case_of(keys), kernel, {{"", {held}, contract}}).front();
}

/// The first output's ideal values, on the stated inputs.
std::vector<double> result_of(const std::string& keys) {
  const harness::Case spec_case = case_of(keys);
  reference::Inputs inputs;
  for (size_t at = 0; at < spec_case.problem.inputs.size(); ++at)
    inputs.push_back(spec_case.data[at].values.value());
  const auto expected =
      spec_case.oracle().expect(spec_case.problem, inputs, reference::DataKind::arbitrary);
  std::vector<double> values(expected.front().ideal.size());
  expected.front().ideal.read(0, std::ssize(values), values.data());
  return values;
}

bool accepts_stated_result(const std::string& keys) {
  const harness::Case spec_case = case_of(keys);
  const harness::Examination examination(spec_case.problem, spec_case.oracle(), spec_case.data, 0,
                                         true);
  const Verdict verdict = examination.judge({}, {spec_case.data.back().values.value()});
  return verdict.passed || verdict.inconclusive;
}

const std::string small_x = "op: mine, inputs: {x: {values: [[1, 2, 3], [4, 6, 5]]}}, ";
std::string one_step(const std::string& op, const std::string& attributes) {
  return small_x + "reference: {steps: [{op: neg, inputs: {x: x}, outputs: {y: t}}, {op: " + op +
         ", inputs: {x: t}, outputs: {y: y}, attrs: {" + attributes + "}}]}";
}

TEST(Steps, Scan) {
  EXPECT_THAT(result_of(one_step("cumsum", "")), ElementsAre(-1, -3, -6, -4, -10, -15));
  EXPECT_THAT(result_of(one_step("cumsum", "axis: 0, reverse: true")),
              ElementsAre(-5, -8, -8, -4, -6, -5));
  EXPECT_THAT(result_of(one_step("cumprod", "exclusive: true")), ElementsAre(1, -1, 2, 1, -4, 24));
  EXPECT_THAT([] { case_of(one_step("cumsum", "axis: 2")); },
              testing::ThrowsMessage<std::exception>(HasSubstr("axis is 2")));
}

TEST(Steps, ConcatenateAndRankComputedValues) {
  const std::string joined =
      "{op: neg, inputs: {x: x}, outputs: {y: t}}, {op: concat, inputs: {b: t, a: x}, outputs: "
      "{y: ";
  EXPECT_THAT(result_of(small_x + "reference: {steps: [" + joined + "y}}]}"),
              ElementsAre(-1, -2, -3, 1, 2, 3, -4, -6, -5, 4, 6, 5));
  EXPECT_THAT(result_of(small_x + "reference: {steps: [" + joined + "all}, attrs: {axis: 0}}, " +
                        "{op: top_k, inputs: {x: all}, outputs: {values: best, indices: at}, "
                        "attrs: {k: 1, axis: 0}}, "
                        "{op: gather_elements, inputs: {x: all, index: at}, outputs: {y: y}, "
                        "attrs: {axis: 0}}]}"),
              ElementsAre(4, 6, 5));
}

TEST(Steps, WriteThroughViews) {
  EXPECT_THAT(
      result_of(small_x + "reference: {steps: [{op: copy, inputs: {x: x}, outputs: {y: y}}, "
                          "{op: neg, inputs: {x: {of: x, slice: [[], [0, 1]]}}, outputs: {y: {of: "
                          "y, slice: [[], [2, 3]]}}}]}"),
      ElementsAre(1, 2, -1, 4, 6, -4));
}

TEST(Formula, CountsWithIota) {
  const std::vector<double> both{0, 1, 2, 10, 11, 12};
  EXPECT_EQ(
      result_of(
          small_x +
          "attrs: {extents: [2, 3]}, reference: {formula: '10 * iota(x, 0) + iota(extents, -1)'}"),
      both);
  EXPECT_EQ(result_of("op: expr, inputs: {x: {values: [0]}}, attrs: {postfix: 'x iota:2,1,0 10 * + "
                      "iota:3,0 +'}"),
            both);
  EXPECT_THAT([] { case_of(small_x + "reference: {formula: 'iota([2, 3], 2)'}"); },
              testing::ThrowsMessage<std::exception>(HasSubstr("no axis 2")));
}

TEST(Formula, KeepsEveryBitOfLargeIntegers) {
  const std::string keys =
      "op: mine, dtype: i32, inputs: {x: [4, 64]}, reference: {formula: 'x + 1'}";
  // Its matrices hold floats.
  EXPECT_THAT(verdict_on(keys, [](const Call& call) { return Outputs{call["x"] + 1}; }).message,
              HasSubstr("'large integers'"));
}

const std::string layer_norm =
    "'c = x - reduce_mean(x, 1); y = c * rsqrt(reduce_mean(square(c), 1) + 1e-5)'";

TEST(Formula, AllowsARunningMeanButNoVarianceThatCancels) {
  for (const std::string& op : {"op: expr, attrs: {formula: " + layer_norm + "}",
                                "op: mine, reference: {formula: " + layer_norm + "}"}) {
    for (const char* shape : {"[1, 4]", "[16, 4096]"}) {
      const std::string keys = op + ", inputs: {x: " + shape + "}";
      const auto cancelling = [](const Call& call) {
        const Matrix &x = call["x"], centre = mean(x);
        return Outputs{(x - centre) * rsqrt(max(mean(x * x) - centre * centre, 0) + 1e-5F)};
      };
      EXPECT_FALSE(verdict_on(keys, cancelling).passed) << keys;
    }
    // From PyTorch's layer_norm.
    EXPECT_TRUE(
        accepts_stated_result(op +
                              ", inputs: {x: {values: [[-3, 0, 2, 1]]}}, outputs: {y: {values: "
                              "[[-1.6035650968551636, 1.5929987995377815e-08, 1.0690433979034424, "
                              "0.5345216989517212]]}}"));
  }
}

TEST(Formula, AllowsALongSumFromLeftToRight) {
  const std::string formula =
      "{formula: 'm = reduce_max(x, 1); y = log(reduce_sum(exp(x - m), 1)) + m'}";
  const auto kernel = [](const Call& call) {
    return Outputs{log(sum(exp(call["x"] - max(call["x"])))) + max(call["x"])};
  };
  for (const std::string& op : {"op: expr, attrs: " + formula, "op: mine, reference: " + formula}) {
    EXPECT_EQ(verdict_on(op + ", inputs: {x: [2, 128256]}", kernel).message, "");
  }
}

TEST(WideBounds, AdmitNothingOutsideTheValuesOfAWeightedMean) {
  for (const std::string dtype : {"f32", "f16", "bf16"}) {
    const auto accepts = [&](const std::string& y) {
      return accepts_stated_result(
          "op: mine, dtype: " + dtype + ", outputs: {y: {values: [[" + y +
          "]]}}, "
          "inputs: {q: {values: [[256]]}, k: {values: [[-256, -256]]}, v: {values: [[1], [3]]}}, "
          "reference: {steps: [{op: matmul, inputs: {a: q, b: k}, outputs: {y: s}, attrs: {alpha: "
          "0.125}}, "
          "{op: softmax, inputs: {x: s}, outputs: {y: p}}, {op: matmul, inputs: {a: p, b: v}, "
          "outputs: {y: y}}]}");
    };
    EXPECT_TRUE(accepts("2"));
    for (const char* wrong : {"0", "4", ".nan", ".inf"})
      EXPECT_FALSE(accepts(wrong)) << dtype << " " << wrong;
  }
}

TEST(Intermediates, MayBeRoundedToTheCasesTypeUnlessTheyAreToBeF32) {
  const auto kernel = [](const Call& call) {
    return Outputs{call["x"] * rsqrt(mean(call["x"] * call["x"]) + 1e-6F)};
  };
  for (const DType dtype : {DType::f16, DType::bf16}) {
    const std::string keys =
        "op: mine, dtype: " + to_string(dtype) +
        ", inputs: {x: [8, 512]}, reference: {formula: 'x * rsqrt(reduce_mean(x * x, 1) + 1e-6)'";
    EXPECT_TRUE(verdict_on(keys + "}", kernel, dtype).passed);
    const Verdict rounded = verdict_on(keys + ", intermediates: f32}", kernel, dtype);
    EXPECT_FALSE(rounded.passed);
    EXPECT_THAT(rounded.message, testing::Not(HasSubstr("it looks like")));
    EXPECT_EQ(verdict_on(keys + ", intermediates: f32}", kernel).message, "");
  }
}

TEST(Functions, PassInDefinitionsAndTellTheirNearestMistake) {
  using Function = float (*)(float);
  const Function exact_gelu = [](float x) { return x / 2 * (1 + std::erf(x * 0.70710678F)); };
  const Function tanh_gelu = [](float x) {
    return x / 2 * (1 + std::tanh(0.79788456F * (x + 0.044715F * x * x * x)));
  };
  const Function silu = [](float x) { return x / (1 + std::exp(-x)); };
  const std::map<std::string, std::pair<Function, Function>> right_and_wrong{
      {"gelu(x)", {exact_gelu, tanh_gelu}},
      {"gelu(x, tanh)", {tanh_gelu, exact_gelu}},
      {"silu(x)", {silu, exact_gelu}},
      {"log1p(x)", {std::log1p, [](float x) { return std::log(1 + x); }}},
      {"expm1(x)", {std::expm1, [](float x) { return std::exp(x) - 1; }}},
      {"floor(x)", {std::floor, std::trunc}},
      {"round(x)", {std::rint, std::floor}}};
  for (const auto& [formula, functions] : right_and_wrong) {
    const auto verdict_of = [keys = "op: mine, inputs: {x: [4, 999]}, reference: {formula: '" +
                                    formula + "'}"](Function function) {
      return verdict_on(keys, [=](const Call& call) { return Outputs{each(function, call["x"])}; });
    };
    EXPECT_EQ(verdict_of(functions.first).message, "") << formula;
    EXPECT_THAT(verdict_of(functions.second).message, HasSubstr("wrong")) << formula;
  }
}

TEST(Fp8, IsStoredInButNeverComputedIn) {
  const auto scaled_by = [](float factor) {
    return [=](const Call& call) { return Outputs{call["x"] * call["s"] * factor}; };
  };
  for (const auto& [x, y] : {std::pair{"f8e4m3", "f32"}, {"f8e5m2", "bf16"}, {"f32", "f8e4m3"}}) {
    const std::string keys =
        concat("op: mine, inputs: {x: {shape: [8, 999], dtype: ", x,
               "}, s: {shape: [8, 1], dtype: f32}}, ", "outputs: {y: {dtype: ", y,
               "}}, reference: {formula: 'x * s * 30'}");
    EXPECT_EQ(verdict_on(keys, scaled_by(30)).message, "") << keys;
    EXPECT_THAT(verdict_on(keys, scaled_by(30.3)).message, HasSubstr("wrong")) << keys;
  }
}

TEST(Fp8, IsRoundedToWhereAStepGivesIt) {
  const std::string keys =
      "op: mine, inputs: {x: [8, 999]}, reference: {outputs: {q: {dtype: f8e4m3}}, steps: ["
      "{op: cast, inputs: {x: x}, outputs: {y: q}}, {op: cast, inputs: {x: q}, outputs: {y: y}}]},"
      "outputs: {y: {dtype: f32}}";
  const auto through = [](DType dtype) {
    return [=](const Call& call) { return Outputs{rounded(dtype, call["x"])}; };
  };
  EXPECT_EQ(verdict_on(keys, through(DType::f8e4m3)).message, "");
  EXPECT_THAT(verdict_on(keys, through(DType::f16)).message, HasSubstr("wrong"));
}

TEST(FastMath, AllowsApproximateFunctionsAndIsNamedWhereItWouldHelp) {
  const std::map<std::string, float (*)(float)> approximations{
      {"exp", [](float x) { return std::exp2(x * log2_e); }},
      {"tanh", [](float x) { return std::tanh(x) * (1 - 0x1p-12F); }},
      {"sin", [](float x) {
         return static_cast<float>(std::sin(6.283185307179586 * (x * 0.15915494F)));
       }}};
  for (const auto& [name, function] : approximations) {
    const auto kernel = [approximate = function](const Call& call) {
      return Outputs{each(approximate, call["x"])};
    };
    for (const std::string& op :
         {"op: " + name, "op: mine, reference: {formula: '" + name + "(x)'}"}) {
      const std::string keys = op + ", inputs: {x: [4, 999]}";
      EXPECT_THAT(verdict_on(keys, kernel).message,
                  HasSubstr("passes every trial with `math: fast`"))
          << op;
      EXPECT_EQ(verdict_on(keys + ", math: fast", kernel).message, "") << op;
    }
  }
}

TEST(FastMath, AllowsAFewPartialSumsIn16BitsAndAllIfTheyAreDeclared) {
  const auto in_parts_of = [](int64_t terms) {
    return [terms](const Call& call) {
      Matrix y = 0;
      for (int64_t at = 0; at < 2048; at += terms)
        y = y + matmul(columns(call["a"], at, at + terms), rows(call["b"], at, at + terms));
      return Outputs{y};
    };
  };
  for (const std::string op :
       {"op: matmul",
        "op: mine, reference: {steps: [{op: matmul, inputs: {a: a, b: b}, outputs: {y: y}}]}"}) {
    const std::string keys = op + ", dtype: f16, inputs: {a: [16, 2048], b: [2048, 16]}";
    EXPECT_FALSE(verdict_on(keys, in_parts_of(16), DType::f16).passed) << op;
    EXPECT_EQ(verdict_on(keys + ", math: fast", in_parts_of(256), DType::f16).message, "") << op;
    const Verdict declared =
        verdict_on(keys + ", math: fast", in_parts_of(16), DType::f16, {.accumulator = DType::f16});
    EXPECT_TRUE(declared.passed || declared.inconclusive) << op << declared.message;
  }
}

TEST(FastMath, ReplacesTheMathOfEveryCaseAndStep) {
  const auto cases = harness::parse_spec(
      "cases:\n  - {name: a, op: exp, math: tf32, inputs: {x: [3]}}\n"
      "  - {name: b, inputs: {x: [3]}, steps: [{op: exp, math: strict, inputs: {x: x}, outputs: "
      "{y: y}}]}",
      "mine.yaml", Math::fast);
  for (const harness::Case& each : cases)
    EXPECT_EQ(each.operations().front().problem.math, Math::fast);
}

TEST(Advice, SaysTf32OnlyOfTf32) {
  const std::string keys =
      "op: mine, inputs: {a: [16, 4096], b: [4096, 8]}, reference: {steps: [{op: matmul, inputs: "
      "{a: a, b: b}, outputs: {y: y}}]}";
  const auto cut = [](const Call& call) {
    return Outputs{matmul(tf32(call["a"]), tf32(call["b"]))};
  };
  EXPECT_THAT(verdict_on(keys, cut).message,
              AllOf(HasSubstr("looks like tf32"), HasSubstr("`math: tf32`")));
  EXPECT_EQ(verdict_on(keys + ", math: tf32", cut, DType::f32, {.operand_bits = tf32_bits}).message,
            "");

  const auto loses_a_term = [](const Call& call) {
    return Outputs{mean(without_tail(call["x"] * call["x"], 1))};
  };
  const Verdict verdict =
      verdict_on("op: mine, inputs: {x: [4, 8192]}, reference: {formula: 'reduce_mean(x * x, 1)'}",
                 loses_a_term);
  EXPECT_FALSE(verdict.passed);
  EXPECT_THAT(verdict.message, Not(HasSubstr("looks like")));
}

TEST(Advice, IsNoContractThatWouldExcuseAnything) {
  const auto loses_a_term = [](const Call& call) {
    return Outputs{matmul(columns(call["a"], 0, 1023), rows(call["b"], 0, 1023))};
  };
  EXPECT_THAT(verdict_on("op: mine, dtype: bf16, inputs: {a: [8, 1024], b: [1024, 8]}, reference: "
                         "{steps: [{op: matmul, inputs: {a: a, b: b}, outputs: {y: y}}]}",
                         loses_a_term)
                  .message,
              AllOf(HasSubstr("wrong"), Not(HasSubstr("looks like"))));
}

std::string causal_attention(int heads, int keys) {
  const std::string shape = concat("[", heads, ", ", keys, ", 16]");
  return "op: mine, dtype: bf16, inputs: {q: " + shape + ", k: " + shape + ", v: " + shape +
         "}, reference: {steps: ["
         "{op: matmul, inputs: {a: q, b: {of: k, transpose: [0, 2, 1]}}, outputs: {y: s}, attrs: "
         "{alpha: 0.25}}, "
         "{op: expr, inputs: {s: s}, outputs: {y: t}, attrs: {formula: 'select(iota(s, 2) <= "
         "iota(s, 1), s, -1e9)'}}, "
         "{op: softmax, inputs: {x: t}, outputs: {y: p}}, {op: matmul, inputs: {a: p, b: v}, "
         "outputs: {y: y}}]}";
}

TEST(Slices, GiveTheResultOfTheWhole) {
  constexpr int64_t keys = 389;
  const auto kernel = [](const Call& call) {
    const Matrix mask = tabulate(
        keys, keys, [](int64_t row, int64_t at) { return at <= row ? 0 : minus_infinity; });
    Matrix y(2 * keys, 16);
    for (int64_t first = 0; first < y.rows; first += keys) {
      const auto of_head = [&](const char* name) { return rows(call[name], first, first + keys); };
      const Matrix scores = matmul(of_head("q"), transposed(of_head("k")), 0.25) + mask;
      const Matrix terms = exp(scores - max(scores));
      std::ranges::copy((matmul(terms, of_head("v")) / sum(terms)).values, &y(first, 0));
    }
    return Outputs{y};
  };
  EXPECT_EQ(verdict_on(causal_attention(2, keys), kernel).message, "");
}

TEST(Slices, NeverHoldAllTheScores) {
  const harness::Case large = case_of(causal_attention(256, 2048));
  // Of 1 Gi scores. The rest is for each core's slices.
  EXPECT_LT(large.oracle().working_bytes(large.problem), 0.6e9 + 5e7 * reference::usable_cores());
}

}  // namespace
}  // namespace assay::test
