#include "backends/common/runtime/blas_product.hpp"

#include <gtest/gtest.h>

#include <tuple>

#include "assay/op.hpp"

namespace assay::test {
namespace {

using backend::as_blas_product;

Problem strided_matmul(std::vector<Tensor> inputs, Tensor y) {
  return resolve({.op = "matmul", .inputs = std::move(inputs), .outputs = {std::move(y)}});
}

Tensor view(const char* name, Dims shape, Dims strides = {}) {
  return {.name = name, .shape = std::move(shape), .strides = std::move(strides)};
}

auto fields(const backend::BlasMatrix& matrix) {
  return std::tuple(matrix.operand, matrix.transposed, matrix.leading, matrix.batch_stride);
}

TEST(BlasProduct, ComputesARowMajorResultAsItsTranspose) {
  const auto product =
      as_blas_product(
          strided_matmul({view("a", {7, 2, 5}), view("b", {5, 3}, {1, 8}), view("bias", {3})},
                         view("y", {7, 2, 3})))
          .value_or(backend::BlasProduct{});
  EXPECT_EQ(std::tuple(product.m, product.n, product.k, product.batches), std::tuple(3, 2, 5, 7));
  EXPECT_EQ(fields(product.a), std::tuple(1U, true, 8, 0));
  EXPECT_EQ(fields(product.b), std::tuple(0U, false, 5, 10));
  EXPECT_EQ(fields(product.y), std::tuple(3U, false, 3, 6));
  EXPECT_EQ(product.row_bias, 2U);
}

TEST(BlasProduct, KeepsTheOrderForAColumnMajorResult) {
  const auto product = as_blas_product(strided_matmul({view("a", {2, 5}), view("b", {5, 3})},
                                                      view("y", {2, 3}, {1, 4})))
                           .value_or(backend::BlasProduct{});
  EXPECT_EQ(fields(product.a), std::tuple(0U, true, 5, 0));
  EXPECT_EQ(fields(product.y), std::tuple(2U, false, 4, 0));
}

TEST(BlasProduct, DeclinesWhatOneLeadingAndOneBatchStrideCannotSay) {
  const Tensor b = view("b", {5, 3});
  EXPECT_FALSE(as_blas_product(strided_matmul({view("a", {2, 5}, {10, 2}), b}, view("y", {2, 3}))));
  EXPECT_FALSE(as_blas_product(strided_matmul({view("a", {2, 5}, {0, 1}), b}, view("y", {2, 3}))));
  EXPECT_FALSE(as_blas_product(
      strided_matmul({view("a", {4, 1, 2, 5}), view("b", {6, 5, 3})}, view("y", {4, 6, 2, 3}))));
}

}  // namespace
}  // namespace assay::test
