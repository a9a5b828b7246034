// The test kernel as a plugin, with the Behaviour that the build names.
#include "assay/author_cpu.hpp"
#include "tests/plugins/kernel.hpp"

namespace assay::test {
namespace {

constexpr Behaviour behaviour = Behaviour::BEHAVIOUR;

class TestBackend : public author::CpuBackend {
 public:
  std::string name() const override { return BEHAVIOUR_NAME; }
  std::string version() const override { return ASSAY_VERSION; }

  std::vector<author::Candidate> candidates(const Problem& problem) override {
    if (problem.op != "matmul" && problem.op != "conv") return {};
    const auto build = [&problem]() -> author::Plan {
      return [problem](author::Stream& /*stream*/, const author::Execution& execution) {
        std::vector<void*> addresses;
        for (const Binding& binding : execution.operands) {
          addresses.push_back(static_cast<std::byte*>(binding.buffer) + binding.offset);
        }
        run_kernel(behaviour, problem, addresses);
      };
    };
    return {{{.name = "loops", .contract = contract_of(behaviour, problem)}, build}};
  }
};

}  // namespace
}  // namespace assay::test

ASSAY_PLUGIN(assay::test::TestBackend)
