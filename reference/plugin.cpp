// The oracle as a plugin: its ideal results, through the same ABI as any backend's.
#include "assay/author_cpu.hpp"
#include "reference/oracle.hpp"

namespace assay::reference {
namespace {

std::byte* address_of(const Binding& binding) {
  return static_cast<std::byte*>(binding.buffer) + binding.offset;
}

void solve(const Problem& problem, std::span<const Binding> operands) {
  Inputs inputs;
  for (const Tensor& input : problem.inputs) {
    const std::byte* memory = address_of(operands[inputs.size()]);
    gather(input, memory, inputs.emplace_back(input.dtype, input.element_count()));
  }
  const std::vector<Array> outputs = evaluate(problem, inputs);
  for (size_t index = 0; index < outputs.size(); ++index) {
    scatter(problem.outputs[index], outputs[index], address_of(operands[inputs.size() + index]));
  }
}

class ReferenceBackend : public author::CpuBackend {
 public:
  std::string name() const override { return "reference"; }
  std::string version() const override { return ASSAY_VERSION; }
  Definer presumed_definer() const override { return Definer::assay; }

  std::vector<author::Candidate> candidates(const Problem& problem) override {
    if (problem.definer == Definer::user) {
      fail(Status::unsupported, "the reference has no op '", problem.op, "' of a user's own");
    }
    oracle_for(problem.op);  // Throws if there is none.
    const auto build = [&problem]() -> author::Plan {
      return [problem](author::Stream& /*stream*/, const author::Execution& execution) {
        solve(problem, execution.operands);
      };
    };
    return {{{.name = "oracle", .contract = {.accumulator = DType::f64}}, build}};
  }
};

}  // namespace
}  // namespace assay::reference

ASSAY_PLUGIN(assay::reference::ReferenceBackend)
