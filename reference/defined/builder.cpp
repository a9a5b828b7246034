#include "reference/defined/builder.hpp"

#include <numeric>
#include <utility>

#include "assay/ops/broadcast.hpp"
#include "reference/bounds/scalar_functions.hpp"
#include "reference/data/generate.hpp"

namespace assay::reference::defined {
namespace {

/// The same elements, on as few axes as strides allow.
Window merged(const Window& window) {
  Window result{.offset = window.offset};
  for (size_t axis = 0; axis < window.shape.size(); ++axis) {
    const int64_t extent = window.shape[axis];
    if (extent == 1) continue;
    if (result.shape.empty() || result.strides.back() != extent * window.strides[axis]) {
      result.shape.push_back(1);
      result.strides.emplace_back();
    }
    result.shape.back() *= extent;
    result.strides.back() = window.strides[axis];
  }
  return result.shape.empty() ? Window{{1}, {1}, window.offset} : result;
}

/// Functions that only pick among their operands' bits, test them, or drop a fraction.
bool only_picks(std::string_view function) {
  return is_comparison(function) ||
         is_among(function, {"select", "min", "max", "relu", "neg", "abs", "sign", "is_finite",
                             "floor", "round"});
}

/// An eager kernel may spell these with two operations, and round both.
int roundings_of(std::string_view function) {
  if (only_picks(function)) return 0;
  return is_among(function, {"rsqrt", "sigmoid", "sigmoid2", "tanh2", "silu"}) ? 2 : 1;
}

bool is_exact(const Graph& graph, const Node& node) {
  const bool of_exact = std::ranges::all_of(
      node.operands, [&](int operand) { return graph.nodes[operand].is_exact; });
  switch (node.kind) {
    case Kind::constant: return node.constant_error == 0;
    case Kind::cast: return of_exact && node.roundings == 0;
    case Kind::rank: return of_exact && !(node.ties_open && node.function == "indices");
    // A float `select` may drop a NaN, which a kernel that adds its mask keeps.
    case Kind::map:
      return of_exact &&
             (!is_float(node.type) || (only_picks(node.function) && node.function != "select"));
    case Kind::sum:
    case Kind::scan: return of_exact && !is_float(node.type);
    case Kind::scatter: return of_exact && node.roundings == 0;
    case Kind::product:
    case Kind::oracle: return false;
    default: return of_exact;
  }
}

bool is_nonnegative(const Graph& graph, const Node& node) {
  const auto holds = [&](int operand) { return graph.nodes[operand].is_nonnegative; };
  if (node.kind == Kind::constant) return node.constant >= 0;
  if (is_among(node.function,
               {"exp", "exp2", "square", "abs", "relu", "sqrt", "rsqrt", "sigmoid"})) {
    return true;
  }
  if (node.function == "max") return std::ranges::any_of(node.operands, holds);
  if (node.function == "select") return holds(node.operands[1]) && holds(node.operands[2]);
  const bool keeps_signs =
      node.kind == Kind::view || node.kind == Kind::sum || node.kind == Kind::product ||
      is_among(node.function, {"add", "mul", "min", "copy", "reciprocal", "values"});
  return keeps_signs && std::ranges::all_of(node.operands, holds);
}

/// Whether it holds only 0 and 1, which every type has.
bool is_truth(const Graph& graph, const Node& node) {
  if (node.kind == Kind::view) return is_truth(graph, graph.operand(node, 0));
  return is_comparison(node.function) || (node.kind == Kind::input && node.dtype == DType::boolean);
}

/// The axes in an order that has `last` at the end.
Dims order_ending_in(const Dims& last, int rank) {
  Dims order(rank);
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(),
                        [&](int64_t axis) { return std::ranges::count(last, axis) == 0; });
  return order;
}

int64_t elements_in(const Dims& shape, int first, int end) {
  return product({shape.begin() + first, shape.begin() + end});
}

}  // namespace

bool is_comparison(std::string_view function) {
  return is_among(function, {"eq", "ne", "lt", "le", "gt", "ge"});
}

bool Window::repeats() const {
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (strides[axis] == 0 && shape[axis] > 1) return true;
  }
  return false;
}

int64_t Window::source_of(int64_t index) const {
  int64_t source = offset;
  for (size_t axis = shape.size(); axis-- > 0; index /= shape[axis]) {
    source += index % shape[axis] * strides[axis];
  }
  return source;
}

