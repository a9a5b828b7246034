// The trials that a problem puts a kernel through, in their order, and the verdict on them all.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "harness/verdict/executor.hpp"
#include "harness/verdict/trial.hpp"

namespace assay::harness {

class Examination {
 public:
  /// `problem` is resolved, and `data` has an entry per operand. They and the oracle must outlive
  /// this and its trials. `key` selects the random data. With `stated_only` there is one trial,
  /// on `data`; so there is with an `expected_fault`, which a kernel must then report.
  Examination(const Problem& problem, const reference::Oracle& oracle,
              const std::vector<OperandData>& data, uint64_t key, bool stated_only = false,
              Status expected_fault = Status::ok);

  /// Puts each executor through every trial, or up to the first that it fails. They share each
  /// trial's data and reference. The images have the sizes of `memory()`.
  std::vector<Verdict> examine(std::span<Executor* const> executors, const Images& before,
                               const Images& after) const;
  /// The verdict on outputs that were made elsewhere from the first trial's inputs.
  Verdict judge(const Contract& contract, const std::vector<reference::Array>& outputs) const;

  size_t trial_count() const { return plan().data_sets.size(); }
  /// Trials are made one at a time, so that memory holds only one.
  std::unique_ptr<Trial> trial(size_t index) const;
  /// Random real data, for timing: other values for each number, at the same addresses.
  std::unique_ptr<Trial> timing_trial(uint64_t number = 0) const;
  MemoryMap timing_memory() const { return GuardedMemory(*problem_, *data_, {}).map(); }
  /// Of the first trial.
  MemoryMap memory() const { return GuardedMemory(*problem_, *data_, {}).map(); }
  /// Roughly the most host memory that a trial takes, images included. Allocates nothing.
  uint64_t host_bytes() const;

 private:
  struct Plan {
    reference::DataSet real;
    std::vector<reference::DataSet> data_sets;
    bool starts_with_stated = false;
    size_t repeated = 0;  ///< The trial that runs twice.
    /// For each trial, the inputs that its decoy changes.
    std::vector<std::vector<size_t>> decoys;
    std::optional<reference::DataSet> redrawn;  ///< See needs_redraw.
  };

  /// Made on first use: its tables grow with the problem, which may not fit in memory.
  const Plan& plan() const;
  InputSource source_of(size_t trial) const;
  bool needs_redraw(size_t trial, const std::vector<Resolution>& resolutions) const;

  const Problem* problem_;
  const reference::Oracle* oracle_;
  const std::vector<OperandData>* data_;
  reference::Random random_;
  bool stated_only_;
  Status expected_fault_;
  mutable std::optional<Plan> plan_;
};

}  // namespace assay::harness
