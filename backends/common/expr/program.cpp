#include "backends/common/expr/program.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "assay/ops/expr.hpp"
#include "backends/common/dialect/kernel_args.hpp"

namespace assay::backend::fused {
namespace {

using expr::Node;

/// The text that stands for a number in a statement, and the step that it reads, if any.
struct Term {
  std::string text;
  int step = -1;
};

template <class Item>
int place_among(std::vector<Item>& items, const Item& item) {
  const auto found = std::ranges::find(items, item);
  if (found != items.end()) return static_cast<int>(found - items.begin());
  items.push_back(item);
  return static_cast<int>(items.size()) - 1;
}

/// `tensor` with `count` more axes of one element, in front of `axis`.
Tensor with_gap(Tensor tensor, int axis, int count) {
  tensor.shape.insert(tensor.shape.begin() + axis, count, 1);
  tensor.strides.insert(tensor.strides.begin() + axis, count, 0);
  return tensor;
}

int64_t least_normal_exponent(DType dtype) {
  return 2 - (1 << (facts_of(dtype).exponent_bits - 1));
}

class Lowering {
 public:
  explicit Lowering(const Problem& problem)
      : problem_(problem), graph_(expr::graph_of(problem)), terms_(graph_.nodes.size()) {}

  Program run() && {
    const std::vector<size_t> outputs = written_outputs();
    const std::vector<bool> needed = needed_nodes(outputs);
    divide_axes(needed);
    for (size_t at = 0; at < needed.size(); ++at) {
      if (needed[at]) terms_[at] = lower(graph_.nodes[at]);
    }
    for (const size_t output : outputs) store(output);
    if (checks_indices_) program_.buffers.push_back({"fault", "Fault", fault_place()});
    return std::move(program_);
  }

 private:
  std::vector<size_t> written_outputs() const {
    std::vector<size_t> outputs(problem_.outputs.size());
    std::iota(outputs.begin(), outputs.end(), 0);
    std::erase_if(outputs, [&](size_t at) { return problem_.outputs[at].element_count() == 0; });
    std::ranges::stable_sort(outputs, {}, [&](size_t at) { return graph_.outputs[at].node; });
    return outputs;
  }

  bool reduces_nothing(const Node& node) const {
    return node.kind == expr::Kind::reduce && product(graph_.nodes[node.operands[0]].shape) == 0;
  }

  /// None of them is empty, since a reduction of nothing becomes a constant.
  std::vector<bool> needed_nodes(const std::vector<size_t>& outputs) const {
    std::vector<bool> needed(graph_.nodes.size());
    for (const size_t output : outputs) needed[graph_.outputs[output].node] = true;
    for (size_t at = needed.size(); at-- > 0;) {
      if (!needed[at] || reduces_nothing(graph_.nodes[at])) continue;
      for (const int operand : graph_.nodes[at].operands) needed[operand] = true;
    }
    return needed;
  }

  void divide_axes(const std::vector<bool>& needed) {
    program_.real = graph_.float_type;
    for (size_t at = 0; at < needed.size(); ++at) {
      const Node& node = graph_.nodes[at];
      program_.reduces |= needed[at] && node.kind == expr::Kind::reduce && !reduces_nothing(node);
    }
    for (int axis = 0; axis < std::ssize(graph_.shape); ++axis) {
      program_.shape.push_back(std::max<int64_t>(graph_.shape[axis], 1));
      const bool swept = !program_.reduces || std::ranges::count(graph_.reduced_axes, axis) > 0;
      (swept ? program_.swept_axes : program_.kept_axes).push_back(axis);
    }
    program_.largest_index = product(program_.shape);
  }

  bool is_swept(const Dims& shape) const {
    return std::ranges::any_of(program_.swept_axes, [&](int axis) { return shape[axis] > 1; });
  }

  /// An equal step that is already there serves again.
  Term add(Step step, const std::vector<Term>& operands = {}) {
    for (const Term& operand : operands) {
      if (operand.step >= 0) step.operands.push_back(operand.step);
    }
    const int number = place_among(program_.steps, step);
    return {concat("AT(", value_name(number), ")"), number};
  }

  std::string type_name(DType type) const {
    return type == program_.real ? "real" : kernel_type(type);
  }

  Term let(DType type, std::string expression, const std::vector<Term>& operands) {
    return add({Step::Kind::let, type_name(type), size_of(type), std::move(expression)}, operands);
  }

  Term integer(std::string_view type, int64_t value) {
    program_.integers.push_back(value);
    return {concat("INTEGER(", type, ", ", program_.integers.size() - 1, ")")};
  }

  Term number(double value) {
    program_.reals.push_back(value);
    return {concat("NUMBER(", program_.reals.size() - 1, ")")};
  }

