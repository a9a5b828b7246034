// An operand of a CPU plugin as a matrix of floats, with any strides.
#pragma once

#include "assay/author_cpu.hpp"

namespace example {

class Matrix {
 public:
  /// A vector is one row.
  Matrix(const assay::Problem& problem, const assay::author::Execution& execution, const char* name)
      : tensor_(problem[name]) {
    const assay::Binding& binding = execution.operands[problem.index_of(name)];
    first_ = static_cast<float*>(binding.buffer) + binding.offset / sizeof(float);
  }

  int64_t rows() const { return tensor_.shape.front(); }
  int64_t columns() const { return tensor_.shape.back(); }
  float& operator()(int64_t row, int64_t column) const {
    return first_[row * tensor_.strides.front() + column * tensor_.strides.back()];
  }

 private:
  const assay::Tensor& tensor_;
  float* first_;
};

/// Assay may have an op of the same name, and an attribute that a plugin ignored could change what
/// the op means.
inline bool is_op(const assay::Problem& problem, const char* op, const char* only_attribute) {
  return problem.op == op && problem.definer == assay::Definer::user &&
         problem.attributes.size() == 1 && problem.attributes.contains(only_attribute);
}

/// Assay checks no more than the tensors of an op that it does not define, so a plugin must.
inline bool has_floats(const assay::Problem& problem, const char* name, const assay::Dims& shape) {
  const assay::Tensor& tensor = problem[name];
  return tensor.dtype == assay::DType::f32 && tensor.shape == shape && tensor.channel_block == 1;
}

}  // namespace example
