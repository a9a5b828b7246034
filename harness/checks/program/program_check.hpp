// One program on its way through the backends.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "harness/checks/program/arena_run.hpp"
#include "harness/checks/program/dry_run.hpp"

namespace assay::harness {

class ProgramCheck {
 public:
  ProgramCheck(const Case& program, Backends& backends, const RunOptions& options)
      : case_(program), backends_(backends), options_(options) {}

  /// Checks every backend's candidates, and traces those that pass if the options ask for that.
  /// With `only`, that backend's alone.
  Candidates check(const Backend* only = nullptr);

  /// Builds the candidate's program in its worker.
  ArenaRun plan(const Candidate& candidate);
  /// Judges each step on what the steps before it made. `timed_arena`, if given, is what a timed
  /// run left of the same inputs, and must agree.
  void check_on_real_inputs(Candidate& candidate, std::span<const std::byte> timed_arena = {});

 private:
  const DryRun& dry_run();
  Candidate check_step(const Candidate& candidate, size_t index, ArenaRun& arena);
  void check_on_generated_data(Candidates& candidates) const;
  void trace(Candidate& candidate);

  const Case& case_;
  Backends& backends_;
  const RunOptions& options_;
  std::optional<DryRun> dry_run_;
  /// Of a candidate's step on the data that the program gave it, where that was conclusive.
  std::map<std::pair<const Candidate*, size_t>, double> resolutions_in_program_;
};

}  // namespace assay::harness