Value Value::of(int node, Dims shape) {
  Dims strides(shape.size(), 1);
  for (size_t axis = shape.size(); axis-- > 1;) strides[axis - 1] = strides[axis] * shape[axis];
  return {node, {std::move(shape), std::move(strides)}};
}

Value Value::broadcast(const Dims& to) const {
  Value wide = with_axes(0, static_cast<int>(to.size()) - rank());
  for (size_t axis = 0; axis < to.size(); ++axis) {
    if (wide.shape()[axis] == 1) wide.window.strides[axis] = 0;
  }
  wide.window.shape = to;
  return wide;
}

Value Value::transposed(const Dims& order) const {
  Value turned{node, {.offset = window.offset}};
  for (const int64_t axis : order) {
    turned.window.shape.push_back(shape()[(axis + rank()) % rank()]);
    turned.window.strides.push_back(window.strides[(axis + rank()) % rank()]);
  }
  return turned;
}

Value Value::with_axes(int axis, int count) const {
  Value longer = *this;
  longer.window.shape.insert(longer.window.shape.begin() + axis, count, 1);
  longer.window.strides.insert(longer.window.strides.begin() + axis, count, 0);
  return longer;
}

void Builder::set_types(DType working, DType narrow) {
  working_ = working;
  narrow_ = narrows_ ? narrow : working;
}

DType Builder::arithmetic_type(DType dtype) const {
  return is_float(dtype) ? working_ : dtype == DType::i64 ? DType::i64 : DType::i32;
}

/// Beside a wider first input, eager PyTorch still computes on 16-bit operands in 16 bits.
DType Builder::narrow_type_of(const Node& node) const {
  if (!narrows_ || narrow_ != working_) return narrow_;
  std::optional<DType> widest;
  for (const int operand : node.operands) {
    const Node& from = graph_.nodes[operand];
    if (from.kind == Kind::constant || !is_float(from.type)) continue;
    if (!widest || size_of(from.narrow) > size_of(*widest)) widest = from.narrow;
  }
  return widest.value_or(working_);
}

int Builder::add(Node node) {
  if (node.kind != Kind::input && node.kind != Kind::view && node.function != "copy") {
    node.narrow = narrow_type_of(node);
  }
  node.is_exact = is_exact(graph_, node);
  node.is_nonnegative = is_nonnegative(graph_, node);
  graph_.nodes.push_back(std::move(node));
  return static_cast<int>(graph_.nodes.size()) - 1;
}

int Builder::dense(const Value& value) {
  const Node& from = node_of(value);
  const int64_t size = product(value.shape());
  const Window window = merged(value.window);
  if (size == from.size && (size == 0 || window == Window{{size}, {1}})) return value.node;
  if (from.kind == Kind::constant) {
    graph_.nodes.emplace_back(Node(from)).size = size;
    return static_cast<int>(graph_.nodes.size()) - 1;
  }
  const auto same = std::ranges::find_if(graph_.nodes, [&](const Node& node) {
    return node.kind == Kind::view && node.operands.front() == value.node && node.window == window;
  });
  if (same != graph_.nodes.end()) return static_cast<int>(same - graph_.nodes.begin());
  return add({.kind = Kind::view,
              .operands = {value.node},
              .size = size,
              .type = from.type,
              .narrow = from.narrow,
              .window = window});
}

Value Builder::input(int index, const Tensor& tensor) {
  return Value::of(add({.kind = Kind::input,
                        .size = tensor.element_count(),
                        .type = arithmetic_type(tensor.dtype),
                        .narrow = is_fp8(tensor.dtype)     ? narrow_
                                  : is_float(tensor.dtype) ? tensor.dtype
                                                           : working_,
                        .index = index,
                        .dtype = tensor.dtype}),
                   tensor.shape);
}

Value Builder::constant(Real value, DType type) {
  Node node{.kind = Kind::constant, .size = 1, .type = type, .constant = value};
  if (is_float(type) && std::isfinite(value) && round_to(DType::bf16, value) != value) {
    node.constant_error = std::abs(value) * format_of(type).roundoff;
  }
  // A mask's -1e9 is infinite in f16, and serves as well.
  if (is_float(type) && std::isfinite(round_to(narrow_, value))) {
    node.constant_error += std::abs(round_to(narrow_, value) - value);
  }
  return Value::of(add(std::move(node)), {});
}

