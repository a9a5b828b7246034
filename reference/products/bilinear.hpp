// Ops whose outputs are sums of products of two inputs: matmul, convolution and their gradients.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "reference/arrays/operand.hpp"

namespace assay::reference {

/// Adds the sums of products of dense `a` and `b` to `sums`.
template <class Scalar>
using Apply = std::function<void(const Scalar* a, const Scalar* b, Scalar* sums)>;

/// The structure of such an op. An output's terms all come from one column of `b`, which is an
/// output channel's weights, and the op is y = activation(alpha * sum + side_scale * side + bias).
struct Bilinear {
  std::string a, b, y;   ///< Operand names. With no `a`, the sums are of `b` alone.
  int channel_axis = 1;  ///< Of y: the axis that a scale per channel of `b` follows.
  Dims bias_shape;       ///< As it broadcasts to y.
  /// Whether each slice of y along its first axis comes from that slice of `a` alone.
  bool keeps_rows = false;

  int64_t columns = 0;
  int64_t terms = 0;  ///< Elements of a column, which is the most terms that an output has.
  std::function<int64_t(int64_t column, int64_t term)> b_index;
  std::function<int64_t(int64_t y_index)> column_of;
  std::function<int64_t(int64_t b_index)> column_of_b;

  /// A summed axis that both factors have, along which every term has its like.
  AxisIndex a_depth, b_depth;

  Apply<float> apply_narrow;
  Apply<double> apply;
  Apply<long double> apply_wide;

  template <class Generic>
  void set_apply(const Generic& generic) {
    apply_narrow = generic;
    apply = generic;
    apply_wide = generic;
  }
};

/// The attributes that follow the sum, with the values of an op that lacks them.
struct Epilogue {
  explicit Epilogue(const Problem& problem);

  double alpha = 1;
  double side_scale = 1;
  bool relu = false;
};

Expected expect_sums(const Problem& problem, const Bilinear& form, const Inputs& inputs,
                     DataKind kind);

std::vector<DataSet> sum_data_sets(const Problem& problem, const Bilinear& form);

/// See Oracle::working_bytes.
double sum_working_bytes(const Problem& problem);

/// The oracle of an op with one output.
Oracle bilinear_oracle(Bilinear (*form_of)(const Problem&));

}  // namespace assay::reference