  std::string operand(size_t index) {
    const size_t number = place_among(operands_, index);
    if (number == program_.buffers.size()) {
      program_.buffers.push_back({operand_name(number),
                                  kernel_type(problem_.operand(index).dtype),
                                  {.space = Place::Space::operand, .operand = index}});
      const Tensor& tensor = problem_.operand(index);
      program_.largest_index =
          std::max({program_.largest_index, tensor.span(), tensor.element_count()});
    }
    return operand_name(number);
  }

  /// The view that numbers the elements of `shape` in row-major order.
  int counter(Dims shape) {
    Tensor tensor{.dtype = DType::i32, .shape = std::move(shape), .alignment = 16};
    lay_out(tensor, Layout::nchw);
    return place_among(program_.views, View{tensor});
  }

  int counter_over(const std::vector<int>& axes) {
    Dims shape(program_.shape.size(), 1);
    for (const int axis : axes) shape[axis] = program_.shape[axis];
    return counter(shape);
  }

  Term count(int view) {
    return add({.kind = Step::Kind::count, .type = "index_t", .bytes = 4, .view = view});
  }

  /// The value is kept as it is stored: a conversion beside the load would wait for it.
  Term read(Step::Kind kind, DType type, const View& view, std::string arguments,
            const std::vector<Term>& operands = {}) {
    const std::string stored = kernel_type(view.tensor.dtype);
    const Term raw = add({.kind = kind,
                          .type = stored,
                          .bytes = size_of(view.tensor.dtype),
                          .arguments = std::move(arguments),
                          .view = place_among(program_.views, view)},
                         operands);
    return {concat("(", type_name(type), ")WIDEN(", stored, ", ", raw.text, ")"), raw.step};
  }

  Term load(DType type, int input, Tensor tensor) {
    return read(Step::Kind::load, type, {std::move(tensor), View::Use::read}, operand(input));
  }

  Term checked_position(const Node& node, Tensor index) {
    checks_indices_ = true;
    const Term stated = load(DType::i64, node.index, std::move(index));
    const Term extent = integer("index_t", node.extent);
    return add({Step::Kind::let, "index_t", 4,
                concat("CHECKED_INDEX(", stated.text, ", ", extent.text, ")")},
               {stated});
  }

  Term take(const Node& node) {
    Tensor source = problem_.inputs[node.input];
    const Tensor& index = problem_.inputs[node.index];
    const int64_t pitch = source.strides[node.axis];
    const Term position =
        checked_position(node, with_gap(index, index.rank(), source.rank() - 1 - node.axis));
    source.shape.erase(source.shape.begin() + node.axis);
    source.strides.erase(source.strides.begin() + node.axis);
    const std::string name = operand(node.input);
    return read(Step::Kind::take, node.type,
                {.tensor = with_gap(source, node.axis, index.rank()),
                 .use = View::Use::read,
                 .pitch = pitch},
                concat(name, ", ", position.text, ", ", integer("index_t", pitch).text),
                {position});
  }

  Term onehot(const Node& node) {
    const Tensor& index = problem_.inputs[node.index];
    const Term position = checked_position(node, with_gap(index, node.axis, 1));
    const int axis = static_cast<int>(graph_.shape.size()) - (index.rank() + 1) + node.axis;
    // With a depth of 1 the new axis may be broadcast.
    const Term coordinate = node.extent == 1 ? Term{"0"} : count(counter_over({axis}));
    return let(node.type, concat(position.text, " == ", coordinate.text), {position, coordinate});
  }

  Term uniform(const Dims& shape, uint32_t site) {
    if (seed_.text.empty()) {
      seed_ = graph_.seed_input < 0
                  ? integer("i64", graph_.seed)
                  : load(DType::i64, graph_.seed_input, problem_.inputs[graph_.seed_input]);
    }
    return add({.kind = Step::Kind::draw,
                .type = "real",
                .bytes = size_of(program_.real),
                .arguments = concat(seed_.text, ", ", site, "u"),
                .view = counter(shape)},
               {seed_});
  }

  Term divide_by_shared(const Term& dividend, const Term& divisor) {
    const Term scale = let(DType::f32, concat("divisor_scale(", divisor.text, ")"), {divisor});
    const Term reciprocal =
        let(DType::f32, concat("1 / (", divisor.text, " * ", scale.text, ")"), {divisor, scale});
    return call(DType::f32, "quotient(", {dividend, divisor, scale, reciprocal});
  }

  Term call(DType type, const std::string& opening, const std::vector<Term>& operands) {
    std::vector<std::string> texts(operands.size());
    std::ranges::transform(operands, texts.begin(), &Term::text);
    return let(type, concat(opening, join(texts), ")"), operands);
  }

  Term map(const Node& node) {
    std::vector<Term> operands(node.operands.size());
    std::ranges::transform(node.operands, operands.begin(), [&](int at) { return terms_[at]; });
    const Node& last = graph_.nodes[node.operands.back()];
    if (node.function == "div" && last.type == DType::f32 && is_swept(node.shape) &&
        !is_swept(last.shape)) {
      return divide_by_shared(operands[0], operands[1]);
    }
    return call(node.type,
                is_float(last.type)
                    ? concat("real_", node.function, "(")
                    : concat("integer_", node.function, "(", type_name(last.type), ", "),
                operands);
  }

