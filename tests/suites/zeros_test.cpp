// What the shipped cases are worth: each fails a kernel that only writes zeros, unless zeros are
// its result.
#include <gtest/gtest.h>

#include "harness/cases/load.hpp"
#include "harness/verdict/examination.hpp"
#include "reference/data/generate.hpp"
#include "tests/support/paths.hpp"

namespace assay::test {
namespace {

/// For benchmarks and models. Their larger cases differ from these in size alone.
constexpr double most_work = 1 << 22;

std::vector<reference::Array> zeros_of(const Problem& problem) {
  std::vector<reference::Array> zeros;
  for (const Tensor& output : problem.outputs) {
    zeros.push_back(reference::generate(output, [](int64_t) { return 0.0; }));
  }
  return zeros;
}

bool has_only_zeros(const Problem& problem, const std::vector<reference::Expected>& expected) {
  const auto zeros = zeros_of(problem);
  for (size_t output = 0; output < zeros.size(); ++output) {
    for (int64_t at = 0; at < zeros[output].size(); ++at) {
      if (expected[output].ideal.value(at) != zeros[output].value(at)) return false;
    }
  }
  return true;
}

/// Whether data that owes nothing to the trials' design gives anything but zeros.
bool can_be_other_than_zero(const harness::Case& each, const reference::Inputs& valid) {
  const reference::DataSet plain{.make = [&](const Tensor& input, const reference::Random& random) {
    const bool may_index =
        is_integer(input.dtype) && size_of(input.dtype) >= 4 && input.name != "bias";
    if (may_index) return valid[each.problem.index_of(input.name)];
    const reference::Random own = random.fork(input.name);
    return reference::generate(input, [&](int64_t at) { return own.whole(at, 200); });
  }};
  for (uint64_t seed = 0; seed < 20; ++seed) {
    const auto inputs =
        harness::make_inputs({each.problem, each.data, plain, reference::Random(seed)}).values;
    const auto expected =
        each.oracle().expect(each.problem, inputs, reference::DataKind::arbitrary);
    if (!has_only_zeros(each.problem, expected)) return true;
  }
  return false;
}

/// The trials of a real run, at its cheapest: the first failure is neither described nor repeated.
bool fails_zeros(const harness::Case& each, const harness::Examination& examination) {
  const auto zeros = zeros_of(each.problem);
  for (size_t index = 0; index < examination.trial_count(); ++index) {
    const auto trial = examination.trial(index);
    for (size_t output = 0; output < zeros.size(); ++output) {
      for (int64_t at = 0; at < zeros[output].size(); ++at) {
        if (!check_element(trial->expected()[output], zeros[output], at, {}).passed) return true;
      }
    }
  }
  return false;
}

TEST(ShippedCases, FailAKernelOfZeros) {
  int64_t checked = 0;
  for (const harness::Case& each : harness::load_specs({spec_path("")})) {
    if (each.problem.op == harness::program_op || each.expected_fault != Status::ok) continue;
    const Cost cost = each.cost();
    const bool is_conformance = each.position.file->find("conformance") != std::string::npos;
    if (!is_conformance && cost.bytes + cost.flops / 16 > most_work) continue;
    ++checked;
    const harness::Examination examination(each.problem, each.oracle(), each.data,
                                           each.data_key(0));
    if (fails_zeros(each, examination)) continue;
    EXPECT_FALSE(can_be_other_than_zero(each, examination.timing_trial()->inputs())) << each.id;
    EXPECT_EQ(each.id.find("pairwise"), std::string::npos) << each.id << " covers nothing";
  }
  EXPECT_GT(checked, 3000);
}

}  // namespace
}  // namespace assay::test
