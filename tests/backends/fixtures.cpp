#include "tests/backends/fixtures.hpp"

#include <algorithm>
#include <functional>
#include <random>
#include <utility>

#include "assay/op.hpp"

namespace assay::test {
namespace {

DType product_type(DType factors) { return factors == DType::i8 ? DType::i32 : factors; }

std::vector<float> host_product(const std::vector<float>& a, const std::vector<float>& b,
                                size_t k) {
  const size_t n = b.size() / k;
  std::vector<float> y(a.size() / k * n);
  for (size_t at = 0; at < a.size(); ++at) {
    for (size_t column = 0; column < n; ++column) {
      y[at / k * n + column] += a[at] * b[at % k * n + column];
    }
  }
  return y;
}

}  // namespace

Tensor dense_tensor(const char* name, DType dtype, Dims shape, Layout layout) {
  Tensor tensor{.name = name, .dtype = dtype, .shape = std::move(shape), .alignment = 128};
  lay_out(tensor, layout);
  return tensor;
}

Problem add_problem(DType dtype, const Dims& shape) {
  return resolve({.op = "add",
                  .inputs = {dense_tensor("a", dtype, shape), dense_tensor("b", dtype, shape)},
                  .outputs = {dense_tensor("y", dtype, shape)}});
}

Problem matmul_problem(DType dtype, int64_t m, int64_t n, int64_t k) {
  return resolve({.op = "matmul",
                  .inputs = {dense_tensor("a", dtype, {m, k}), dense_tensor("b", dtype, {k, n})},
                  .outputs = {dense_tensor("y", product_type(dtype), {m, n})}});
}

Problem conv_problem(const char* op, DType dtype, Layout layout, const ConvLayer& layer) {
  const auto [batch, channels, size, filters, taps, stride, groups] = layer;
  const int64_t outputs = ceil_div(size, stride);
  Tensor x = dense_tensor("x", dtype, {batch, channels, size, size}, layout);
  Tensor w = dense_tensor("w", dtype, {filters, channels / groups, taps, taps}, layout);
  Tensor y = dense_tensor("y", product_type(dtype), {batch, filters, outputs, outputs}, layout);
  const auto gradient = [](Tensor tensor) {
    tensor.name.insert(tensor.name.begin(), 'd');
    return tensor;
  };
  Problem problem{.op = op,
                  .inputs = {x, w},
                  .outputs = {y},
                  .attributes = {{"stride", stride}, {"pad", taps / 2}, {"groups", groups}}};
  if (problem.op == "conv_backward_data") {
    problem.inputs = {gradient(y), w};
    problem.outputs = {gradient(x)};
  } else if (problem.op == "conv_backward_filter") {
    problem.inputs = {x, gradient(y)};
    problem.outputs = {gradient(w)};
  }
  return resolve(problem);
}

BoundProblem::BoundProblem(const host::Context& context, const Problem& problem, int seed)
    : context_(context) {
  const host::Stream stream = context.create_stream();
  std::minstd_rand random(seed + 1);
  std::vector<std::vector<float>> inputs;
  for (const Tensor& input : problem.inputs) {
    std::vector<float>& values = inputs.emplace_back(input.element_count());
    std::ranges::generate(values, [&] { return static_cast<float>(random() % 7) - 3; });
    buffers_.push_back(context.allocate(input.span_bytes()));
    stream.write(buffers_.back().at(0), values.data(), input.span_bytes());
  }
  buffers_.push_back(context.allocate(problem["y"].span_bytes()));
  stream.fill(buffers_.back().at(0), 0xff, buffers_.back().size());
  stream.synchronize();

  if (problem.op == "matmul") {
    expected_ = host_product(inputs[0], inputs[1], problem["b"].shape[0]);
  } else if (problem.op == "conv") {
    expected_ = host_product(inputs[1], inputs[0], problem["x"].shape[1]);
  } else {
    std::ranges::transform(inputs[0], inputs[1], std::back_inserter(expected_), std::plus());
  }
}

std::vector<Binding> BoundProblem::operands() const {
  return {buffers_[0].at(0), buffers_[1].at(0), buffers_[2].at(0)};
}

void BoundProblem::execute(const host::Plan& plan, const host::Stream& stream) {
  const uint64_t bytes = plan.algorithm().workspace_bytes;
  if (workspace_.size() < bytes) workspace_ = context_.allocate(bytes);
  plan.execute(stream, operands(), workspace_.at(0), bytes);
}

std::vector<float> BoundProblem::result(const host::Stream& stream) const {
  std::vector<float> values(expected_.size());
  stream.read(buffers_.back().at(0), values.data(), buffers_.back().size());
  return values;
}

}  // namespace assay::test