  Term reduce(const Node& node) {
    if (reduces_nothing(node)) {
      if (!is_float(node.type)) return integer(type_name(node.type), 0);
      return number(node.function == "reduce_mean" ? std::numeric_limits<double>::quiet_NaN() : 0);
    }
    const Term term = terms_[node.operands[0]];
    const DType type = graph_.nodes[node.operands[0]].type;
    const bool searches = node.function.starts_with("arg");
    const Term position = searches ? count(counter_over(program_.swept_axes)) : Term{"0"};
    return add({.kind = Step::Kind::reduce,
                .type = type_name(node.type),
                .bytes = searches ? 16 : size_of(node.type),
                .arguments = concat(term.text, ", ", position.text),
                .reduction = concat(node.function, ", ", type_name(searches ? type : node.type))},
               {term, position});
  }

  Term lower(const Node& node) {
    switch (node.kind) {
      case expr::Kind::input: return load(node.type, node.input, problem_.inputs[node.input]);
      case expr::Kind::constant: {
        const expr::Constant& value = graph_.constants[node.constant];
        return is_float(node.type) ? number(std::get<double>(value))
                                   : integer(type_name(node.type), std::get<int64_t>(value));
      }
      case expr::Kind::take: return take(node);
      case expr::Kind::onehot: return onehot(node);
      case expr::Kind::iota: {
        // With an extent of 1 the axis may be broadcast.
        const Term coordinate =
            node.shape[node.axis] == 1 ? Term{"0"} : count(counter_over({node.axis}));
        return let(node.type, concat("(i32)", coordinate.text), {coordinate});
      }
      case expr::Kind::rand: return uniform(graph_.shape, node.site);
      case expr::Kind::cast: {
        const std::string dtype = kernel_type(node.dtype);
        const Term& value = terms_[node.operands[0]];
        return let(node.type, concat("WIDEN(", dtype, ", NARROW(", dtype, ", ", value.text, "))"),
                   {value});
      }
      case expr::Kind::map: return map(node);
      case expr::Kind::reduce: return reduce(node);
    }
    fail(Status::internal_error, "an expression has a node of an unknown kind");
  }

  Term rounded(const expr::Output& output, const Tensor& tensor) {
    const Term& value = terms_[output.node];
    if (!output.round_bits) return value;
    const Term chance = uniform(tensor.shape, output.site);
    if (!is_float(tensor.dtype)) return call(program_.real, "round_to_whole(", {value, chance});
    const Term step = call(DType::i32, "rounding_step(",
                           {value, integer("int", *output.round_bits),
                            integer("int", least_normal_exponent(tensor.dtype))});
    const DType type = tensor.dtype == DType::f64 ? DType::f64 : program_.real;
    return call(type, concat("ROUND_TO_STEP(", type_name(type), ", "), {value, chance, step});
  }

  /// Picks one of the items that have an element of `tensor`. For what a whole row shares, the
  /// skeleton already picks one of the row's.
  std::string ownership(const Tensor& tensor) {
    Dims shape = tensor.shape;
    shape.insert(shape.begin(), program_.shape.size() - shape.size(), 1);
    std::vector<int> lacking = program_.kept_axes;
    if (is_swept(shape)) {
      lacking.insert(lacking.end(), program_.swept_axes.begin(), program_.swept_axes.end());
    }
    std::erase_if(lacking, [&](int axis) { return shape[axis] == program_.shape[axis]; });
    return lacking.empty() ? "true" : concat("IS_FIRST(", counter_over(lacking), ")");
  }

  void store(size_t number) {
    const Tensor& tensor = problem_.outputs[number];
    const expr::Output& output = graph_.outputs[number];
    const Term value = rounded(output, tensor);
    const std::string dtype = kernel_type(tensor.dtype);
    const bool wraps = is_integer(tensor.dtype) && is_integer(graph_.nodes[output.node].type);
    const std::string name = operand(problem_.inputs.size() + number);
    const std::string owns = ownership(tensor);
    add({.kind = Step::Kind::store,
         .type = dtype,
         .bytes = size_of(tensor.dtype),
         .arguments = concat(name, ", ", owns, ", ",
                             wraps ? concat("(", dtype, ")", value.text)
                                   : concat("NARROW(", dtype, ", ", value.text, ")")),
         .view = place_among(program_.views, View{tensor, View::Use::write})},
        {value});
  }

  const Problem& problem_;
  const expr::Graph graph_;
  std::vector<Term> terms_;  ///< Of each node.
  Term seed_;
  std::vector<size_t> operands_;  ///< The problem's number of each buffer.
  bool checks_indices_ = false;
  Program program_;
};

}  // namespace

Program program_of(const Problem& problem) { return Lowering(problem).run(); }

}  // namespace assay::backend::fused
