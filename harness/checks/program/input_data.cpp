#include "harness/checks/program/input_data.hpp"

#include <algorithm>
#include <functional>

#include "harness/verdict/inputs.hpp"
#include "reference/data/generate.hpp"

namespace assay::harness {
namespace {

using reference::Array;

/// What one step would be given for an operand, were it a case of its own.
struct ReaderDraw {
  const Problem* problem;
  const host::View* view;
  Array values;
  double least = 0;  ///< The lowest value, or 0.
  double reach = 0;  ///< The least extent that the values, as indices, are valid for.
};

ReaderDraw draw_for_reader(const Case& step, size_t operand, const host::View& view,
                           const reference::Random& random) {
  const std::vector<reference::DataSet> sets = step.oracle().data_sets(step.problem);
  const auto real = std::ranges::find(sets, reference::real_data, &reference::DataSet::name);
  if (real == sets.end()) fail(Status::internal_error, step.problem.op, " has no real data");
  ReaderDraw draw{&step.problem, &view, real->make(step.problem.inputs[operand], random)};
  for (int64_t index = 0; index < draw.values.size(); ++index) {
    const double value = draw.values.real(index);
    draw.least = std::min(draw.least, value);
    draw.reach = std::max({draw.reach, value + 1, -value});
  }
  return draw;
}

std::vector<ReaderDraw> draws_of_readers(const Case& program, const std::string& name,
                                         const reference::Random& random) {
  std::vector<ReaderDraw> draws;
  for (size_t step = 0; step < program.operations().size(); ++step) {
    const std::vector<host::View>& views = program.program().steps[step].views;
    for (size_t input = 0; input < program.operations()[step].problem.inputs.size(); ++input) {
      if (views[input].tensor.name != name || views[input].tensor.element_count() == 0) continue;
      draws.push_back(draw_for_reader(program.operations()[step], input, views[input], random));
    }
  }
  return draws;
}

/// An op's own data may span its whole type, which no later step could take.
Array draw_reals(const Tensor& tensor, bool positive, const reference::Random& random) {
  const reference::Headroom reach = reference::headroom_of(tensor);
  return reference::generate(tensor, [&](int64_t index) {
    if (tensor.quantization) return reach.fit(reach.usable() * random.real(index));
    return positive ? std::abs(random.real(index)) : random.real(index);
  });
}

void generate_input(const Case& program, const host::View& whole, const reference::Random& random,
                    TensorMemory& memory) {
  const Tensor& tensor = whole.tensor;
  std::vector<ReaderDraw> draws = draws_of_readers(program, tensor.name, random);
  if (holds_reals(tensor)) {
    const bool positive = std::ranges::count(draws, 0.0, &ReaderDraw::least) > 0;
    memory.write(whole, draw_reals(tensor, positive, random));
    // Only the op knows what floats fit the range of its quantized output.
    std::erase_if(draws, [&](const ReaderDraw& draw) {
      return tensor.quantization || !draw.problem->outputs.front().quantization;
    });
  } else {
    memory.write(whole, Array(tensor.dtype, tensor.element_count()));
  }
  // The draw of the least reach goes last: what it holds is valid for every other reader too.
  std::ranges::stable_sort(draws, std::greater(), &ReaderDraw::reach);
  for (const ReaderDraw& draw : draws) memory.write(*draw.view, draw.values);
}

}  // namespace

bool holds_reals(const Tensor& tensor) {
  return is_float(tensor.dtype) || (tensor.quantization && is_byte_integer(tensor.dtype));
}

reference::Inputs starting_values(const Case& program, const TensorMemory& memory) {
  reference::Inputs inputs;
  for (const Tensor& input : program.problem.inputs) {
    inputs.push_back(memory.read(program.program().find(input.name)->whole));
  }
  return inputs;
}

bool is_generated(const Case& program, const host::View& view) {
  const size_t operand = program.problem.index_of(view.tensor.name);
  const OperandData& data = program.data[operand];
  return operand < program.problem.inputs.size() && !data.values && !data.range;
}

TensorMemory draw_program_inputs(const Case& program, const reference::Random& random) {
  TensorMemory memory(program.program());
  for (size_t input = 0; input < program.problem.inputs.size(); ++input) {
    const Tensor& tensor = program.problem.inputs[input];
    const OperandData& data = program.data[input];
    const host::View whole{tensor, data.offset};
    if (data.values) {
      memory.write(whole, *data.values);
    } else if (data.range) {
      memory.write(whole, draw_from_range(tensor, *data.range, random.fork(tensor.name)));
    } else {
      generate_input(program, whole, random.fork(tensor.name), memory);
    }
  }
  return memory;
}

Case step_with_limits(const Case& program, size_t index) {
  Case step = program.operations()[index];
  const std::vector<host::Program::Step>& steps = program.program().steps;
  for (size_t input = 0; input < step.problem.inputs.size(); ++input) {
    const host::View& view = steps[index].views[input];
    const auto writes_it = [&](const host::Program::Step& earlier) {
      return std::ranges::any_of(outputs_of(earlier), [&](const host::View& output) {
        return output.tensor.name == view.tensor.name;
      });
    };
    if (std::any_of(steps.begin(), steps.begin() + index, writes_it)) continue;
    const OperandData& stated = program.data[program.problem.index_of(view.tensor.name)];
    step.data[input].range = stated.range;
    if (!is_fixed(step.problem, view.tensor, stated)) continue;
    TensorMemory memory(program.program());
    memory.write(program.program().find(view.tensor.name)->whole, stated.values.value());
    step.data[input].values = memory.read(view);
    step.data[input].fixed = true;
  }
  return step;
}

}  // namespace assay::harness
