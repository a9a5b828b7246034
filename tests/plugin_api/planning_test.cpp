// Choosing and running an algorithm, from the host's wrapper through the ABI to the author's.
#include "tests/plugin_api/menu.hpp"

namespace assay::test {
namespace {

TEST(Choosing, RanksByEstimateAndHeedsTheQuery) {
  const host::Context context = menu_plugin().open();
  EXPECT_EQ(menu_of(context), "vendor, atomic, tiled tile=16, plain");
  EXPECT_EQ(menu_of(context, {.no_vendor = true}), "atomic, tiled tile=16, plain");
  EXPECT_EQ(menu_of(context, {.deterministic = true}), "vendor, tiled tile=16, plain");
  EXPECT_EQ(menu_of(context, {.algorithm = "tiled", .all_knobs = true}),
            "tiled tile=16, tiled tile=8");
  EXPECT_EQ(menu_of(context, {.algorithm = "tiled", .knobs = {{"tile", 8}}}), "tiled tile=8");
}

TEST(Choosing, TheWorkspaceLimitHidesAlgorithmsAndSaysSo) {
  const host::Context context = menu_plugin().open({.workspace_limit = 1000});
  EXPECT_EQ(menu_of(context), "vendor, tiled tile=16, plain");
  EXPECT_THAT([&] { menu_of(context, {.algorithm = "atomic"}); },
              FailsWith(Status::unsupported, "needs 1024 bytes", "limit of 1000"));
}

TEST(Choosing, AnAlgorithmCrossesTheAbiWhole) {
  const Algorithm expected{.name = "atomic",
                           .workspace_bytes = 1024,
                           .estimated_seconds = 2,
                           .contract = {.truncates = true, .deterministic = false}};
  EXPECT_EQ(menu_plugin().open().plan(add_of({4}), {.no_vendor = true}).algorithm(), expected);
}

TEST(Choosing, ErrorsCrossTheAbiAsStatuses) {
  const host::Context context = menu_plugin().open();
  EXPECT_THAT(
      [&] {
        context.plan(matmul_of({2, 3}, {4, 5}, {2, 5}));
      },
      FailsWith(Status::invalid_argument, "3 columns"));
  EXPECT_THAT([&] { context.plan(problem_of("throw", {}, {tensor("y", {1})})); },
              FailsWith(Status::internal_error, "thrown in the plugin"));
}

class Executing : public testing::Test {
 protected:
  /// Binds the operands at these offsets of one buffer, and returns the first byte of the last.
  int run(const Problem& problem, const std::vector<uint64_t>& offsets,
          const Query& query = {.algorithm = "plain"}, uint64_t workspace_bytes = 0,
          uint64_t workspace_offset = 1024) const {
    std::vector<Binding> operands;
    for (const uint64_t offset : offsets) operands.push_back(buffer_.at(offset));
    context_.plan(problem, query)
        .execute(stream_, operands, buffer_.at(workspace_offset), workspace_bytes);
    uint8_t first = 0;
    stream_.read(operands.back(), &first, 1);
    return first;
  }

 private:
  host::Context context_ = menu_plugin().open();
  host::Stream stream_ = context_.create_stream();
  host::Buffer buffer_ = context_.allocate(4096);
};

TEST_F(Executing, RunsTheChosenAlgorithm) {
  EXPECT_EQ(run(add_of({4}), {0, 16, 32}), 1);
  EXPECT_EQ(run(add_of({4}), {0, 16, 32}, {.algorithm = "tiled", .knobs = {{"tile", 8}}}), 2);
  EXPECT_EQ(run(add_of({4}), {0, 16, 32}, {.algorithm = "atomic"}, 1024), 4);
}

TEST_F(Executing, RefusesAWorkspaceThatWillNotDo) {
  const auto with_workspace = [&](uint64_t bytes, uint64_t offset) {
    return [=, this] { run(add_of({4}), {0, 16, 32}, {.algorithm = "atomic"}, bytes, offset); };
  };
  EXPECT_THAT(with_workspace(1000, 1024),
              FailsWith(Status::workspace_too_small, "needs 1024", "given 1000"));
  EXPECT_THAT(with_workspace(1024, 1040), FailsWith(Status::invalid_argument, "aligned to 256"));
}

TEST_F(Executing, RefusesBrokenPromises) {
  const auto bound = [&](const Problem& problem, const std::vector<uint64_t>& offsets) {
    return [=, this] { run(problem, offsets); };
  };
  Problem problem = add_of({4});
  EXPECT_THAT(bound(problem, {0, 16}), FailsWith(Status::invalid_argument, "2 operands", "3"));
  EXPECT_THAT(bound(problem, {0, 16, 24}), FailsWith(Status::invalid_argument, "y overlaps b"));
  problem.inputs[1].alignment = 16;
  EXPECT_THAT(bound(problem, {0, 20, 64}), FailsWith(Status::invalid_argument, "b is not aligned"));
  problem.outputs[0].alias = "a";
  EXPECT_THAT(bound(problem, {0, 16, 32}), FailsWith(Status::invalid_argument, "memory of a"));
  EXPECT_EQ(run(problem, {0, 16, 0}), 1);
}

}  // namespace
}  // namespace assay::test
