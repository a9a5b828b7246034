// What became of one algorithm on one case, as plain data.
// The fields are those of the results file, which docs/results.md describes.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assay/error_map.hpp"

namespace assay::harness {

/// A run concludes with the first eight; a list of known failures then makes `xfail` and `xpass`.
enum class ResultStatus {
  pass,
  fail,
  inconclusive,
  crash,
  timeout,
  unsupported,
  skipped,
  not_run,
  xfail,
  xpass
};

inline constexpr std::array all_statuses{ResultStatus::pass,         ResultStatus::fail,
                                         ResultStatus::inconclusive, ResultStatus::crash,
                                         ResultStatus::timeout,      ResultStatus::unsupported,
                                         ResultStatus::skipped,      ResultStatus::not_run,
                                         ResultStatus::xfail,        ResultStatus::xpass};

std::string to_string(ResultStatus status);
bool is_failure(ResultStatus status, bool strict);

/// Stands for the case of a result that is about the end of a run.
inline constexpr std::string_view shutdown_id = "abi/shutdown";

using KnobsRecord = std::map<std::string, int64_t>;

struct ContractRecord {
  std::optional<int64_t> operand_bits;
  std::optional<std::string> accumulator;
  std::string transform;
  bool truncates = false;
  bool flushes_subnormals = false;
  bool fixed_point = false;
  bool deterministic = false;
  bool spreads_non_finite = false;
  int64_t partial_sum_bits = 0;
  int64_t partial_sum_terms = 0;
  std::string summary;  ///< How it differs from the ordinary one; empty if it does not.
};

struct StepRecord {
  std::string op;
  std::string algorithm;
  KnobsRecord knobs;
  ContractRecord contract;
  bool vendor = false;
};

struct Timing {
  std::optional<double> time_us;
  std::optional<double> noise;
  std::optional<double> fastest_share;
  std::optional<double> host_wait;
  std::optional<double> wall_time_us;
  std::optional<int64_t> samples;
  std::optional<double> flops_per_second;
  std::optional<double> bytes_per_second;
  std::optional<double> limit_share;
  std::optional<double> baseline_ratio;
  std::optional<std::string> peer_left_out;  ///< The peer's kernels that have known faults.
  /// Of a vendor's algorithm in the baseline that failed, and is a peer all the same.
  std::optional<double> unchecked_time_us;
  std::optional<std::string> failed_peer;  ///< Such an algorithm, if the ratio is over its time.
};

/// One bar of a trace. A single op is one step.
struct TracedStep {
  std::string name;
  std::string op;
  std::string algorithm;
  KnobsRecord knobs;
  double flops = 0;
  double bytes = 0;
  double time_us = 0;
};

struct KnownFailureRecord {
  ResultStatus status = ResultStatus::fail;  ///< As the run concluded.
  std::string reason;
};

struct Result {
  std::string case_id;
  std::optional<uint64_t> case_index;  ///< Among the selected cases of all shards.
  std::string op;
  std::string dtype;
  bool quantized = false;
  bool is_trivial = false;  ///< Its case shows nothing of the arithmetic.
  std::optional<std::string> shapes;
  std::optional<int64_t> count;
  std::string backend;
  std::string device;
  std::string driver;
  std::optional<std::string> algorithm;
  KnobsRecord knobs;
  std::optional<ContractRecord> contract;
  bool vendor = false;
  std::optional<std::string> library;
  bool is_default = false;
  bool is_own_default = false;
  std::optional<uint64_t> workspace_bytes;
  std::optional<double> estimated_time_us;
  uint64_t seed = 0;
  std::string problem_hash;
  std::string case_hash;
  ResultStatus status = ResultStatus::pass;
  std::string message;
  std::optional<double> error_ratio;
  std::optional<double> resolution;
  std::vector<std::string> trials;
  std::string repro;
  std::optional<std::vector<StepRecord>> steps;
  std::optional<std::string> replay;
  std::optional<ErrorMap> error_map;
  std::optional<KnownFailureRecord> known_failure;
  Timing timing;
  std::vector<TracedStep> trace;

  std::string contract_summary() const { return contract ? contract->summary : ""; }
  /// The status before a list of known failures changed it.
  ResultStatus outcome() const { return known_failure ? known_failure->status : status; }
  /// Whether the backend took the case on, rightly or not.
  bool ran() const {
    const ResultStatus first = outcome();
    return first != ResultStatus::unsupported && first != ResultStatus::skipped &&
           first != ResultStatus::not_run;
  }
};

}  // namespace assay::harness
