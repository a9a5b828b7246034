// The trials that a case puts an algorithm through, and the verdict on each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "assay/algorithm.hpp"
#include "harness/verdict/error_map.hpp"
#include "reference/oracle.hpp"

namespace assay::harness {

struct ValueRange {
  double low;
  double high;
};

/// What a spec says of an operand beyond its description.
struct OperandData {
  int64_t offset = 0;                      ///< In elements, from an aligned address.
  std::optional<reference::Array> values;  ///< For an output, the expected result.
  std::optional<ValueRange> range;
};

/// The device buffers of one trial, guard bands included, and where each operand starts.
struct MemoryMap {
  struct Place {
    size_t buffer;
    uint64_t offset;  ///< In bytes.
  };
  std::vector<uint64_t> buffer_bytes;
  std::vector<Place> operands;  ///< Inputs, then outputs. Aliases share a buffer.
};

/// Host copies of the buffers of a MemoryMap.
using Images = std::vector<std::span<std::byte>>;

struct Judgement {
  bool passed = true;
  double error_ratio = 0;  ///< The worst error over its bound; may be infinite.
  std::string message;     ///< What is wrong, or for a pass why the check is weak, or nothing.
  uint64_t digest = 0;     ///< Of the outputs' bits, to compare a repeat with.
  std::optional<ErrorMap> error_map;  ///< Of the first output with wrong elements.
};

/// One data set. The reference runs at the first `judge`, and serves every later one.
class Trial {
 public:
  virtual ~Trial() = default;
  virtual const std::string& name() const = 0;
  virtual const MemoryMap& memory() const = 0;
  /// Writes inputs, guards and poison.
  virtual void prepare(const Images& before) const = 0;
  /// `after` is what the device's buffers held after the op; it may be overwritten. `before`
  /// is written too, but left as it was.
  virtual Judgement judge(const Contract& contract, const Images& before, const Images& after) = 0;
};

class Examination {
 public:
  /// `problem` is resolved, and `data` has an entry per operand; both must outlive this and its
  /// trials. `key` selects the random data. With `stated_only` there is one trial, on `data`.
  Examination(const Problem& problem, const std::vector<OperandData>& data, uint64_t key,
              bool stated_only = false)
      : Examination(problem, reference::oracle_for(problem.op), data, key, stated_only) {}
  /// For an op that the reference lacks. `oracle` must outlive this and its trials, too.
  Examination(const Problem& problem, const reference::Oracle& oracle,
              const std::vector<OperandData>& data, uint64_t key, bool stated_only = false);

  size_t trial_count() const;
  /// Trials are made one at a time, so that memory holds only one.
  std::unique_ptr<Trial> trial(size_t index) const;
  /// The trial to run twice on an algorithm that declares itself deterministic.
  size_t repeated_trial() const;
  /// Random real data, for timing.
  std::unique_ptr<Trial> timing_trial() const;
  /// Roughly the most host memory that a trial takes, images included. Allocates nothing.
  uint64_t host_bytes() const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace assay::harness
