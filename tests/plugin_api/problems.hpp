// Short ways to write a problem, and to expect an error.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "assay/op.hpp"

namespace assay::test {

using Attributes = decltype(Problem::attributes);

inline Tensor tensor(std::string name, Dims shape, DType dtype = DType::f32) {
  return {.name = std::move(name), .dtype = dtype, .shape = std::move(shape)};
}

inline Tensor quantized(std::string name, Dims shape, DType dtype = DType::i8) {
  Tensor result = tensor(std::move(name), std::move(shape), dtype);
  result.quantization = Quantization{.scales = {0.5}, .zero_points = {0}};
  return result;
}

inline Problem problem_of(std::string op, std::vector<Tensor> inputs, std::vector<Tensor> outputs,
                          Attributes attributes = {}) {
  return {.op = std::move(op),
          .inputs = std::move(inputs),
          .outputs = std::move(outputs),
          .attributes = std::move(attributes)};
}

inline Problem add_of(const Dims& shape) {
  return problem_of("add", {tensor("a", shape), tensor("b", shape)}, {tensor("y", shape)});
}

inline Problem matmul_of(Dims a, Dims b, Dims y, DType dtype = DType::f32) {
  return problem_of("matmul", {tensor("a", std::move(a), dtype), tensor("b", std::move(b), dtype)},
                    {tensor("y", std::move(y), dtype)});
}

inline Problem conv_of(Dims x, Dims w, Dims y, Attributes attributes = {}) {
  return problem_of("conv", {tensor("x", std::move(x)), tensor("w", std::move(w))},
                    {tensor("y", std::move(y))}, std::move(attributes));
}

/// Matches a function that throws an Error with this status, and each of `parts` in its message.
template <class... Parts>
auto FailsWith(Status status, Parts... parts) {
  return testing::Throws<Error>(
      testing::AllOf(testing::Property(&Error::status, status),
                     testing::Property(&Error::what, testing::HasSubstr(std::move(parts)))...));
}

/// Expects `resolve` to blame `subject`, with each of `parts` in its message.
inline void expect_refusal(const Problem& problem, const std::string& subject,
                           const std::vector<std::string>& parts,
                           Status status = Status::invalid_argument) {
  try {
    resolve(problem);
    ADD_FAILURE() << "accepted; expected a refusal with: " << join(parts);
  } catch (const Error& error) {
    EXPECT_EQ(error.status(), status) << error.what();
    EXPECT_EQ(error.subject(), subject) << error.what();
    for (const std::string& part : parts) EXPECT_THAT(error.what(), testing::HasSubstr(part));
  }
}

}  // namespace assay::test
