// A run just before a trial, at the same addresses, with a few elements of an input changed.
//
// Its outputs are not judged, so it needs no reference. But a kernel that keeps a result or a
// packed operand from it, under any key short of all that input's bytes, then fails the trial.
#pragma once

#include <vector>

#include "harness/verdict/inputs.hpp"
#include "harness/verdict/memory.hpp"

namespace assay::harness {

class Decoy {
 public:
  /// `inputs` are the indices of those to change, and `values` what `source` made of all.
  Decoy(const InputSource& source, const reference::Inputs& values,
        const std::vector<size_t>& inputs);

  bool is_empty() const { return changes_.empty(); }
  /// Exchanges its elements with those in the images, so that a second call undoes the first.
  void exchange(const GuardedMemory& memory, const Images& images);

 private:
  struct Change {
    size_t input;
    int64_t offset;  ///< In bytes, as is `size`.
    int64_t size;
    uint64_t flips;  ///< The bits that differ.
  };
  void change(const InputSource& source, size_t input, const reference::Array& values);

  std::vector<Change> changes_;
};

/// For each data set, the inputs that its decoy changes. As far as there are sets, each input that
/// varies gets one to itself, since a key may cover all of the other inputs. The first set has
/// none: a kernel's very first run must be judged.
std::vector<std::vector<size_t>> assign_decoys(const Problem& problem,
                                               const std::vector<OperandData>& data,
                                               size_t set_count, size_t real_set);

}  // namespace assay::harness
