// What the harness asks of a worker. Each request gets an Outcome and, if that is ok, its Reply.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "assay/algorithm.hpp"
#include "assay/device.hpp"
#include "assay/program.hpp"
#include "harness/cases/abi_check.hpp"
#include "harness/verdict/executor.hpp"

namespace assay::harness {

struct PluginInfo {
  std::string name;
  std::string version;
  std::vector<DeviceInfo> devices;
};

/// One execution, in seconds.
struct Sample {
  double device = 0;  ///< By the plugin's events, or the wall clock if it has none.
  double wall = 0;    ///< From the enqueue to the end of the wait.

  /// Whether the rest of the wall-clock time is what an enqueue, a release and a wait may take.
  bool clocks_agree() const { return wall <= 1.5 * device + 2e-3; }
};

namespace request {

struct Done {};

struct LoadPlugin {
  using Reply = PluginInfo;
  std::string file;
};

struct OpenDevice {
  using Reply = Done;
  uint32_t index = 0;
  std::string cache_directory;
  std::string tuning_file;
  std::optional<uint64_t> workspace_limit;
};

/// Later requests are about this problem. The last one's plans are dropped.
struct SetProblem {
  using Reply = Done;
  Problem problem;
};

/// Gives back all of the device's memory that the last problem took.
struct FreeBuffers {
  using Reply = Done;
};

struct ListAlgorithms {
  using Reply = std::vector<Algorithm>;
  Query query;
};

/// Compiles ahead of a Time, which keeps other jobs off the device for as long as it takes.
struct BuildPlan {
  using Reply = Done;
  Algorithm algorithm;
};

/// Copies the `before` images to the device.
struct Upload {
  using Reply = Done;
  MemoryMap memory;
};

/// Uploads, executes once, and copies the buffers back to the `after` images.
struct Execute {
  using Reply = ExecutionReport;
  Algorithm algorithm;
  MemoryMap memory;
  bool reads_back = true;
};

/// Times executions on the buffers of the last Upload.
struct Time {
  using Reply = std::vector<Sample>;
  Algorithm algorithm;
  int64_t samples = 1;
  bool warm = false;
};

/// Builds a program with an algorithm for each step, in place of the last one.
struct PlanProgram {
  using Reply = host::ArenaLayout;
  host::Program program;
  std::vector<Algorithm> algorithms;
};

/// Steps of the program, enqueued with no wait between them. Its arena is the one operand.
struct StepRange {
  size_t first = 0;
  size_t end = 0;
};

/// As Execute.
struct ExecuteSteps {
  using Reply = Execute::Reply;
  StepRange steps;
  MemoryMap memory;
};

/// As Time.
struct TimeSteps {
  using Reply = std::vector<Sample>;
  StepRange steps;
  int64_t samples = 1;
  bool warm = false;
};

struct MeasureLimit {
  using Reply = std::optional<double>;
  Limit limit = Limit::bandwidth;
  DType dtype = DType::f32;
  Math math = Math::strict;
};

/// Makes the calls of one ABI check. Each run goes from its `before` images to its `after` images.
struct ProbeAbi {
  using Reply = std::vector<std::string>;  ///< What the plugin did against the ABI.
  AbiCheck check = AbiCheck::errors;
  Algorithm algorithm;
  std::vector<MemoryMap> runs;
};

using Any =
    std::variant<LoadPlugin, OpenDevice, SetProblem, FreeBuffers, ListAlgorithms, BuildPlan, Upload,
                 Execute, Time, PlanProgram, ExecuteSteps, TimeSteps, MeasureLimit, ProbeAbi>;

struct Outcome {
  Status status = Status::ok;
  std::string message;
  std::vector<std::string> warnings;
};

}  // namespace request
}  // namespace assay::harness
