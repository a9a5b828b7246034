// Rules on types and factors that several op definitions share.
#pragma once

#include "assay/op.hpp"

namespace assay {

/// An op whose outputs are sums of products of two operands.
struct Factors {
  std::string data;
  std::string weights;
  int weights_channel_axis;  ///< The axis that may have a scale per index; -1 for the last.
};

AttributeDefinition alpha_attribute(std::string summary);
AttributeDefinition activation_attribute();

/// For OpDefinition::suggest_type, with the operands `bias`, `side` and `y`.
void suggest_product_type(const Problem& problem, const Factors& factors, Tensor& tensor);
void check_product_types(const Problem& problem, const Factors& factors);
/// Of a matrix product, whose sums run along the last axis of `a`.
double product_flops(const Problem& problem);

/// Refuses an `alpha` or `side_scale` that is NaN or infinite.
void check_finite_factors(const Problem& problem);
/// Refuses `tensor` unless its dtype is one of `allowed`; `context` ends the message.
void expect_dtype(const Tensor& tensor, std::vector<DType> allowed, std::string_view context);
/// Floats of 16 and 32 bits may mix, and f64 goes only with itself. `tensor` may be `first`.
void expect_float_beside(const Tensor& tensor, const Tensor& first);
void expect_unscaled(const Problem& problem);
// These two pass a null `tensor`, which is an absent optional operand.
void expect_shape(const Tensor* tensor, const Dims& shape, std::string_view why);
void expect_one_scale(const Tensor* tensor);

}  // namespace assay
