// The matrix product.
#include "assay/ops/matmul.hpp"

#include "assay/ops/broadcast.hpp"
#include "plugin_api/src/index_rules.hpp"
#include "plugin_api/src/type_rules.hpp"

namespace assay {
namespace {

Factors matmul_factors() { return {"a", "b", -1}; }

void check_matmul(Problem& problem) {
  check_product_types(problem, matmul_factors());
  const Dims& shape = problem["y"].shape;
  if (const Tensor* bias = problem.find("bias")) {
    if (broadcast_shapes(bias->shape, shape) != shape) {
      refuse("bias", "bias ", bias->shape, " does not broadcast to y ", shape);
    }
  }
  expect_no_channel_blocks(problem);
}

}  // namespace

Dims MatmulGeometry::output_shape() const {
  Dims shape = batch;
  shape.insert(shape.end(), {m, n});
  return shape;
}

MatmulGeometry matmul_geometry(const Problem& problem) {
  for (const char* name : {"a", "b"}) {
    if (problem[name].rank() < 2) {
      refuse(name, name, " has the shape ", problem[name].shape, "; expected at least two axes");
    }
  }
  const Dims& a = problem["a"].shape;
  const Dims& b = problem["b"].shape;
  if (a.back() != b[b.size() - 2]) {
    refuse("b", "a ", a, " has ", a.back(), " columns but b ", b, " has ", b[b.size() - 2],
           " rows");
  }
  const auto batch = broadcast_shapes({a.begin(), a.end() - 2}, {b.begin(), b.end() - 2});
  if (!batch) refuse("b", "the batch axes of a ", a, " and b ", b, " do not broadcast");
  return {.batch = *batch, .m = a[a.size() - 2], .n = b.back(), .k = a.back()};
}

void define_matmul(OpRegistry& registry) {
  registry["matmul"] = {
      .name = "matmul",
      .summary =
          "y = activation(alpha * a @ b + bias); batch axes broadcast, transposes are strides",
      .inputs = {{"a", "[..., M, K]"}, {"b", "[..., K, N]"}, {"bias", "Broadcasts to y", true}},
      .outputs = {{"y", "[..., M, N]"}},
      .attributes = {alpha_attribute("Scales the product"), activation_attribute()},
      .suggest_type =
          [](const Problem& problem, Tensor& tensor) {
            suggest_product_type(problem, matmul_factors(), tensor);
          },
      .infer_shape = [](const Problem& problem,
                        std::string_view) { return matmul_geometry(problem).output_shape(); },
      .check = check_matmul,
      .flops = product_flops,
      .combination = Combination::products};
}

}  // namespace assay
