#include "tests/own_ops/examine.hpp"

#include <deque>

#include "harness/verdict/library/callable_executor.hpp"

namespace assay::test {
namespace {

/// Of a row-major operand.
reference::Array elements_at(const Tensor& tensor, void* address) {
  return reference::Array::borrowed(tensor.dtype, tensor.element_count(),
                                    static_cast<std::byte*>(address));
}

Kernel on_operands(const Problem& problem,
                   const std::function<std::vector<Matrix>(const Call&)>& kernel,
                   const Contender& contender) {
  return [&](std::span<void* const> operands) {
    Call call{contender.variant, problem.inputs.front().dtype};
    size_t operand = 0;
    for (const Tensor& input : problem.inputs) {
      const reference::Array elements = elements_at(input, operands[operand++]);
      const int64_t width = input.shape.back();
      call.inputs[input.name] =
          tabulate(elements.size() / width, width, [&](int64_t row, int64_t at) {
            return static_cast<float>(elements.real(row * width + at));
          });
    }
    style = contender.style;
    for (const Matrix& result : kernel(call)) {
      reference::Array elements = elements_at(problem.operand(operand), operands[operand]);
      for (int64_t at = 0; at < elements.size(); ++at) elements.set_real(at, result.values.at(at));
      ++operand;
    }
  };
}

}  // namespace

std::vector<Verdict> examine_contenders(
    const harness::Case& spec_case, const std::function<std::vector<Matrix>(const Call&)>& kernel,
    const std::vector<Contender>& contenders, uint64_t seed) {
  const harness::Examination examination(spec_case.problem, spec_case.oracle(), spec_case.data,
                                         spec_case.data_key(seed));
  const harness::DefaultFloatEnvironment environment;
  const Memory memory;
  // Executors share their images, so one serves all contenders in turn.
  Kernel current;
  const Contract unused;
  harness::CallableExecutor callable(current, unused, memory, environment, examination.memory());
  struct Turn : harness::Executor {
    Turn(Contract own,
         std::function<harness::ExecutionReport(const harness::MemoryMap&, bool)> work)
        : declared(own), call(std::move(work)) {}
    Contract contract() const override { return declared; }
    harness::ExecutionReport execute(const harness::MemoryMap& map, bool reads_back) override {
      return call(map, reads_back);
    }

    Contract declared;
    std::function<harness::ExecutionReport(const harness::MemoryMap&, bool)> call;
  };
  std::deque<Turn> turns;
  std::vector<harness::Executor*> executors;
  for (const Contender& contender : contenders) {
    executors.push_back(&turns.emplace_back(
        contender.contract, [&](const harness::MemoryMap& map, bool reads_back) {
          current = on_operands(spec_case.problem, kernel, contender);
          return callable.execute(map, reads_back);
        }));
  }
  return examination.examine(executors, callable.before(), callable.after());
}

}  // namespace assay::test