Value Builder::iota(const Dims& shape, int axis) {
  const int node = add({.kind = Kind::iota, .size = shape[axis], .type = DType::i32});
  const int behind = static_cast<int>(shape.size()) - 1 - axis;
  return Value::of(node, {shape[axis]}).with_axes(1, behind).broadcast(shape);
}

/// A constant such as 1 / sqrt(96) is off by what each of its parts is, and by no margin more.
Value Builder::folded(const std::string& function, const std::vector<Value>& operands) {
  const auto interval = [&](const Value& operand) {
    const Node& node = node_of(operand);
    return Bounded<Real>{node.constant, node.constant - node.constant_error,
                         node.constant + node.constant_error};
  };
  const Bounded<Real> result =
      (*find_scalar_function(function))(Arithmetic<Real>(precision_of(working_)),
                                        interval(operands.front()), interval(operands.back()));
  Value value = constant(result.value, working_);
  Node& node = graph_.nodes.back();
  const Real carried = std::max(result.high - result.value, result.value - result.low);
  if (std::isfinite(carried)) node.constant_error += carried;
  node.is_exact = node.constant_error == 0;
  return value;
}

/// A kernel may multiply by the reciprocal, whose rounding a whole line then shares.
Value Builder::quotient(const Value& a, const Value& b) {
  const Value inverse = map("reciprocal", {b}, working_);
  graph_.nodes[inverse.node].is_named = false;
  Value result = map("mul", {a, inverse}, working_);
  const Node& total = node_of(b);
  if (total.kind == Kind::sum && total.is_nonnegative && total.constant == 1 && b.rank() > 0 &&
      b.shape().back() == 1 && total.operands.front() == node_of(result).operands.front()) {
    graph_.nodes[result.node].sums_to_one = total.length;
  }
  return result;
}

Value Builder::map(const std::string& function, std::vector<Value> operands, DType type) {
  if (function == "div" && is_float(type)) return quotient(operands[0], operands[1]);
  if (function == "mul" && operands[0].node == operands[1].node &&
      operands[0].window == operands[1].window) {
    return map("square", {operands[0]}, type);
  }
  Dims shape;
  for (const Value& operand : operands) shape = broadcast_shapes(shape, operand.shape()).value();
  const auto is_constant = [&](const Value& x) { return node_of(x).kind == Kind::constant; };
  if (is_float(type) && function != "select" && std::ranges::all_of(operands, is_constant)) {
    return folded(function, operands).broadcast(shape);
  }
  // Along an axis on which every operand repeats, the result is worked out once.
  Dims distinct = shape;
  for (Value& operand : operands) operand = operand.broadcast(shape);
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    const auto repeats = [&](const Value& x) { return x.window.strides[axis] == 0; };
    if (shape[axis] > 0 && std::ranges::all_of(operands, repeats)) distinct[axis] = 1;
  }
  Node node{.function = function,
            .size = product(distinct),
            .type = type,
            .roundings = is_float(type) ? roundings_of(function) : 0};
  for (Value& operand : operands) {
    operand.window.shape = distinct;
    node.operands.push_back(dense(operand));
  }
  return Value::of(add(std::move(node)), distinct).broadcast(shape);
}

Value Builder::cast(const Value& x, DType dtype) {
  const DType from = node_of(x).type;
  if (dtype == DType::boolean) return map("ne", {x, constant(0, from)}, DType::i32);
  const bool converts = !is_float(from) && is_float(dtype) && !is_truth(graph_, node_of(x));
  const int node = add({.kind = Kind::cast,
                        .operands = {x.node},
                        .size = node_of(x).size,
                        .type = arithmetic_type(dtype),
                        .roundings = converts ? 1 : 0,
                        .dtype = dtype});
  return {node, x.window};
}

Value Builder::held_in(const Value& x, DType dtype) {
  const Node& from = node_of(x);
  if (!is_float(from.type) || from.kind == Kind::constant || from.narrow == dtype ||
      size_of(from.narrow) < size_of(dtype)) {
    return x;
  }
  const int node = add({.function = "copy",
                        .operands = {x.node},
                        .size = from.size,
                        .type = from.type,
                        .narrow = dtype,
                        .roundings = 1,
                        .sums_to_one = from.sums_to_one});
  return {node, x.window};
}

