// A program in its device arena, watched by a copy of its tensors that shares no memory.
#pragma once

#include <stdexcept>
#include <vector>

#include "harness/checks/candidate.hpp"
#include "harness/checks/program/tensor_memory.hpp"

namespace assay::harness {

class ArenaFailure : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Methods throw what a Worker does, or ArenaFailure. The arguments must outlive it.
class ArenaRun {
 public:
  /// Builds the result's program in its backend's worker. `timeout` is for one whole run.
  ArenaRun(const Candidate& candidate, ImagePair& images, const TensorMemory& inputs,
           double timeout);

  /// What the steps so far have made.
  const TensorMemory& tensors() const { return apart_; }
  /// Executes the next step, which must find its inputs as they were left, and change nothing but
  /// its outputs and its workspace. Returns the outputs.
  std::vector<reference::Array> execute_step(size_t index);
  /// Starts again and executes all steps with no wait, as an application does. What outlasts the
  /// run must have the same bits as before, unless a step that is not deterministic feeds it.
  void execute_whole();

  /// After `execute_whole`: what another run made of the same inputs must be the same.
  void expect_same_results(std::span<const std::byte> other_arena) const;

  /// Starts again, and gives the arena as a run finds it.
  std::span<const std::byte> restart();
  const MemoryMap& map() const { return map_; }
  /// Where a tensor of the program lies.
  ByteRange range_of(const host::View& whole) const {
    return {0, arena_.offset_of(whole), static_cast<uint64_t>(whole.tensor.span_bytes())};
  }

 private:
  /// The arena as the steps leave it is in the `after` images.
  request::Execute::Reply execute(request::StepRange steps);
  void expect_intact(const host::View& view, std::string_view when) const;
  void expect_no_other_change(size_t step, std::span<const std::byte> after) const;

  const Candidate& candidate_;
  const host::Program& program_;
  ImagePair& images_;
  const TensorMemory& inputs_;
  double timeout_;
  host::ArenaLayout layout_;
  TensorMemory apart_;
  TensorMemory arena_;
  MemoryMap map_;
};

}  // namespace assay::harness
