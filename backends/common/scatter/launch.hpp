// What the launches of all gather and scatter algorithms have in common.
#pragma once

#include "backends/common/scatter/lines.hpp"

namespace assay::backend::scatter {

/// Both in the order of scatter_lines.cl.
enum class Reduce { assign, add, mul, mean, min, max };
enum class Marks { none, count, last, ties };

/// The host's side of the kernels' Settings.
struct Reduction {
  Reduce reduce = Reduce::assign;
  bool include_self = true;
  bool has_values = false;  ///< Whether slots accumulate the terms.
  Marks marks = Marks::none;

  bool picks_best() const { return reduce >= Reduce::min; }
  bool adds() const { return reduce == Reduce::add || reduce == Reduce::mean; }
  /// Whether the order of the terms can show in the result.
  bool rounds(DType dtype) const { return is_float(dtype) && (adds() || reduce == Reduce::mul); }
  int64_t word_bytes(DType dtype) const;
};
/// With what a slot must keep to give y.
Reduction reduction_of(Reduce reduce, bool include_self);

struct LineKernel {
  const char* entry;
  std::vector<KernelFile> files;  ///< After scatter_lines.cl and scatter_tally.cl.
  std::map<std::string, std::string> defines;
  bool is_hot = false;  ///< A large problem repays a build with its settings as constants.
};

/// A launch with an item for each element of `walk`, and the kernel's LINE_PARAMETERS.
Launch line_launch(const LineKernel& kernel, const Lines& lines, const Reduction& reduction,
                   const Axes& walk, const DeviceTraits& device,
                   const std::vector<Argument>& more_arguments = {});

Bytes walk_argument(const Lines& lines, const Axes& walk);

inline Place place_of(const Lines& lines, Role role) {
  const std::optional<LineOperand>& operand = lines.operands[role];
  return operand ? operand->place : Place{};
}

}  // namespace assay::backend::scatter
