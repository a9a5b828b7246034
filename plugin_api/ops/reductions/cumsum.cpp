// Running sums along an axis.
#include "plugin_api/src/index_rules.hpp"
#include "plugin_api/src/type_rules.hpp"

namespace assay {

void define_cumsum(OpRegistry& registry) {
  registry["cumsum"] = {
      .name = "cumsum",
      .summary = "y[i] = x[0] + ... + x[i] along an axis; integers wrap",
      .inputs = {{"x", "The terms"}},
      .outputs = {{"y", "The shape and type of x", false, {"x"}}},
      .attributes = {{"axis", AttributeType::integer, int64_t{-1}, "To work along"},
                     {"exclusive", AttributeType::boolean, false,
                      "Leaves out each element's own term"},
                     {"reverse", AttributeType::boolean, false, "Starts from the last element"}},
      .suggest_type =
          [](const Problem& problem, Tensor& tensor) {
            if (const Tensor* x = problem.find("x")) tensor.dtype = x->dtype;
          },
      .infer_shape = [](const Problem& problem, std::string_view) { return problem["x"].shape; },
      .check =
          [](Problem& problem) {
            expect_no_channel_blocks(problem);
            expect_unscaled(problem);
            expect_dtype(problem["y"], {problem["x"].dtype}, "as x is");
            problem.attributes["axis"] = int64_t{indexed_axis(problem, problem["x"])};
          },
      .flops = [](const Problem& problem) { return double(problem["x"].element_count()); },
      .combination = Combination::sum};
}

}  // namespace assay
