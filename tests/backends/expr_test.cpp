// The kernels of fused expressions: what their text depends on, and that they repeat bit for bit.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <random>

#include "assay/op.hpp"
#include "backends/common/planner.hpp"
#include "tests/backends/fixtures.hpp"
#include "tests/support/paths.hpp"

namespace assay::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* row_softmax = "e = exp(x - reduce_max(x, 1)); y = e / reduce_sum(e, 1)";

const backend::DeviceTraits hopper{.runtime = Runtime::cuda,
                                   .compute_capability = 90,
                                   .compute_units = 132,
                                   .max_group_size = 1024,
                                   .shared_bytes = 227 << 10,
                                   .bytes_per_second = 3e12};

/// All operands are dense f32 of one shape, unless the output states its own.
Problem formula_problem(const std::string& formula, const std::vector<const char*>& inputs,
                        const Dims& shape, const Dims& output = {}, int64_t seed = 0) {
  Problem problem{.op = "expr",
                  .outputs = {dense_tensor("y", DType::f32, output.empty() ? shape : output)},
                  .attributes = {{"formula", formula}, {"seed", seed}}};
  for (const char* name : inputs) problem.inputs.push_back(dense_tensor(name, DType::f32, shape));
  return resolve(problem);
}

std::vector<backend::Recipe> ranked_recipes(const Problem& problem) {
  auto recipes = backend::plan_recipes({problem, {}, hopper});
  std::ranges::stable_sort(recipes, {},
                           [](const auto& recipe) { return recipe.algorithm.estimated_seconds; });
  return recipes;
}

/// Of every kernel of every algorithm.
std::string text_of_kernels(const Problem& problem) {
  std::string text;
  for (const backend::Recipe& recipe : backend::plan_recipes({problem, {}, hopper})) {
    for (const backend::Launch& launch : recipe.launches)
      text += launch.kernel.text(hopper.runtime);
  }
  EXPECT_THAT(text, HasSubstr("run_pass(0, "));
  return text;
}

bool share_kernels(const Problem& a, const Problem& b) {
  return text_of_kernels(a) == text_of_kernels(b);
}

/// In the generated part of the default algorithm's text.
int mentions(const Problem& problem, std::string_view word) {
  int count = 0;
  const backend::Launch launch = ranked_recipes(problem).front().launches.at(0);
  for (const auto& [name, text] : launch.kernel.generated) {
    for (size_t at = 0; (at = text.find(word, at)) != std::string::npos; ++at) ++count;
  }
  return count;
}

TEST(ExprText, IsTheSameForOtherConstantsAndSeeds) {
  const Dims shape = {64, 512};
  const Problem first = formula_problem("2.5 * x + 1 + rand() / 3", {"x"}, shape);
  EXPECT_TRUE(
      share_kernels(first, formula_problem("1 * x + 0 + rand() / 1", {"x"}, shape, {}, 77)));
  EXPECT_FALSE(share_kernels(first, formula_problem("2.5 * x - 1 + rand() / 3", {"x"}, shape)));
}

TEST(ExprText, IsTheSameForOtherNamesInAnyOrder) {
  EXPECT_TRUE(share_kernels(
      formula_problem("t = a - b; y = t * reduce_max(t, 1)", {"a", "b"}, {64, 512}),
      formula_problem("gap = q - p; y = gap * reduce_max(gap, 1)", {"p", "q"}, {64, 512})));
}

TEST(ExprText, IsTheSameForOtherExtentsOfOneKind) {
  const auto expect_shared = [](const char* formula, const Dims& first, const Dims& second) {
    EXPECT_TRUE(share_kernels(formula_problem(formula, {"x"}, first),
                              formula_problem(formula, {"x"}, second)))
        << formula << " on " << to_string(first) << " and " << to_string(second);
  };
  expect_shared("x * x + 1", {8192, 8192}, {7, 11, 13});
  expect_shared(row_softmax, {8192, 8192}, {1000, 7200});
  expect_shared(row_softmax, {100, 1024}, {3, 20});
  expect_shared(row_softmax, {100, 201}, {7, 33});
  expect_shared("x / reduce_sum(x, 0)", {30, 4096}, {5, 64});
}

TEST(ExprText, HoldsNothingThatTheUserWrote) {
  const std::string text = text_of_kernels(formula_problem(
      "walrus = narwhal * 31337.25; y = walrus / reduce_sum(walrus, 1)", {"narwhal"}, {2, 77776}));
  for (const char* word : {"walrus", "narwhal", "31337", "77776"}) {
    EXPECT_THAT(text, Not(HasSubstr(word)));
  }
}

