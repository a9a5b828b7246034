// The nodes that do no arithmetic of their own: loads, views, lookups, and other ops' references.
#include <numeric>

#include "assay/fault.hpp"
#include "reference/defined/rounding.hpp"
#include "reference/expr/philox.hpp"

namespace assay::reference::defined {
namespace {

/// `count` elements, which lie `stride` apart in `from`.
template <class Float>
void copy_run(const Planes<Float>& from, int64_t stride, const Planes<Float>& to, int64_t count) {
  const auto copy = [=](const Float* source, Float* target) {
    if (source == nullptr || stride == 0)
      return void(std::fill_n(target, count, source == nullptr ? 0 : *source));
    if (stride == 1) return void(std::copy_n(source, count, target));
    for (int64_t at = 0; at < count; ++at) target[at] = source[at * stride];
  };
  copy(from.value, to.value);
  if (to.is_exact()) return;
  copy(from.variance, to.variance);
  copy(from.shared, to.shared);
}

template <class Float>
void load(const Array& array, const Planes<Float>& to, int64_t count) {
  if constexpr (std::is_same_v<Float, double>) return array.read(to.first, count, to.value);
  for (int64_t at = 0; at < count; ++at) to.value[at] = array.value(to.first + at);
}

template <class Float>
Array array_of(const Task<Float>& task, size_t operand, DType dtype) {
  Array array(dtype, task.graph.operand(task.node, operand).size);
  array.set_each_value([&](int64_t at) { return task.operands[operand].value[at]; });
  return array;
}

template <class Float>
void fill_constant(const Task<Float>& task) {
  // As 0.6 of its worst, the error passes even though it is the same everywhere.
  Float value = task.node.constant, variance = 0;
  Float shared = std::copysign(std::pow(0.6L * task.node.constant_error, 2), value);
  copy_run<Float>({&value, &variance, &shared}, 0, task.result, task.count);
}

template <class Float>
void view(const Task<Float>& task) {
  const Window& window = task.node.window;
  const int64_t width = window.shape.back();
  const int64_t end = task.result.first + task.count;
  const bool shares = window.repeats() && !task.result.is_exact();
  for (int64_t index = task.result.first, count = 0; index < end; index += count) {
    count = std::min(end - index, width - index % width);
    const Planes<Float> to = task.result.from(index);
    const int64_t distinct = window.strides.back() == 0 ? 1 : count;
    copy_run(task.operands[0].from(window.source_of(index)), window.strides.back(), to, distinct);
    // What was one element's own error is now shared by all its copies.
    for (int64_t at = 0; shares && at < distinct; ++at) {
      if (is_open(to.variance[at])) continue;
      to.shared[at] = join_shared(to.shared[at], std::copysign(to.variance[at], to.value[at]));
      to.variance[at] = 0;
    }
    if (distinct < count) copy_run(to, 0, to.from(index + 1), count - 1);
  }
}

template <class Float>
void look_up(const Task<Float>& task) {
  const Node& node = task.node;
  const Planes<Float> indices = task.operands[1].from(task.result.first);
  const Divisor width(node.size / node.lines), inner(node.inner);
  for (int64_t at = 0; at < task.count; ++at) {
    const int64_t index = task.result.first + at;
    const bool is_undecided =
        !indices.is_exact() && (indices.variance[at] > 0 || indices.shared[at] != 0);
    const int64_t position = checked_index(static_cast<int64_t>(indices.value[at]), node.length);
    const int64_t source = (index / width * node.length + position) * node.inner + index % inner;
    copy_run(task.operands[0].from(source), 1, task.result.from(index), 1);
    if (is_undecided) task.result.variance[at] = infinity;
  }
}

template <class Float>
void concatenate(const Task<Float>& task) {
  const Node& node = task.node;
  const int64_t width = node.size / node.lines;
  for (int64_t index = task.result.first; index < task.result.first + task.count;) {
    const int64_t line = index / width;
    for (size_t part = 0; part < node.operands.size(); ++part) {
      const int64_t count = task.graph.operand(node, part).size / node.lines;
      if (count == 0) continue;
      copy_run(task.operands[part].from(line * count), 1, task.result.from(index), count);
      index += count;
    }
  }
}

template <class Float>
void rearrange(const Task<Float>& task) {
  const Node& node = task.node;
  Inputs indices;
  for (size_t operand = node.operands.size() - node.index_operands; operand < node.operands.size();
       ++operand) {
    indices.push_back(array_of(task, operand, DType::i64));
  }
  const Array sources = node.sources(indices);
  parallel_each(task.count, [&](int64_t index) {
    int64_t source = sources.integer(index);
    size_t operand = 0;
    while (source >= task.graph.operand(node, operand).size)
      source -= task.graph.operand(node, operand++).size;
    copy_run(task.operands[operand].from(source), 1, task.result.from(index), 1);
  });
}

/// The op's own bound is a worst case, and counts as two typical errors that may be shared.
template <class Float>
void ask_oracle(const Task<Float>& task) {
  const Problem& step = *task.node.step;
  Inputs inputs;
  for (const Tensor& input : step.inputs)
    inputs.push_back(array_of(task, inputs.size(), input.dtype));
  const std::vector<Expected> all = oracle_for(step.op).expect(step, inputs, task.kind);
  const Expected& expected = all[task.node.index];
  const Rounding<Float> rounding(task.node, task.contract);
  parallel_each(task.count, [&](int64_t index) {
    Unrounded<Float> result{static_cast<Float>(expected.ideal.value(index))};
    if (expected.estimate) {
      const auto [value, bound, also_accepts, largest_term] =
          expected.estimate(index, task.contract);
      const bool is_real = is_float(task.node.type);
      if (is_real) result.value = expected.store.before_conversion(index, value);
      const Real error =
          is_real ? bound
                  : expected.store(index, value + bound) - expected.store(index, value - bound);
      result.shared = std::copysign(error * error / 4, result.value);
      result.is_open = also_accepts != AlsoAccepts::none;
    }
    rounding.store(result, task.result, index);
  });
}

}  // namespace

template <class Float>
void compute_move(const Task<Float>& task) {
  const Node& node = task.node;
  const Planes<Float>& to = task.result;
  switch (node.kind) {
    case Kind::input: return load(task.inputs[node.index], to, task.count);
    case Kind::constant: return fill_constant(task);
    case Kind::iota: return std::iota(to.value, to.value + task.count, to.first);
    case Kind::view: return view(task);
    case Kind::gather: return look_up(task);
    case Kind::concat: return concatenate(task);
    case Kind::rearrange: return rearrange(task);
    case Kind::oracle: return ask_oracle(task);
    default: break;
  }
  const int64_t seed = node.operands.empty()
                           ? static_cast<int64_t>(node.constant)
                           : task.inputs[task.graph.operand(node, 0).index].integer(0);
  for (int64_t at = 0; at < task.count; ++at)
    to.value[at] = uniform_draw(seed, to.first + at, node.index);
}

template void compute_move(const Task<double>&);
template void compute_move(const Task<Real>&);

}  // namespace assay::reference::defined
