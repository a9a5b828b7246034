// Judges a plugin as tools with a fixed tolerance do: one run on plain random data, in zeroed
// memory, and only the outputs are looked at. docs/verdict.md states the rules.
//
//   fixed_rules PLUGIN ALGORITHM SPEC...
//
// Each line of stdin is a seed and a case's id. Its answer is a line with one word for each
// algorithm that ran: the letters of the rules that fail it, or "-".
#include <cmath>
#include <iostream>

#include "assay/host.hpp"
#include "harness/cases/load.hpp"
#include "harness/cases/selection.hpp"
#include "harness/executor/device_memory.hpp"
#include "harness/verdict/compare.hpp"
#include "reference/arrays/indexing.hpp"

namespace assay::test {
namespace {

using reference::Array;
using reference::DataKind;

struct Tolerance {
  double relative = 0;
  double absolute = 0;
};

Tolerance torch_default(DType dtype) {
  switch (dtype) {
    case DType::f64: return {1e-7, 1e-7};
    case DType::f32: return {1.3e-6, 1e-5};
    case DType::f16: return {1e-3, 1e-5};
    case DType::bf16: return {1.6e-2, 1e-5};
    default: return {};
  }
}

/// NaN equals NaN, which spares the rules the false alarms of their strictest setting.
bool is_same(reference::Real got, reference::Real wanted) {
  return got == wanted || (std::isnan(got) && std::isnan(wanted));
}

bool all_close(const Array& got, const Array& wanted, Tolerance tolerance) {
  for (int64_t index = 0; index < got.size(); ++index) {
    const reference::Real want = wanted.value(index);
    if (is_same(got.value(index), want)) continue;
    const reference::Real bound = tolerance.absolute + tolerance.relative * std::abs(want);
    if (!std::isfinite(want) || !(std::abs(got.value(index) - want) <= bound)) return false;
  }
  return true;
}

bool has_small_nmse(const Array& got, const Array& wanted) {
  reference::Real error = 0;
  reference::Real size = 0;
  for (int64_t index = 0; index < got.size(); ++index) {
    const reference::Real want = wanted.value(index);
    if (std::isfinite(want)) size += want * want;
    if (!is_same(got.value(index), want)) error += std::pow(got.value(index) - want, 2);
  }
  return error == 0 || error < 5e-4 * size;
}

/// A case's ordinary random inputs, at the case's strides and offsets, with zeros around them.
class PlainProblem {
 public:
  PlainProblem(const harness::Case& spec_case, uint64_t seed) : problem_(spec_case.problem) {
    const harness::Examination examination(problem_, spec_case.oracle(), spec_case.data,
                                           stable_hash(concat(seed, ":", spec_case.id)));
    const auto trial = examination.timing_trial();
    memory_ = trial->memory();
    Buffers guarded = zeroed_buffers();
    trial->prepare({guarded.begin(), guarded.end()});
    for (size_t input = 0; input < problem_.inputs.size(); ++input) {
      inputs_.push_back(values_of(input, guarded));
    }
    worst_case_ = spec_case.oracle().expect(problem_, inputs_, DataKind::arbitrary);
    likely_ = spec_case.oracle().expect(problem_, inputs_, DataKind::random);
  }

  std::string rules_failing(const host::Plan& plan, const host::Stream& stream,
                            harness::DeviceMemory& device) const {
    Buffers buffers = zeroed_buffers();
    for (size_t input = 0; input < inputs_.size(); ++input) {
      reference::scatter(problem_.inputs[input], inputs_[input], address_of(input, buffers));
    }
    const uint64_t workspace_bytes = plan.algorithm().workspace_bytes;
    device.upload(memory_, {buffers.begin(), buffers.end()});
    const Binding workspace = device.fresh_workspace(workspace_bytes);
    if (workspace_bytes > 0) stream.fill(workspace, 0, workspace_bytes);
    plan.execute(stream, device.operands(), workspace, workspace_bytes);
    stream.synchronize();
    device.download({buffers.begin(), buffers.end()});

    std::string letters;
    const Contract& contract = plan.algorithm().contract;
    for (size_t output = 0; output < problem_.outputs.size(); ++output) {
      const Array got = values_of(inputs_.size() + output, buffers);
      const Array& wanted = likely_[output].ideal;
      if (!all_close(got, wanted, torch_default(got.dtype()))) letters += 'T';
      if (!all_close(got, wanted, {1e-2, 1e-2})) letters += 'A';
      if (!has_small_nmse(got, wanted)) letters += 'N';
      if (harness::compare(worst_case_[output], got, contract).wrong > 0) letters += 'W';
      if (harness::compare(likely_[output], got, contract).wrong > 0) letters += 'B';
    }
    return letters.empty() ? "-" : letters;
  }

 private:
  using Buffers = std::vector<std::vector<std::byte>>;

  Buffers zeroed_buffers() const {
    Buffers buffers;
    for (const uint64_t bytes : memory_.buffer_bytes) buffers.emplace_back(bytes);
    return buffers;
  }
  std::byte* address_of(size_t operand, Buffers& buffers) const {
    return buffers[memory_.operands[operand].buffer].data() + memory_.operands[operand].offset;
  }
  Array values_of(size_t operand, Buffers& buffers) const {
    const Tensor& tensor = problem_.operand(operand);
    Array values(tensor.dtype, tensor.element_count());
    reference::gather(tensor, address_of(operand, buffers), values);
    return values;
  }

  const Problem& problem_;
  harness::MemoryMap memory_;
  reference::Inputs inputs_;
  std::vector<reference::Expected> worst_case_;
  std::vector<reference::Expected> likely_;
};

std::vector<Algorithm> algorithms_named(const std::string& glob, const host::Context& context,
                                        const Problem& problem) {
  std::vector<Algorithm> algorithms = context.algorithms(problem, {.no_vendor = true});
  if (glob == "default") return {algorithms.at(0)};
  std::erase_if(algorithms,
                [&](const Algorithm& each) { return !harness::matches_glob(glob, each.name); });
  return algorithms;
}

void answer_requests(const std::string& plugin, const std::string& glob,
                     const std::vector<harness::Case>& cases) {
  // A mutated binary must not be kept under the right source.
  const host::Context context = host::Plugin::load(plugin).open({.disk_cache = false});
  const host::Stream stream = context.create_stream();
  harness::DeviceMemory device(context, stream);
  uint64_t seed = 0;
  for (std::string id; std::getline(std::cin >> seed >> std::ws, id); std::cout << std::endl) {
    const auto found = std::ranges::find(cases, id, &harness::Case::id);
    if (found == cases.end()) fail(Status::invalid_argument, "there is no case ", id);
    const PlainProblem plain(*found, seed);
    for (const Algorithm& algorithm : algorithms_named(glob, context, found->problem)) {
      const host::Plan plan =
          context.plan(found->problem, {.algorithm = algorithm.name, .knobs = algorithm.knobs});
      std::cout << plain.rules_failing(plan, stream, device) << ' ';
    }
  }
}

}  // namespace
}  // namespace assay::test

int main(int argc, char** argv) {
  using namespace assay;
  try {
    if (argc < 4) fail(Status::invalid_argument, "expected PLUGIN ALGORITHM SPEC...");
    test::answer_requests(argv[1], argv[2], harness::load_specs({argv + 3, argv + argc}));
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "fixed_rules: " << error.what() << '\n';
    return 2;
  }
}