TEST(ExprText, LoadsAndComputesWhatRepeatsOnce) {
  const Problem problem =
      formula_problem("exp(x - reduce_max(x, 1)) / reduce_sum(exp(x - reduce_max(x, 1)), 1) + x",
                      {"x"}, {64, 8192});
  EXPECT_EQ(mentions(problem, "LOAD("), 1);
  EXPECT_EQ(mentions(problem, "real_exp("), 1);
  EXPECT_EQ(mentions(problem, "REDUCE("), 2);
}

TEST(ExprPlans, TakeALaunchForEachPassOnlyForAFewLongRows) {
  const auto best = [](const char* formula, const Dims& shape, const Dims& output = {}) {
    const backend::Recipe recipe =
        ranked_recipes(formula_problem(formula, {"x"}, shape, output)).front();
    return concat(recipe.algorithm.name, " in ", recipe.launches.size());
  };
  EXPECT_EQ(best("x * x", {8192, 8192}), "vectorised in 1");
  EXPECT_EQ(best(row_softmax, {8192, 8192}), "rows in 1");
  EXPECT_EQ(best(row_softmax, {2, 1 << 24}), "split in 3");
  EXPECT_EQ(best("x - reduce_mean(x, 0)", {8192, 8192}), "columns in 1");
  EXPECT_EQ(best("reduce_sum(x, 1)", {8192, 8192}, {8192, 1}), "rows in 1");
  EXPECT_EQ(best("reduce_sum(x, 1)", {2, 1 << 24}, {2, 1}), "split in 2");
}

class ExprRepeats : public testing::TestWithParam<const char*> {};

TEST_P(ExprRepeats, AMaxAndThenASumGiveTheSameBitsEveryTime) {
  const std::filesystem::path file = plugin_path(GetParam());
  if (!std::filesystem::exists(file)) GTEST_SKIP() << "this build left the backend out";
  const host::Plugin plugin = host::Plugin::load(file);
  bool on_gpu = false;
  try {
    on_gpu = plugin.devices().front().kind == DeviceKind::gpu;
  } catch (const Error& error) {
    if (error.status() != Status::unavailable) throw;
    GTEST_SKIP() << error.what();
  }
  const host::Context context = plugin.open();
  const host::Stream stream = context.create_stream();
  const int repeats = on_gpu ? 1000 : 4;

  std::minstd_rand random(1);
  for (int64_t length = 512; length <= 65536; length *= 2) {
    const int64_t rows = std::max<int64_t>((on_gpu ? 1 << 19 : 1 << 14) / length, 2);
    const Problem problem = formula_problem(row_softmax, {"x"}, {rows, length});
    const size_t bytes = problem["x"].span_bytes();
    std::vector<float> values(rows * length);
    std::ranges::generate(values,
                          [&] { return std::uniform_real_distribution(-4.F, 4.F)(random); });
    const host::Buffer x = context.allocate(bytes);
    const host::Buffer y = context.allocate(bytes);
    stream.write(x.at(0), values.data(), bytes);

    for (const Algorithm& algorithm : context.algorithms(problem)) {
      SCOPED_TRACE(concat(algorithm.name, " on rows of ", length));
      const host::Plan plan = context.plan(problem, {algorithm.name, algorithm.knobs});
      const host::Buffer workspace = context.allocate(algorithm.workspace_bytes + 1);
      const auto run_into = [&](std::vector<float>& result) {
        stream.fill(y.at(0), 0xff, bytes);
        plan.execute(stream, {x.at(0), y.at(0)}, workspace.at(0), algorithm.workspace_bytes);
        stream.read(y.at(0), result.data(), bytes);
      };
      std::vector<float> first(values.size());
      run_into(first);
      EXPECT_NEAR(std::accumulate(first.begin(), first.end(), 0.0) / static_cast<double>(rows), 1,
                  1e-3);
      std::vector<float> again(values.size());
      for (int repeat = 1; repeat < repeats; ++repeat) {
        run_into(again);
        ASSERT_EQ(std::memcmp(first.data(), again.data(), bytes), 0) << "at repeat " << repeat;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Backends, ExprRepeats, testing::Values("opencl", "cuda"),
                         [](const auto& test) { return std::string(test.param); });

}  // namespace
}  // namespace assay::test
