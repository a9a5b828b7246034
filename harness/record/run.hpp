// A run as plain data. A live run and a results file both give it, and every report reads it.
// The fields are those of the file, which docs/results.md describes.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/record/result.hpp"

namespace assay::harness {

struct ArithmeticLimitRecord {
  std::string dtype;
  std::string math;
  double flops_per_second = 0;
};

struct BackendRecord {
  std::string name;
  std::string version;
  std::string plugin_hash;
  std::string device;
  uint64_t device_index = 0;
  std::string driver;
  bool named = false;  ///< By --backend or --baseline, so it must run something.
  bool baseline = false;
  std::optional<double> bandwidth;
  std::vector<ArithmeticLimitRecord> arithmetic;
};

struct LeftOutRecord {
  std::string name;
  std::string reason;
};

struct ShardRecord {
  uint64_t index = 1;
  uint64_t count = 1;
};

/// What all shards of a run have in common.
struct SelectionRecord {
  std::vector<std::string> paths;
  std::vector<std::string> filters;
  std::vector<std::string> ops;
  std::vector<std::string> tags;
  std::vector<std::string> dtypes;
  std::string algorithm;
  KnobsRecord knobs;
  bool all_knobs = false;
  bool no_vendor = false;
  bool deterministic = false;
  std::optional<uint64_t> workspace_limit;
  std::optional<std::string> baseline;  ///< The glob of its algorithms.
  std::string cases_hash;
};

struct EnvironmentRecord {
  std::string assay_version;
  std::string command;
  std::vector<std::string> arguments;
  std::string date;
  double seconds = 0;
  std::string system;
  uint64_t seed = 0;
  bool strict = false;
  std::optional<bool> warm;
  uint64_t jobs = 1;
  ShardRecord shard;
  SelectionRecord selection;
  uint64_t cases = 0;
  std::optional<uint64_t> tuned_earlier;  ///< Problems that --resume found in the tuning file.
  std::vector<BackendRecord> backends;
  std::vector<LeftOutRecord> backends_left_out;
  uint64_t large_cases_left_out = 0;

  bool is_timed() const { return command == "bench" || command == "tune"; }
};

struct RunRecord {
  EnvironmentRecord environment;
  std::vector<Result> results;
};

/// Each once, though a backend may have run on several devices.
std::vector<std::string> backend_names(const EnvironmentRecord& environment);

struct CaseCount {
  size_t judged = 0;  ///< Those that the backend ran, rightly or not.
  size_t selected = 0;
};
/// By op, of one backend. Trivial cases do not count.
std::map<std::string, CaseCount> judged_cases(const RunRecord& run, const std::string& backend);

/// The backends that ran no case; or only trivial ones, though there were others.
std::vector<std::string> idle_backends(const RunRecord& run);

inline constexpr int failed_exit_status = 1;
inline constexpr int bad_input_exit_status = 2;
inline constexpr int unavailable_exit_status = 3;
inline constexpr int interrupted_exit_status = 130;

/// 0; 1 for a failure; 3 if a named backend, or every backend, was idle; 130 if interrupted.
int exit_status_of(const RunRecord& run);

}  // namespace assay::harness
