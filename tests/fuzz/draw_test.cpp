// What the drawer reaches, and what the shrinker leaves. No backend runs.
#include "harness/fuzz/draw.hpp"
#include "harness/cases/writer.hpp"

#include <gtest/gtest.h>

#include <set>

#include "backends/common/planner.hpp"
#include "harness/fuzz/shrink.hpp"
#include "tests/support/conformance.hpp"

namespace assay::test {
namespace {

using harness::Case;

Case only_case(const std::string& keys) {
  return harness::parse_spec("cases: [{name: one, " + keys + "}]", "one.yaml").front();
}

TEST(Draft, KeepsEveryConformanceProblem) {
  for (const Case& origin : conformance_cases()) {
    if (origin.problem.op == harness::program_op) continue;
    harness::Draft draft(origin);
    const std::optional<Case> again = harness::case_of(draft, origin.id);
    ASSERT_TRUE(again) << origin.id;
    EXPECT_EQ(canonical_text(again->problem), canonical_text(origin.problem)) << origin.id;
  }
}

void strike_features(const Tensor& tensor, int64_t offset, std::set<std::string>& missing) {
  const auto strike_if = [&](bool holds, const char* feature) {
    if (holds) missing.erase(feature);
  };
  missing.erase(to_string(tensor.dtype));
  missing.erase(concat("rank ", tensor.rank()));
  for (const int64_t extent : tensor.shape) missing.erase(concat("extent ", extent));
  strike_if(offset % 2 == 1, "odd offset");
  strike_if(!tensor.alias.empty(), "alias");
  strike_if(tensor.channel_block > 1, "channel block");
  strike_if(tensor.quantization && tensor.quantization->per_axis(), "scale per axis");
  strike_if(!tensor.has_distinct_addresses(), "broadcast");
  strike_if(tensor.span() > tensor.element_count(), "sliced");
  strike_if(tensor.rank() == 2 && tensor.is_dense() && !has_layout(tensor, Layout::nchw),
            "transposed");
}

TEST(Drawer, ReachesEveryOpTypeLayoutAndAlgorithm) {
  const backend::DeviceTraits gpu{
      .compute_units = 132, .max_group_size = 1024, .shared_bytes = 48 << 10};
  const Query best_guesses;
  std::set<std::string> missing{"odd offset", "alias",  "channel block", "scale per axis",
                                "broadcast",  "sliced", "transposed"};
  for (const auto& [name, op] : all_ops()) missing.insert(name);
  for (const DType dtype : all_dtypes) missing.insert(to_string(dtype));
  for (int rank = 0; rank <= ASSAY_MAX_RANK; ++rank) missing.insert(concat("rank ", rank));
  for (const int extent : {0, 1, 63, 64, 65, 255, 257}) missing.insert(concat("extent ", extent));
  for (const auto& name : backend::algorithm_names(gpu)) missing.insert(name);

  std::set<std::string> known;
  for (const Case& origin : conformance_cases()) known.insert(canonical_text(origin.problem));
  const auto algorithms_for = [&](const Case& each) {
    std::vector<std::string> names;
    for (const auto& recipe : backend::plan_recipes({each.problem, best_guesses, gpu})) {
      names.push_back(recipe.algorithm.name);
    }
    return names;
  };
  // The suite reaches everything by itself, so only new problems count.
  const auto draw_near = [&](const std::vector<Case>& origins, uint64_t most) {
    harness::Drawer drawer(origins, 1, harness::Draws::with_formulas);
    for (uint64_t number = 0; number < most && !missing.empty(); ++number) {
      const Case drawn = drawer.draw(number);
      if (known.contains(canonical_text(drawn.problem))) continue;
      missing.erase(drawn.problem.op);
      for (size_t operand = 0; operand < drawn.data.size(); ++operand) {
        strike_features(drawn.problem.operand(operand), drawn.data[operand].offset, missing);
      }
      for (const std::string& name : algorithms_for(drawn)) missing.erase(name);
    }
  };
  draw_near(conformance_cases(), 1500);

  // An algorithm for rare shapes takes thousands of draws more, or `--op`.
  std::set<std::string> ops;
  for (const Case& origin : conformance_cases()) {
    if (origin.problem.op == harness::program_op) continue;
    for (const std::string& name : algorithms_for(origin)) {
      if (missing.contains(name)) ops.insert(origin.problem.op);
    }
  }
  std::vector<Case> origins = conformance_cases();
  std::erase_if(origins, [&](const Case& origin) { return !ops.contains(origin.problem.op); });
  if (!origins.empty()) draw_near(origins, 10'000);
  EXPECT_EQ(join(missing), "");
}

TEST(Drawer, GivesACaseThatDependsOnlyOnItsNumberAndSurvivesItsFile) {
  harness::Drawer drawer(conformance_cases(), 1, harness::Draws::with_formulas);
  std::vector<Case> cases;
  while (cases.size() < 200) cases.push_back(drawer.draw(cases.size()));
  harness::Drawer backwards(conformance_cases(), 1, harness::Draws::with_formulas);
  harness::Drawer other_seed(conformance_cases(), 2, harness::Draws::with_formulas);
  for (uint64_t number = cases.size(); number-- > 0;) {
    const Case& drawn = cases[number];
    const std::string text = harness::spec_text({{keys_of(drawn)}});
    EXPECT_EQ(harness::identity_of(backwards.draw(number)), harness::identity_of(drawn));
    EXPECT_NE(other_seed.draw(number).problem, drawn.problem);
    EXPECT_EQ(harness::parse_spec(text, "saved.yaml").front().problem, drawn.problem) << text;
  }
}

TEST(Drawer, DrawsRealisticProblemsFromTinyToLarge) {
  const std::vector<Case> origins = {
      only_case("op: matmul, inputs: {a: [1024, 768], b: [768, 512]}")};
  harness::Drawer drawer(origins, 0, harness::Draws::realistic);
  std::set<double> flops;
  std::set<std::string> kinds;
  for (uint64_t number = 0; number < 200; ++number) {
    const Case drawn = drawer.draw(number);
    const Tensor& b = drawn.problem["b"];
    EXPECT_TRUE(b.is_dense() && b.shape[0] % 8 == 0 && b.shape[1] % 8 == 0)
        << canonical_text(drawn.problem);
    flops.insert(drawn.cost().flops);
    kinds.insert(concat(b.dtype, b.strides[0] == 1 ? " transposed" : ""));
  }
  EXPECT_LT(*flops.begin(), 1e7);
  EXPECT_GT(*flops.rbegin(), 1e10);
  EXPECT_EQ(kinds.size(), 8) << join(kinds);
}

TEST(Drawer, KeepsTheOperandsOfARealisticScatterAlike) {
  const std::vector<Case> origins = {
      only_case("op: scatter_elements, attrs: {axis: 0, reduce: add}, inputs: {x: [4096, 64], "
                "index: {shape: [65536, 64], strides: [1, 0]}, src: [65536, 64]}")};
  harness::Drawer drawer(origins, 0, harness::Draws::realistic);
  std::set<int64_t> widths;
  for (uint64_t number = 0; number < 50; ++number) {
    const Problem drawn = drawer.draw(number).problem;
    EXPECT_EQ(drawn["index"].shape, drawn["src"].shape);
    EXPECT_EQ(drawn["index"].strides[1], 0);
    EXPECT_EQ(drawn["x"].shape[1], drawn["src"].shape[1]);
    widths.insert(drawn["x"].shape[1]);
  }
  EXPECT_GT(widths.size(), 5);
}

TEST(Drawer, GivesTheOpsOfOneSweepTheRealisticDrawsOfOneCase) {
  const std::vector<Case> origins = harness::parse_spec(
      "cases: [{name: a, op: softmax, inputs: {x: [64, 64]}},"
      "{name: b, inputs: {x: [64, 64]}, sweep: {op: [abs, neg, exp, sin, cos, erf]}}]",
      "two.yaml");
  harness::Drawer drawer(origins, 0, harness::Draws::realistic);
  std::map<std::string, int> counts;
  for (uint64_t number = 0; number < 200; ++number) ++counts[drawer.draw(number).problem.op];
  EXPECT_EQ(counts.size(), 7);
  EXPECT_NEAR(counts["softmax"], 100, 20);
}

TEST(Drawer, KeepsMostDrawsWhenACaseIsAdded) {
  std::vector<Case> origins;
  for (int length = 1; length <= 20; ++length) {
    origins.push_back(only_case(concat("op: relu, inputs: {x: [", length, "]}")));
    origins.back().id = concat("case", length);
  }
  const std::vector<Case> fewer(origins.begin() + 1, origins.end());
  harness::Drawer before(fewer, 0, harness::Draws::awkward);
  harness::Drawer after(origins, 0, harness::Draws::awkward);
  int changed = 0;
  for (uint64_t number = 0; number < 200; ++number) {
    changed += before.draw(number).problem != after.draw(number).problem ? 1 : 0;
  }
  EXPECT_GT(changed, 0);
  EXPECT_LT(changed, 25);
}

TEST(Drawer, StartsFromNoCaseThatIsValidOnlyWithItsStatedValues) {
  const std::vector<Case> origins{
      only_case("op: gather, dtype: i64, inputs: {x: {values: [2, 0, 3, 1]}, index: {alias: x}}"),
      only_case("op: relu, inputs: {x: [4]}")};
  harness::Drawer drawer(origins, 0, harness::Draws::awkward);
  for (uint64_t number = 0; number < 8; ++number) EXPECT_EQ(drawer.draw(number).problem.op, "relu");
}

Problem shrunk_problem(const std::string& keys, bool (*fails)(const Problem&)) {
  Case last = only_case(keys);
  EXPECT_TRUE(fails(last.problem));
  harness::shrink(Case(last), [&](const Case& candidate) {
    if (!fails(candidate.problem)) return false;
    last = candidate;
    return true;
  });
  return last.problem;
}

TEST(Shrink, KeepsOnlyWhatTheFaultNeeds) {
  const Problem shrunk = shrunk_problem(
      "op: conv, dtype: f16, layout: nhwc, math: tf32, "
      "inputs: {x: {shape: [3, 49, 20, 21], offset: 3}, w: [10, 49, 3, 5], bias: [10]}, "
      "attrs: {stride: [2, 3], pad: 2, alpha: 0.5, activation: relu}",
      [](const Problem& problem) {
        const int64_t channels = problem["x"].shape[1];
        return channels > 16 && channels % 16 == 1 && problem.attribute<Dims>("stride").back() > 1;
      });
  const Case least =
      only_case("op: conv, inputs: {x: [1, 17, 1], w: [1, 17, 1]}, attrs: {stride: 2}");
  EXPECT_EQ(canonical_text(shrunk), canonical_text(least.problem));
}

TEST(Shrink, KeepsAGradientInStepWithItsForwardOp) {
  const Problem shrunk = shrunk_problem(
      "op: max_pool_backward, inputs: {dy: [2, 3, 10, 15], indices: [2, 3, 10, 15]}, "
      "outputs: {dx: [2, 3, 20, 30]}, attrs: {window: 2}",
      [](const Problem& problem) { return problem["dx"].shape.back() > 6; });
  EXPECT_EQ(shrunk["dx"].shape, (Dims{1, 1, 7}));
}

}  // namespace
}  // namespace assay::test
