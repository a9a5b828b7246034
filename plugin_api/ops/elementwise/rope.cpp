// Rotary position embedding.
#include <algorithm>

#include "plugin_api/src/index_rules.hpp"
#include "plugin_api/src/type_rules.hpp"

namespace assay {
namespace {

void suggest_rope_type(const Problem& problem, Tensor& tensor) {
  if (tensor.name == "positions") {
    tensor.dtype = DType::i64;
  } else if (const Tensor* model = problem.find(tensor.name == "sin" ? "cos" : "x")) {
    tensor.dtype = model->dtype;
  }
}

void check_rope(Problem& problem) {
  const Tensor& x = problem["x"];
  const Tensor& cos = problem["cos"];
  expect_no_channel_blocks(problem);
  expect_float_beside(x, x);
  expect_float_beside(cos, x);
  expect_dtype(problem["sin"], {cos.dtype}, "as cos is");
  expect_dtype(problem["y"], {x.dtype}, "as x is");
  if (x.rank() != 4) refuse("x", "x has the shape ", x.shape, "; expected [B, H, S, D]");
  if (cos.rank() != 2 || cos.shape[1] > x.shape[3] / 2) {
    refuse("cos", "cos has the shape ", cos.shape,
           "; expected [positions, R / 2], with R at most the head size, ", x.shape[3]);
  }
  expect_shape(&problem["sin"], cos.shape, "that of cos");
  const Tensor* positions = problem.find("positions");
  if (positions != nullptr) expect_indices(*positions);
  expect_shape(positions, {x.shape[0], x.shape[2]}, "[B, S] of x");
  const int64_t least_rows = positions == nullptr ? x.shape[2] : std::min<int64_t>(x.shape[2], 1);
  if (cos.shape[0] < least_rows) {
    refuse("cos", "cos has ", cos.shape[0], " positions; expected at least ", least_rows);
  }
}

/// Each token reads one row of the tables.
int64_t rope_elements_moved(const Problem& problem, const Tensor& tensor) {
  if (tensor.name != "cos" && tensor.name != "sin") return tensor.element_count();
  const Tensor* positions = problem.find("positions");
  const int64_t rows = positions == nullptr ? problem["x"].shape[2] : positions->element_count();
  return std::min(rows, tensor.shape[0]) * tensor.shape[1];
}

double rope_flops(const Problem& problem) {
  const Dims& shape = problem["x"].shape;
  return 6 * static_cast<double>(shape[0] * shape[1] * shape[2] * problem["cos"].shape[1]);
}

}  // namespace

void define_rope(OpRegistry& registry) {
  registry["rope"] = {
      .name = "rope",
      .summary = "Turns pairs (a, b) of each head into (a cos - b sin, a sin + b cos)",
      .inputs = {{"x", "Floats, [B, H, S, D]"},
                 {"cos", "[positions, R / 2]: the first R of D turn, and the rest are copied"},
                 {"sin", "The shape and type of cos"},
                 {"positions", "[B, S], rows of the tables; else token s takes row s", true}},
      .outputs = {{"y", "The shape and type of x", false, {"x"}}},
      .attributes = {{"interleaved", AttributeType::boolean, false,
                      "Pairs element 2i with 2i + 1, rather than i with i + R / 2"}},
      .suggest_type = suggest_rope_type,
      .infer_shape = [](const Problem& problem, std::string_view) { return problem["x"].shape; },
      .check = check_rope,
      .flops = rope_flops,
      .elements_moved = rope_elements_moved};
}

}  // namespace assay
