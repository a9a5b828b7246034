// Every honest kernel of every op in ops.yaml passes, and every fault fails.
// ASSAY_SEEDS sets the number of seeds.
#include <gmock/gmock.h>

#include "harness/cases/load.hpp"
#include "tests/own_ops/examine.hpp"

namespace assay::test {
namespace {

const std::vector<OwnOp>& all_own_ops() {
  static const std::vector<OwnOp> all = [] {
    std::vector<OwnOp> ops;
    for (const auto family : {norm_kernels, softmax_kernels, attention_kernels, layer_kernels}) {
      std::ranges::move(family(), std::back_inserter(ops));
    }
    return ops;
  }();
  return all;
}

class OwnOps : public testing::TestWithParam<size_t> {};

TEST_P(OwnOps, PassWhenHonestAndFailWhenFaulty) {
  static const std::vector<harness::Case> cases = harness::load_specs({OWN_OPS_SPEC});
  const char* stated = std::getenv("ASSAY_SEEDS");
  const uint64_t seeds = stated == nullptr ? 1 : std::stoul(stated);
  const OwnOp& op = all_own_ops()[GetParam()];
  int types = 0;
  for (const harness::Case& spec_case : cases) {
    if (spec_case.problem.op != op.name) continue;
    ++types;
    const DType dtype = spec_case.problem.inputs.front().dtype;
    std::vector<Contender> contenders;
    std::vector<std::string> variants = op.honest;
    variants.emplace_back("plain");
    for (const std::string& variant : variants) {
      contenders.push_back({variant, {DType::f32, Style::Order::left_to_right}});
      contenders.push_back({variant, {dtype, Style::Order::pairwise}});
    }
    const size_t honest = contenders.size();
    for (const Fault& fault : op.faults) {
      if (std::ranges::count(fault.shows_in, dtype) > 0)
        contenders.push_back({fault.name, {DType::f32, Style::Order::pairwise}});
    }
    for (uint64_t seed = 0; seed < seeds; ++seed) {
      const std::vector<Verdict> verdicts =
          examine_contenders(spec_case, op.kernel, contenders, seed);
      for (size_t each = 0; each < verdicts.size(); ++each) {
        const Verdict& verdict = verdicts[each];
        const bool is_right =
            each < honest ? verdict.passed : !verdict.passed && !verdict.inconclusive;
        EXPECT_TRUE(is_right) << spec_case.id << ", seed " << seed << ", "
                              << (each >= honest  ? "faulty"
                                  : each % 2 == 0 ? "fused"
                                                  : "eager")
                              << ", " << contenders[each].variant << ": " << verdict.message;
      }
    }
  }
  EXPECT_EQ(types, 3);
}

INSTANTIATE_TEST_SUITE_P(, OwnOps, testing::Range(size_t{0}, all_own_ops().size()),
                         [](const auto& place) { return all_own_ops()[place.param].name; });

TEST(OwnOpFaults, AreHalfOfKindsThatHaveBeenReported) {
  int balance = 0;
  for (const OwnOp& op : all_own_ops()) {
    for (const Fault& fault : op.faults) balance += fault.report.empty() ? -1 : 1;
  }
  EXPECT_GE(balance, 0);
}

}  // namespace
}  // namespace assay::test