Value Builder::stored(const Value& x, DType dtype) {
  const DType from = node_of(x).type;
  if (is_float(dtype)) return is_float(from) ? x : cast(x, working_);
  if (dtype == from) return x;
  Value result = cast(x, dtype);
  if (!is_float(from) && dtype != DType::boolean) graph_.nodes[result.node].function = "wrap";
  return result;
}

Value Builder::along(Node node, const Value& x, const Dims& axes, int64_t count) {
  const Dims order = order_ending_in(axes, x.rank());
  const Value turned = x.transposed(order);
  const int kept = x.rank() - static_cast<int>(axes.size());
  node.operands = {dense(turned)};
  node.lines = elements_in(turned.shape(), 0, kept);
  node.length = elements_in(turned.shape(), kept, x.rank());
  node.size = node.lines * count;
  Dims shape = turned.shape();
  std::fill(shape.begin() + kept, shape.end(), 1);
  if (!axes.empty()) shape.back() = count;
  Dims back(order.size());
  for (int axis = 0; axis < x.rank(); ++axis) back[order[axis]] = axis;
  return Value::of(add(std::move(node)), shape).transposed(back);
}

Value Builder::sum(const Value& x, const Dims& axes, bool is_mean) {
  const DType type = arithmetic_type(node_of(x).type);
  Value total = along({.kind = Kind::sum, .type = type, .constant = 1}, x, axes, 1);
  Node& node = graph_.nodes[total.node];
  if (is_float(type)) node.roundings = is_mean ? 2 : 1;
  if (is_mean) node.constant = 1 / static_cast<Real>(node.length);
  return total;
}

Value Builder::extreme(const std::string& function, const Value& x, const Dims& axes) {
  const bool gives_index = function.starts_with("arg");
  return along({.kind = Kind::rank,
                .function = gives_index ? "indices" : "values",
                .type = gives_index ? DType::i64 : node_of(x).type,
                .descends = function.ends_with("max")},
               x, axes, 1);
}

Value Builder::matmul(const Value& a, const Value& b) {
  const Dims b_batch(b.shape().begin(), b.shape().end() - 2);
  Dims shape = broadcast_shapes({a.shape().begin(), a.shape().end() - 2}, b_batch).value();
  const Matrices matrices{a.shape()[a.rank() - 2], b.shape().back(), {b_batch, shape}};
  shape.insert(shape.end(), {matrices.m, a.shape().back()});
  Node node{.kind = Kind::product,
            .operands = {dense(a.broadcast(shape)), dense(b)},
            .type = working_,
            .roundings = 1,
            .lines = elements_in(shape, 0, static_cast<int>(shape.size()) - 1),
            .length = shape.back(),
            .matrices = matrices};
  shape.back() = matrices.n;
  node.size = product(shape);
  return Value::of(add(std::move(node)), shape);
}

Value Builder::gather(const Value& x, const Value& index, int axis, int index_rank) {
  return Value::of(add({.kind = Kind::gather,
                        .operands = {dense(x), dense(index)},
                        .size = product(index.shape()),
                        .type = node_of(x).type,
                        .lines = elements_in(x.shape(), 0, axis),
                        .length = x.shape()[axis],
                        .inner = elements_in(index.shape(), axis + index_rank, index.rank())}),
                   index.shape());
}

Value Builder::scatter(const std::string& function, const Value& x, const Value& index,
                       const Value& terms, int axis) {
  Window slots{index.shape(), Value::of(x.node, x.shape()).window.strides};
  const int64_t step = std::exchange(slots.strides[axis], 0);
  const DType type = node_of(x).type;
  return Value::of(add({.kind = Kind::scatter,
                        .function = function,
                        .operands = {dense(x), dense(index), dense(terms)},
                        .size = product(x.shape()),
                        .type = type,
                        .roundings = is_float(type) && function == "add" ? 1 : 0,
                        .window = slots,
                        .lines = 1,
                        .length = x.shape()[axis],
                        .inner = step}),
                   x.shape());
}

Value Builder::concat(const std::vector<Value>& parts, int axis) {
  Dims shape = parts.front().shape();
  Node node{.kind = Kind::concat,
            .type = node_of(parts.front()).type,
            .lines = elements_in(shape, 0, axis)};
  shape[axis] = 0;
  for (const Value& part : parts) {
    node.operands.push_back(dense(part));
    shape[axis] += part.shape()[axis];
  }
  node.size = product(shape);
  return Value::of(add(std::move(node)), shape);
}

}  // namespace assay::reference::defined
