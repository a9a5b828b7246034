// One program on its way through the backends.
#pragma once

#include <functional>
#include <optional>

#include "harness/program/arena_run.hpp"
#include "harness/program/rehearsal.hpp"

namespace assay::harness {

class ProgramRun {
 public:
  ProgramRun(const Case& program, Backends& backends, const RunOptions& options)
      : case_(program), backends_(backends), options_(options) {}

  /// Checks every backend's candidates, and traces those that pass if the options ask for that.
  Results check();

  using Sampler = std::function<std::vector<Sample>(request::StepRange, int64_t count, bool warm)>;
  /// Readies a result's program for timing. The sampler lasts until its worker gets other work.
  Sampler sampler(const Result& result);

 private:
  const Rehearsal& rehearsal();
  ArenaRun plan(const Result& result);
  void check_on_real_inputs(Result& result);
  Result check_step(const Result& result, size_t index, ArenaRun& arena);
  void check_on_generated_data(Results& results) const;
  void trace(Result& result);

  const Case& case_;
  Backends& backends_;
  const RunOptions& options_;
  std::optional<Rehearsal> rehearsal_;
};

/// The steps whose problems no earlier step has.
std::vector<size_t> distinct_steps(const Case& program);

}  // namespace assay::harness
