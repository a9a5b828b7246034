// Short ways to write problems and data in tests.
#pragma once

#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "assay/op.hpp"
#include "reference/arrays/array.hpp"

namespace assay::test {

using Attributes = decltype(Problem::attributes);

inline Tensor quantized(std::string name, DType dtype, Dims shape, double scale,
                        int64_t zero_point = 0) {
  return {.name = std::move(name),
          .dtype = dtype,
          .shape = std::move(shape),
          .quantization = Quantization{{scale}, {zero_point}}};
}

/// Resolved, with the shapes of the outputs inferred where the op can.
inline Problem make_problem(std::string op, std::vector<Tensor> inputs, std::vector<Tensor> outputs,
                            Attributes attributes = {}, Math math = Math::strict) {
  Problem problem{std::move(op),        1, math, std::move(inputs), std::move(outputs),
                  std::move(attributes)};
  const OpDefinition& definition = *find_op(problem.op);
  resolve_attributes(definition, problem);
  for (Tensor& output : problem.outputs) {
    output.shape = definition.infer_shape(problem, output.name).value_or(output.shape);
  }
  return resolve(std::move(problem));
}

inline Problem make_matmul(DType dtype, int64_t m, int64_t n, int64_t k, Attributes attributes = {},
                           Math math = Math::strict) {
  return make_problem("matmul", {{"a", dtype, {m, k}}, {"b", dtype, {k, n}}},
                      {{"y", is_float(dtype) ? dtype : DType::i32}}, std::move(attributes), math);
}

inline reference::Array array_of(DType dtype, std::initializer_list<reference::Real> values) {
  reference::Array array(dtype, std::ssize(values));
  int64_t index = 0;
  for (const reference::Real value : values) array.set_value(index++, value);
  return array;
}

inline std::vector<reference::Real> values_of(const reference::Array& array) {
  std::vector<reference::Real> values(array.size());
  for (int64_t index = 0; index < array.size(); ++index) values[index] = array.value(index);
  return values;
}

}  // namespace assay::test
