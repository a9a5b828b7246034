// Seeded random expressions pass on every backend. ASSAY_EXPRESSIONS and ASSAY_EXPRESSION_SEED
// set how many, and which.
#include <gmock/gmock.h>

#include <cstdlib>

#include "assay/host.hpp"
#include "reference/random.hpp"
#include "reference/scalar_functions.hpp"
#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/temporary_folder.hpp"

namespace assay::test {
namespace {

/// One valid case: a few assignments over inputs that broadcast to one shape.
class RandomExpression {
 public:
  explicit RandomExpression(const reference::Random& random) : random_(random), shape_(below(5)) {
    for (int64_t& extent : shape_) extent = one_of<int64_t>({1, 2, 3, 4, 5, 8, 9});
    if (shape_.empty()) return;
    shape_[below(std::ssize(shape_))] = one_of<int64_t>({7, 32, 33, 130});
    for (int64_t axis = 0; axis < std::ssize(shape_); ++axis) {
      if (chance(3)) axes_.push_back(axis);
    }
  }

  std::string yaml(const std::string& name) {
    std::string formula = concat("t = ", term(2), " + ", input(shape_, any_dtype()), "; ");
    has_t_ = true;
    formula += "y = " + term(3);
    std::string outputs = "y: " + tensor(shape_, any_dtype());
    if (chance(2)) outputs += ", t: " + tensor(shape_, any_dtype());
    if (!axes_.empty() && chance(2)) {
      formula += "; r = " + reduction(1);
      outputs += ", r: {dtype: f32}";
    }
    const int64_t round_bits = chance(5) ? below(12) : -1;
    return concat("  - {name: ", name, ", op: expr, inputs: {", join(inputs_), "}, outputs: {",
                  outputs, "},\n     attrs: {formula: \"", formula, "\", round_bits: ", round_bits,
                  ", seed: ", below(1000), "}}\n");
  }

 private:
  int64_t below(int64_t count) { return random_.below(draws_++, count); }
  bool chance(int64_t one_in) { return below(one_in) == 0; }
  template <class Choice = std::string>
  Choice one_of(const std::vector<Choice>& choices) {
    return choices[below(std::ssize(choices))];
  }
  std::string any_dtype() {
    if (chance(16)) return "f64";
    return chance(4) ? one_of({"i64", "i32", "i16", "i8", "u8", "bool"})
                     : one_of({"f32", "f32", "f32", "f16", "bf16"});
  }

  /// Dense, or transposed with gaps and an offset.
  std::string tensor(const Dims& shape, const std::string& dtype) {
    const std::string keys = concat("{dtype: ", dtype, ", shape: ", shape);
    if (!chance(3)) return keys + "}";
    Dims strides;
    int64_t stride = 1;
    for (const int64_t extent : shape) {
      strides.push_back(stride);
      stride = stride * extent + below(2);
    }
    return concat(keys, ", strides: ", strides, ", offset: ", below(4), "}");
  }

  std::string input(const Dims& shape, const std::string& dtype) {
    std::string name = concat("x", inputs_.size());
    inputs_.push_back(concat(name, ": ", tensor(shape, dtype)));
    return name;
  }

  std::string indexed() {
    const int64_t axis = below(std::ssize(shape_));
    Dims others = shape_;
    if (chance(2)) {
      others.erase(others.begin() + axis);
      return concat("onehot(", input(others, "i64"), ", ", shape_[axis], ", ", axis, ")");
    }
    others[axis] = 1 + below(6);
    const std::string table = input(others, any_dtype());
    return concat("take(", table, ", ", input({shape_[axis]}, "i32"), ", ", axis, ")");
  }

  std::string leaf() {
    if (has_t_ && chance(3)) return "t";
    if (inputs_.size() > 12 || chance(4)) return one_of({"2", "-3", "0.37", "1e-2", "rand()"});
    if (!shape_.empty() && chance(5)) return indexed();
    Dims shape(shape_.begin() + (chance(3) ? below(std::ssize(shape_) + 1) : 0), shape_.end());
    for (int64_t& extent : shape) extent = chance(4) ? 1 : extent;
    return input(shape, any_dtype());
  }

  std::string reduction(int depth) {
    const std::string function =
        one_of({"reduce_sum", "reduce_mean", "reduce_max", "reduce_min", "argmax", "argmin"});
    return concat(function, "(t * ", term(depth), ", ", axes_, ")");
  }

  std::string term(int depth) {
    if (depth == 0 || chance(8)) return leaf();
    if (has_t_ && !axes_.empty() && chance(4)) return reduction(depth - 1);
    if (chance(12))
      return concat("cast(", term(depth - 1), ", ", one_of({"f16", "i32", "u8"}), ")");
    const reference::ScalarFunction* function =
        chance(2)
            ? reference::find_scalar_function(one_of({"add", "sub", "mul"}))
            : &reference::scalar_functions()[below(std::ssize(reference::scalar_functions()))];
    std::vector<std::string> arguments(function->arity);
    for (std::string& argument : arguments) argument = term(depth - 1);
    return concat(function->name, "(", join(arguments), ")");
  }

  reference::Random random_;
  int64_t draws_ = 0;
  Dims shape_;
  Dims axes_;
  std::vector<std::string> inputs_;
  bool has_t_ = false;
};

int64_t setting(const char* variable, int64_t fallback) {
  const char* text = std::getenv(variable);
  return text == nullptr ? fallback : std::stoll(text);
}

class RandomExpressions : public testing::TestWithParam<std::string> {};

TEST_P(RandomExpressions, Pass) {
  if (!exists(plugin_path(GetParam()))) GTEST_SKIP() << "the build left out " << GetParam();
  const int64_t count = setting("ASSAY_EXPRESSIONS", 40);
  const int64_t seed = setting("ASSAY_EXPRESSION_SEED", 0);
  std::map<std::string, std::string> cases;
  std::string spec = "cases:\n";
  for (int64_t number = 0; number < count; ++number) {
    const std::string name = concat("random/", seed, "/", number);
    spec += cases[name] = RandomExpression(reference::Random(stable_hash(name))).yaml(name);
  }
  // PoCL is slow to compile, so it runs every algorithm only when a count is asked for.
  const bool is_brief = GetParam() == "opencl" && setting("ASSAY_EXPRESSIONS", 0) == 0;
  const TemporaryFolder folder;
  const Outcome outcome =
      run_assay_json({"run", "--strict", "--backend", GetParam(), "--algorithm",
                      is_brief ? "default" : "*", folder.write("expressions.yaml", spec)});
  if (GetParam() == "cuda" && outcome.status == 3) GTEST_SKIP() << "needs a GPU: " << outcome.err;
  ASSERT_FALSE(outcome.json.is_null()) << outcome;
  EXPECT_GE(std::ssize(outcome.json.at("results")), count);
  for (const nlohmann::json& result : outcome.json.at("results")) {
    EXPECT_EQ(result.at("status"), "pass") << result.at("message") << "\n"
                                           << cases[result.at("case")];
  }
}

INSTANTIATE_TEST_SUITE_P(Seeded, RandomExpressions, testing::Values("reference", "opencl", "cuda"),
                         [](const auto& backend) { return backend.param; });

}  // namespace
}  // namespace assay::test
