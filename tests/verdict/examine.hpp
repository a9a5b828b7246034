// Puts a kernel through a case's trials in this process, with host memory for a device.
#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "harness/verdict/examination.hpp"
#include "tests/plugins/kernel.hpp"
#include "tests/reference/problems.hpp"

namespace assay::test {

using HostKernel = std::function<void(std::span<std::byte* const> operands)>;

inline harness::Judgement run_trial(harness::Trial& trial, const Contract& contract,
                                    const HostKernel& kernel) {
  std::vector<std::vector<std::byte>> before;
  for (const uint64_t bytes : trial.memory().buffer_bytes) before.emplace_back(bytes);
  trial.prepare({before.begin(), before.end()});
  const auto prepared = before;
  auto after = before;
  std::vector<std::byte*> operands;
  for (const auto& place : trial.memory().operands) {
    operands.push_back(after[place.buffer].data() + place.offset);
  }
  kernel(operands);
  harness::Judgement judgement =
      trial.judge(contract, {before.begin(), before.end()}, {after.begin(), after.end()});
  EXPECT_TRUE(before == prepared) << "judging changed what the next algorithm starts from";
  return judgement;
}

/// The first failure, its message led by the trial's name; or a pass, with every trial's notes.
inline harness::Judgement examine(const Problem& problem, const Contract& contract,
                                  const HostKernel& kernel,
                                  std::vector<harness::OperandData> data = {}, uint64_t key = 0) {
  data.resize(problem.operand_count());
  const harness::Examination examination(problem, data, key);
  harness::Judgement all;
  for (size_t index = 0; index < examination.trial_count(); ++index) {
    const auto trial = examination.trial(index);
    harness::Judgement judgement = run_trial(*trial, contract, kernel);
    if (!judgement.passed) {
      judgement.message = trial->name() + ": " + judgement.message;
      return judgement;
    }
    all.error_ratio = std::max(all.error_ratio, judgement.error_ratio);
    all.message += judgement.message;
  }
  return all;
}

inline harness::Judgement examine(const Problem& problem, Behaviour behaviour,
                                  std::vector<harness::OperandData> data = {}, uint64_t key = 0) {
  return examine(
      problem, contract_of(behaviour, problem),
      [&](std::span<std::byte* const> operands) { run_kernel(behaviour, problem, operands); },
      std::move(data), key);
}

}  // namespace assay::test
