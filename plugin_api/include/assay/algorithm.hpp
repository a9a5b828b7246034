// What a plugin offers for a problem, and how a host asks for it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "assay/op.hpp"

namespace assay {

enum class Transform : AssayTransform {
  none = ASSAY_TRANSFORM_NONE,
  winograd = ASSAY_TRANSFORM_WINOGRAD,
  fft = ASSAY_TRANSFORM_FFT,
};
std::string to_string(Transform transform);

inline constexpr int tf32_bits = 11;

/// See AssayContract. The defaults are the ordinary case.
struct Contract {
  int operand_bits = 0;
  std::optional<DType> accumulator;
  Transform transform = Transform::none;
  bool truncates = false;
  bool flushes_subnormals = false;
  bool fixed_point = false;
  bool deterministic = true;
  bool spreads_non_finite = false;
  /// No plugin declares this: see `allowed_by`.
  bool fast_math = false;
  int partial_sum_bits = 0;
  int partial_sum_terms = 0;

  bool operator==(const Contract&) const = default;
};

/// f64 if an input is, else f32.
DType ordinary_accumulator(const Problem& problem);
/// False where every operand is a plain integer or a bool, so that there is no subnormal to flush.
bool may_meet_subnormals(const Problem& problem);
/// Why the problem's `math` forbids this contract, or why it makes no sense for the problem;
/// nothing if it is allowed. For an op that Assay does not define, pass what its definition does.
std::optional<std::string> contract_violation(const Contract& contract, const Problem& problem,
                                              std::optional<Combination> combination = {});
/// The contract with what `math` allows a kernel without its declaring it: under `fast`,
/// approximate functions, which flush subnormals, and a few partial sums in 16 bits.
Contract allowed_by(Math math, Contract declared);
/// How it differs from the ordinary one, as in "tf32, truncates"; empty if it does not.
std::string describe(const Contract& contract);

using Knobs = std::map<std::string, int64_t>;
/// As in "split=2,tile_m=128".
std::string describe(const Knobs& knobs);

struct Algorithm {
  std::string name;
  std::string library;  ///< Empty for the plugin's own kernels.
  Knobs knobs;
  uint64_t workspace_bytes = 0;
  double estimated_seconds = 0;
  Contract contract;
  std::string left_out;  ///< The library's kernels that are held back for known faults, in words.

  bool is_vendor() const { return !library.empty(); }
  bool operator==(const Algorithm&) const = default;
};

/// See AssayQuery. The default asks for each algorithm's best guess.
struct Query {
  std::string algorithm;
  Knobs knobs;
  bool all_knobs = false;
  bool no_vendor = false;
  bool deterministic = false;

  bool allows(std::string_view name) const { return algorithm.empty() || algorithm == name; }
  bool allows_vendor(std::string_view name) const { return !no_vendor && allows(name); }
};

}  // namespace assay
