// The product of a mixture of experts: each group of rows has a matrix of its own.
#include "plugin_api/src/index_rules.hpp"
#include "plugin_api/src/type_rules.hpp"

namespace assay {
namespace {

Dims grouped_shape(const Problem& problem, std::string_view /*output*/) {
  const Dims& a = problem["a"].shape;
  const Dims& b = problem["b"].shape;
  if (a.size() != 2) refuse("a", "a has the shape ", a, "; expected [M, K]");
  if (b.size() != 3) refuse("b", "b has the shape ", b, "; expected [G, K, N]");
  if (a[1] != b[1]) {
    refuse("b", "a ", a, " has ", a[1], " columns but b ", b, " has ", b[1], " rows");
  }
  return {a[0], b[2]};
}

void check_grouped_matmul(Problem& problem) {
  const Tensor& a = problem["a"];
  expect_dtype(a, {DType::f32, DType::f16, DType::bf16}, "in grouped_matmul");
  expect_dtype(problem["b"], {a.dtype}, concat("when a is ", a.dtype));
  expect_dtype(problem["y"], {a.dtype, DType::f32}, concat("when a is ", a.dtype));
  expect_indices(problem["offsets"]);
  expect_shape(&problem["offsets"], {problem["b"].shape[0]}, "an end for each matrix of b");
  expect_no_channel_blocks(problem);
}

}  // namespace

void define_grouped_matmul(OpRegistry& registry) {
  registry["grouped_matmul"] = {
      .name = "grouped_matmul",
      .summary = "y[i] = a[i] @ b[g] for each row i from offsets[g - 1] up to offsets[g]",
      .inputs = {{"a", "[M, K]: f32, f16 or bf16"},
                 {"b", "[G, K, N]"},
                 {"offsets", "[G], i32 or i64: each group's end. They never fall, or pass M"}},
      .outputs = {{"y", "[M, N], of a's type or f32; rows past the last end are 0"}},
      .suggest_type =
          [](const Problem& problem, Tensor& tensor) {
            if (tensor.name == "offsets") {
              tensor.dtype = DType::i32;
            } else if (const Tensor* a = problem.find("a")) {
              tensor.dtype = a->dtype;
            }
          },
      .infer_shape = grouped_shape,
      .check = check_grouped_matmul,
      .flops = product_flops,
      .elements_moved =
          [](const Problem& problem, const Tensor& tensor) {
            // Only a group that has a row needs its matrix.
            const int64_t groups = problem["b"].shape[0], rows = problem["a"].shape[0];
            if (tensor.name != "b" || groups <= rows) return tensor.element_count();
            return tensor.element_count() / groups * rows;
          },
      .combination = Combination::products};
}

}  // namespace assay
