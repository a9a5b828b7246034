// An input's description and data together.
#pragma once

#include <string_view>

#include "reference/oracle.hpp"

namespace assay::reference {

class Operand {
 public:
  Operand(const Tensor& tensor, const Array& array)
      : tensor_(&tensor), array_(&array), channel_(quantization_index(tensor)) {}
  Operand(const Problem& problem, const Inputs& inputs, std::string_view name)
      : Operand(problem[name], inputs[problem.index_of(name)]) {}

  const Tensor& tensor() const { return *tensor_; }
  const Array& array() const { return *array_; }

  double scale(int64_t index) const {
    return tensor_->quantization ? tensor_->scale(channel_(index)) : 1;
  }
  int64_t zero_point(int64_t index) const {
    return tensor_->quantization ? tensor_->zero_point(channel_(index)) : 0;
  }
  /// The stored value less its zero point.
  Real centred(int64_t index) const { return array_->value(index) - zero_point(index); }
  bool is_subnormal(int64_t index) const {
    const DType dtype = tensor_->dtype;
    return is_float(dtype) && std::abs(array_->real(index)) < format_of(dtype).min_normal;
  }

 private:
  const Tensor* tensor_;
  const Array* array_;
  AxisIndex channel_;
};

}  // namespace assay::reference
