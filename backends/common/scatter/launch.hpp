// What the launches of all gather and scatter algorithms have in common.
#pragma once

#include "backends/common/scatter/lines.hpp"

namespace assay::backend::scatter {

/// The host's side of the kernels' ScatterSettings.
struct Reduction {
  Reduce reduce = REDUCE_ASSIGN;
  bool include_self = true;
  bool has_values = false;  ///< Whether slots accumulate the terms.
  Marks marks = NO_MARKS;

  bool picks_best() const { return reduce >= REDUCE_MIN; }
  bool adds() const { return reduce == REDUCE_ADD || reduce == REDUCE_MEAN; }
  /// Whether the order of the terms can show in the result.
  bool rounds(DType dtype) const { return is_float(dtype) && (adds() || reduce == REDUCE_MUL); }
  int64_t word_bytes(DType dtype) const;
};
/// With what a slot must keep to give y.
Reduction reduction_of(Reduce reduce, bool include_self);

struct LineKernel {
  const char* entry;
  KernelFile file;
  std::map<std::string, MacroValue> macros;
  bool is_hot = false;  ///< A large problem repays a build with its settings as constants.
};

/// A launch with an item for each element of `walk`, and the kernel's LINE_PARAMETERS.
Launch line_launch(const LineKernel& kernel, const Lines& lines, const Reduction& reduction,
                   const Axes& walk, const DeviceTraits& device,
                   const std::vector<Argument>& more_arguments = {});

/// Whether the updates of scatter_update.cl do.
inline bool uses_atomics64(const Lines& lines, const Reduction& reduction) {
  return lines.wide_index || (reduction.has_values && reduction.word_bytes(lines.dtype) == 8);
}

Bytes walk_argument(const Lines& lines, const Axes& walk);

inline Place place_of(const Lines& lines, Role role) {
  const std::optional<LineOperand>& operand = lines.operands[role];
  return operand ? operand->place : Place{};
}

}  // namespace assay::backend::scatter
