// What the planners of all attention kernels start from.
#pragma once

#include <vector>

#include "assay/ops/attention.hpp"
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/planner.hpp"

namespace assay::backend {

/// Of `attention` or `attention_backward`.
struct AttentionPlan {
  explicit AttentionPlan(const Planning& planning);

  /// With ELEMENT defined. One build then serves every mask, softcap and table.
  KernelSource kernel(const KernelFile& file) const;
  /// Makes those constants; see attention_inputs.cl.
  void specialize(KernelSource& kernel) const;
  /// For ATTENTION_INPUTS, followed by the kernel's own.
  std::vector<Argument> arguments(const std::vector<Argument>& own) const;
  /// A null pointer for an operand that the problem lacks. A kernel cannot test for that in
  /// OpenCL, so tell it.
  Place place(std::string_view operand) const;
  /// All 0 for an operand that the problem lacks.
  layout::AttentionStrides strides(std::string_view operand) const;
  /// The AttentionGradients of `attention_backward`.
  Bytes gradient_strides() const;
  /// Whether each row of the operand is contiguous, and starts at a multiple of `bytes`.
  bool has_aligned_rows(std::string_view operand, int64_t bytes) const;
  /// Whether the device has mma.sync, and these operands are rows of whole chunks of 16 bytes.
  bool suits_mma(std::initializer_list<std::string_view> operands) const;
  /// The time at these shares of the device's nominal rates.
  double seconds(double flop_share, double byte_share) const;

  const Problem& problem;
  const Query& query;
  const DeviceTraits& device;
  AttentionGeometry geometry;
  DType element;
  bool wide_index;
  layout::AttentionShape shape;
  layout::AttentionScoring scoring;
};

}  // namespace assay::backend
