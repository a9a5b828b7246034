// The description of one operand.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "assay/dtype.hpp"

namespace assay {

using Dims = std::vector<int64_t>;

/// A stored integer q stands for scale * (q - zero_point).
struct Quantization {
  std::vector<double> scales;
  Dims zero_points;  ///< As many as scales.
  int axis = -1;     ///< -1 for one scale.

  bool per_axis() const { return axis >= 0; }
  bool operator==(const Quantization&) const = default;
};

/// See AssayTensor for where an element lies.
struct Tensor {
  std::string name;
  DType dtype = DType::f32;
  Dims shape;
  Dims strides;  ///< Left empty, `resolve` makes them dense and row-major.
  int64_t channel_block = 1;
  int64_t alignment = 0;  ///< In bytes; 0 for one element.
  std::optional<Quantization> quantization;
  std::string alias;

  int rank() const { return static_cast<int>(shape.size()); }
  int64_t element_count() const;
  /// Elements from the first address to one past the last.
  int64_t span() const;
  int64_t span_bytes() const { return bytes_for(dtype, span()); }
  /// False if strides alone do not show that each element has an address of its own.
  bool has_distinct_addresses() const;
  /// Every address in the span holds exactly one element.
  bool is_dense() const { return has_distinct_addresses() && span() == element_count(); }
  /// The scale and zero point at `index` along the quantized axis; 1 and 0 if not quantized.
  double scale(int64_t index = 0) const;
  int64_t zero_point(int64_t index = 0) const;

  bool operator==(const Tensor&) const = default;
};

enum class Layout { nchw, nhwc, nchw4, nchw32 };

/// Sets the strides and channel block of `tensor` from its shape. Below rank 3, where there is no
/// spatial axis, every layout is row-major.
void lay_out(Tensor& tensor, Layout layout);
/// Whether every element lies where `layout` would put it.
bool has_layout(const Tensor& tensor, Layout layout);
/// The same type and shape, with every element at the same address.
bool same_view(const Tensor& a, const Tensor& b);

/// Refuses a description that no op could take, such as one whose size overflows.
void check_tensor(const Tensor& tensor);

int64_t product(const Dims& extents);
constexpr int64_t ceil_div(int64_t value, int64_t step) { return (value + step - 1) / step; }
constexpr int64_t round_up(int64_t value, int64_t step) { return ceil_div(value, step) * step; }

}  // namespace assay
