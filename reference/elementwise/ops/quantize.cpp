// quantize, dequantize and rescale: the same real value, in the output's scale.
#include "reference/bounds/scaled_sum.hpp"
#include "reference/data/scaled_data.hpp"

namespace assay::reference {

void define_quantize(OracleRegistry& registry) {
  const Oracle oracle{
      [](const Problem& problem) { return scaled_data_sets(problem, 1); },
      [](const Problem& problem, const Inputs& inputs, DataKind /*kind*/) {
        const auto terms_at = [x = Operand(problem, inputs, "x")](int64_t index,
                                                                  double output_scale) {
          return std::array{term_of(x, index, 1, output_scale)};
        };
        return only(expect_scaled_sum(problem, problem["y"], Store::Mode::nearest, terms_at));
      }};
  for (const char* op : {"quantize", "dequantize", "rescale"}) registry[op] = oracle;
}

}  // namespace assay::reference
