// All the executions that one trial asks of a kernel: a decoy, the trial itself, and a repeat.
#pragma once

#include "harness/verdict/decoy.hpp"
#include "harness/verdict/executor.hpp"
#include "harness/verdict/trial.hpp"

namespace assay::harness {

class Round {
 public:
  struct Setup {
    InputSource source;
    const reference::Oracle& oracle;
    Turn turn;
    std::vector<size_t> decoy_inputs;
    bool repeats;  ///< Whether it runs twice. A deterministic kernel must give the same bits.
    Status expected_fault;
  };
  /// Makes the trial's data, and writes it to `before`.
  Round(const Setup& setup, const Images& before, const Images& after);

  /// Adds what this trial shows of a kernel to its verdict so far, and to its outputs' resolutions.
  void run(Executor& executor, Verdict& verdict, std::vector<Resolution>& resolutions,
           Allowances& allowances);
  /// For a kernel that has failed: drops the allowances under which it fails this trial too.
  void test_allowances(Executor& executor, Allowances& allowances);

 private:
  void run_decoy(Executor& executor);
  Verdict execute_and_judge(Executor& executor, Allowances& allowances);
  Verdict execute_and_judge(Executor& executor);
  Verdict repeat(Executor& executor, const Verdict& first);
  bool passes_at_new_addresses(Executor& executor);

  Setup setup_;
  const Images& before_;
  const Images& after_;
  Trial trial_;
  Decoy decoy_;
};

}  // namespace assay::harness
