// copy and select: every bit arrives, NaN payloads included.
#include "reference/arrays/parallel.hpp"
#include "reference/data/scaled_data.hpp"
#include "reference/elementwise/operands.hpp"

namespace assay::reference {
namespace {

Array selected_bits(const Problem& problem, const Inputs& inputs) {
  const std::vector<BroadcastOperand> operands = broadcast_operands(problem, inputs);
  const auto bits_at = [&](size_t operand, int64_t index) {
    return operands[operand].operand.array().bits(operands[operand].source(index));
  };
  Array ideal(problem["y"].dtype, problem["y"].element_count());
  parallel_each(ideal.size(), [&](int64_t index) {
    ideal.set_bits(index, bits_at(bits_at(0, index) != 0 ? 1 : 2, index));
  });
  return ideal;
}

}  // namespace

void define_copy(OracleRegistry& registry) {
  const auto data_sets = [](const Problem& problem) { return scaled_data_sets(problem, 1); };
  registry["copy"] = {data_sets, [](const Problem& /*problem*/, const Inputs& inputs,
                                    DataKind /*kind*/) { return only({.ideal = inputs.front()}); }};
  registry["select"] = {data_sets,
                        [](const Problem& problem, const Inputs& inputs, DataKind /*kind*/) {
                          return only({.ideal = selected_bits(problem, inputs)});
                        }};
}

}  // namespace assay::reference
