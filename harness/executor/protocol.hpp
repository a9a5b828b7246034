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
  /// The plugin is Assay's own, around Python callables. So its events are sound, its contracts
  /// hold as far as a problem allows, and a plan's first execution may answer `unsupported`.
  bool is_python = false;
};

struct Sample {
  double seconds = 0;    ///< Of one execution, by the plugin's events if they can be believed.
  double wall = 0;       ///< From the enqueue to the end of the wait.
  bool is_cold = false;  ///< The device's cache was flushed.
  bool contradicts_events = false;  ///< So `seconds` is `wall`.
  double host_wait = 0;  ///< For how much of its batch the worker's threads waited for a core.
};

struct MeasuredRate {
  double per_second = 0;
  double host_wait = 0;  ///< As of a sample.
};

struct ByteRange {
  size_t buffer = 0;
  uint64_t offset = 0;
  uint64_t bytes = 0;
};

/// How the buffers change between samples, so that no execution can live off an earlier one.
struct TimedMemory {
  MemoryMap map;
  std::vector<ByteRange> blended;   ///< Data. Each sample takes one more stripe of the next set.
  std::vector<ByteRange> replaced;  ///< Indices, which are valid only as a whole: once a set.
  std::vector<ByteRange> restored;  ///< What an execution spoils: before each sample.
  std::vector<ByteRange> poisoned;  ///< The same, where a fill on the device does.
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

/// Each stage is a request of its own, so that a crash can be told by its call.
struct CleanUp {
  using Reply = Done;
  enum class Stage { plans, buffers, stream, context } stage;
};

struct ListAlgorithms {
  using Reply = std::vector<Algorithm>;
  Query query;
};

/// Compiles ahead of an Execute or a Time, during which no other job could time on the device.
struct BuildPlan {
  using Reply = Done;
  Algorithm algorithm;
};

/// Copies the first `before` images to the device.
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

/// Times executions on the buffers of the last Upload, which had the first of the `before` images.
/// The samples lead from there through `data_sets` further ones. The last sample of each set sees
/// all of it, and what that leaves goes to the `after` images.
struct Time {
  /// A GPU's page. A buffer that moves takes whole ones, or it could stay in the same.
  static constexpr int64_t page_bytes = 2 << 20;

  using Reply = std::vector<Sample>;
  std::optional<Algorithm> algorithm;  ///< Or else these steps of the program.
  StepRange steps;
  TimedMemory memory;
  int64_t samples = 1;
  /// With 0 nothing is kept, and the samples only wander between the first two images.
  int64_t data_sets = 0;
  bool warm = false;
  int64_t placements = 1;  ///< The samples are spread evenly over so many copies of the buffers.

  /// The number of the first sample of a set, counted from 0.
  int64_t first_sample(int64_t set) const { return set * samples / data_sets; }
};

struct MeasureLimit {
  using Reply = std::optional<MeasuredRate>;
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

using Any = std::variant<LoadPlugin, OpenDevice, SetProblem, CleanUp, ListAlgorithms, BuildPlan,
                         Upload, Execute, Time, PlanProgram, ExecuteSteps, MeasureLimit, ProbeAbi>;

struct Outcome {
  Status status = Status::ok;
  std::string message;
  std::vector<std::string> warnings;
};

}  // namespace request
}  // namespace assay::harness
