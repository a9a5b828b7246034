#include "assay/op.hpp"
#include "assay/ops/reduction.hpp"
#include "reference/bounds/scalar_functions.hpp"
#include "reference/data/generate.hpp"
#include "reference/defined/analysis.hpp"
#include "reference/defined/lowering.hpp"
#include "reference/products/bilinear.hpp"

namespace assay::reference::defined {
namespace {

Array counting_from(int64_t first, int64_t count) {
  Array numbers(DType::i64, count);
  numbers.set_each_bits([=](int64_t index) { return first + index; });
  return numbers;
}

/// For each element of a view, its logical index in the whole tensor.
Array places_in(host::View whole, host::View view) {
  whole.tensor.dtype = view.tensor.dtype = DType::i64;
  Array memory(DType::i64, whole.offset + whole.tensor.span());
  scatter(whole.tensor, counting_from(0, whole.tensor.element_count()),
          memory.data() + whole.begin_byte());
  Array places(DType::i64, view.tensor.element_count());
  gather(view.tensor, memory.data() + view.begin_byte(), places);
  return places;
}

const host::View& whole_named(const host::Program& program, const std::string& name) {
  for (const host::Program::Variable& variable : program.variables) {
    if (variable.whole.tensor.name == name) return variable.whole;
  }
  refuse(name, "the reference's steps have no tensor '", name, "'");
}

bool is_whole_of(const host::View& view, const host::View& whole) {
  return whole.offset == view.offset && same_view(whole.tensor, view.tensor);
}

bool only_rearranges(const Problem& step) {
  return is_among(step.op, {"extract", "insert"}) ||
         (step.op == "scatter_slices" && !step.attribute<bool>("accumulate"));
}

/// The op's own reference moves the elements' numbers in their place.
Sources sources_of(Problem step) {
  for (auto* tensors : {&step.inputs, &step.outputs}) {
    for (Tensor& tensor : *tensors) {
      tensor.dtype = DType::i64;
      tensor.quantization.reset();
    }
  }
  return [step](const Inputs& indices) {
    Inputs numbers;
    int64_t counted = 0;
    for (const Tensor& input : step.inputs) {
      const bool is_index = input.name == "index";
      numbers.push_back(is_index ? indices.front() : counting_from(counted, input.element_count()));
      if (!is_index) counted += input.element_count();
    }
    return std::move(evaluate(step, numbers).front());
  };
}

Dims axes_of(const Problem& step) {
  const std::vector<int> axes = reduced_axes(step);
  return {axes.begin(), axes.end()};
}

class StepLowering {
 public:
  StepLowering(const Problem& problem, const host::Program& program, bool narrows)
      : problem_(problem), program_(program), narrows_(narrows), builder_(narrows) {}

  Graph run() && {
    builder_.set_types(ordinary_accumulator(problem_), case_type(problem_));
    for (size_t index = 0; index < problem_.inputs.size(); ++index) {
      const Tensor& input = problem_.inputs[index];
      tensors_[input.name] = builder_.input(static_cast<int>(index), input);
    }
    for (const host::Program::Step& step : program_.steps) {
      ++steps_;
      add_step(step);
    }
    std::vector<Value> outputs;
    for (const Tensor& output : problem_.outputs) outputs.push_back(tensors_.at(output.name));
    return finish_graph(builder_, problem_, outputs);
  }

 private:
  void add_step(const host::Program::Step& step) {
    const Problem& problem = step.problem;
    builder_.set_types(ordinary_accumulator(problem), case_type(problem));
    inputs_.clear();
    for (size_t input = 0; input < problem.inputs.size(); ++input) {
      inputs_.push_back(read(step.views[input]));
    }
    size_t operand = inputs_.size();
    for (const Value& result : results_of(problem)) {
      const DType dtype = problem.operand(operand).dtype;
      write(step.views[operand++], as_written(problem, result, dtype));
    }
  }

  /// A kernel may skip a step's rounding to 16 bits, but one to 8 bits is the point of that step.
  Value as_written(const Problem& step, const Value& result, DType dtype) {
    if (is_fp8(dtype)) {
      if (step.op == "copy") return result;
      Value rounded = builder_.cast(result, dtype);
      if (step.op == "cast" && !step.attribute<bool>("saturate")) {
        builder_.graph().nodes[rounded.node].function = "overflow";
      }
      return rounded;
    }
    const bool may_round = is_float(dtype) && (narrows_ || step.op == "cast");
    return may_round ? builder_.held_in(result, dtype) : result;
  }

  Value read(const host::View& view) {
    const host::View& whole = whole_named(program_, view.tensor.name);
    const Value& value = tensors_.at(view.tensor.name);
    if (is_whole_of(view, whole)) return value;
    if (is_in_logical_order(whole.tensor)) {
      return {builder_.dense(value),
              {view.tensor.shape, view.tensor.strides, view.offset - whole.offset}};
    }
    return rearranged({value}, 0, view.tensor.shape,
                      [=](const Inputs&) { return places_in(whole, view); });
  }

  void write(const host::View& view, const Value& result) {
    const host::View& whole = whole_named(program_, view.tensor.name);
    Value& value = tensors_[view.tensor.name];
    if (is_whole_of(view, whole)) {
      value = result;
      return;
    }
    const int64_t count = view.tensor.element_count();
    const auto overlay = [=](const Inputs&) {
      Array sources = counting_from(count, whole.tensor.element_count());
      const Array places = places_in(whole, view);
      for (int64_t at = 0; at < count; ++at) sources.set_integer(places.integer(at), at);
      return sources;
    };
    value = rearranged(value.node < 0 ? std::vector{result} : std::vector{result, value}, 0,
                       whole.tensor.shape, overlay);
  }

  Value rearranged(const std::vector<Value>& operands, size_t indices, const Dims& shape,
                   Sources sources) {
    Node node{.kind = Kind::rearrange,
              .size = product(shape),
              .type = builder_.node_of(operands.front()).type,
              .sources = std::move(sources),
              .index_operands = indices};
    for (const Value& operand : operands) node.operands.push_back(builder_.dense(operand));
    return Value::of(builder_.add(std::move(node)), shape);
  }

  const Value& input(const Problem& step, std::string_view name) const {
    return inputs_[step.index_of(name)];
  }

  const Value& exact_input(const Problem& step, std::string_view name) const {
    if (builder_.node_of(input(step, name)).is_exact) return input(step, name);
    refuse("reference", "step ", steps_, " of the reference (", step.op,
           ") cannot carry the rounding errors in its input ", name,
           "; there it can read only the case's inputs, or moves of them");
  }

  std::vector<Value> results_of(const Problem& step) {
    if (const std::optional<Value> moved = move(step)) return {*moved};
    if (step.definer == Definer::user) {
      refuse("reference", "step ", steps_,
             " of the reference has a reference of its own; expected one of Assay's ops");
    }
    for (size_t operand = 0; operand < step.operand_count(); ++operand) {
      if (step.operand(operand).quantization) return by_oracle(step);
    }
    if (step.op == "expr" && step.attribute<int64_t>("round_bits") < 0) {
      return add_formula(builder_, step, expr::graph_of(step), inputs_);
    }
    if (step.op == "fill" && is_float(step["y"].dtype)) {
      const Tensor& y = step["y"];
      const Real value = round_to(y.dtype, step.attribute<double>("value"));
      return {builder_.constant(value, builder_.working_type()).broadcast(y.shape)};
    }
    if (step.op == "top_k") return top_k(step);
    if (step.op == "cumsum" || step.op == "cumprod") {
      return {add_scan(builder_, step, inputs_.front())};
    }
    if (step.op.starts_with("rms_norm") || step.op.starts_with("layer_norm")) {
      return add_norm(builder_, step, inputs_, false);
    }
    if (step.op.starts_with("cross_entropy")) return {add_cross_entropy(builder_, step, inputs_)};
    if (step.op == "rope") return {add_rope(builder_, step, inputs_)};
    if (step.op.starts_with("reduce_") || step.op.starts_with("arg")) return {reduction(step)};
    if (step.op == "scatter_elements" &&
        is_among(step.attribute<std::string>("reduce"), {"add", "max", "min"})) {
      return {builder_.stored(scatter(step), step["y"].dtype)};
    }
    if (step.op.ends_with("_pool") && step.outputs.size() == 1 && is_float(step["x"].dtype) &&
        step["y"].element_count() > 0) {
      return {add_pool(builder_, step, inputs_.front())};
    }
    if (step.op == "softmax") return {softmax(step)};
    if (const std::optional<std::string> formula = formula_of(step)) {
      Problem plain = step;
      for (auto* tensors : {&plain.inputs, &plain.outputs}) {
        for (Tensor& tensor : *tensors) tensor.channel_block = 1;
      }
      return add_formula(builder_, plain, expr::graph_of(plain, *formula), inputs_);
    }
    if (oracle_for(step.op).bilinear != nullptr && step.outputs.size() == 1 &&
        is_float(step.inputs.front().dtype)) {
      return {products(step)};
    }
    return by_oracle(step);
  }

  static std::optional<std::string> formula_of(const Problem& step) {
    if (step.op == "gelu") return "gelu(x, approximate)";
    if (find_scalar_function(step.op) != nullptr) {
      std::vector<std::string> names;
      for (const OperandDefinition& input : find_op(step.op)->inputs) names.push_back(input.name);
      return concat(step.op, "(", join(names), ")");
    }
    if (step.op == "cast") {
      const std::string scaled = step.attribute<double>("alpha") == 1 ? "x" : "alpha * x";
      const DType dtype = step["y"].dtype;
      return is_float(dtype) ? scaled : concat("cast(", scaled, ", ", dtype, ")");
    }
    if (step.op == "softmax_backward") {
      return step["y"].rank() == 0 ? "dx = y * (dy - y * dy)"
                                   : "dx = y * (dy - reduce_sum(y * dy, axis))";
    }
    if (step.op != "softmax_cross_entropy_backward") return std::nullopt;
    return concat("dx = y - onehot(labels, ", step["y"].shape[1], ", 1)");
  }

  std::optional<Value> move(const Problem& step) {
    const Dims& shape = step.outputs.front().shape;
    if (step.op == "copy") return inputs_.front().broadcast(shape);
    if (step.op == "transpose") return inputs_.front().transposed(step.attribute<Dims>("perm"));
    if (step.op == "concat") return builder_.concat(inputs_, axis_in(step, inputs_.front()));
    if (step.op == "gather") {
      const Value& x = input(step, "x");
      const Value& index = input(step, "index");
      const int axis = axis_in(step, x);
      const Value spread = index.with_axes(index.rank(), x.rank() - 1 - axis).broadcast(shape);
      return builder_.gather(x, spread, axis, index.rank());
    }
    if (step.op == "gather_elements") return gather_elements(step);
    if (step.op == "scatter_elements" && step.attribute<std::string>("reduce") == "assign") {
      return scatter(step);
    }
    if (!only_rearranges(step)) return std::nullopt;
    std::vector<Value> operands;
    for (const Tensor& tensor : step.inputs) {
      if (tensor.name != "index") operands.push_back(input(step, tensor.name));
    }
    const bool has_index = operands.size() < step.inputs.size();
    if (has_index) operands.push_back(exact_input(step, "index"));
    const Value moved = rearranged(operands, has_index ? 1 : 0, shape, sources_of(step));
    builder_.graph().nodes[moved.node].step = std::make_shared<const Problem>(step);
    return moved;
  }

  /// A tensor of rank 0 counts as a line of one element.
  static Value as_line(const Value& x) { return x.rank() == 0 ? x.with_axes(0, 1) : x; }
  static int axis_in(const Problem& step, const Value& x) {
    return static_cast<int>((step.attribute<int64_t>("axis") + x.rank()) % x.rank());
  }

  Value gather_elements(const Problem& step) {
    Value x = as_line(input(step, "x"));
    const Value index = as_line(input(step, "index"));
    const int axis = axis_in(step, x);
    const int64_t extent = x.shape()[axis];
    x.window.shape = index.shape();
    x.window.shape[axis] = extent;
    return builder_.reshaped(builder_.gather(x, index, axis, 1), step["y"].shape);
  }

  Value scatter(const Problem& step) {
    const Value x = as_line(input(step, "x"));
    const Value index = as_line(input(step, "index"));
    Value terms = as_line(input(step, "src"));
    terms.window.shape = index.shape();
    const auto& how = step.attribute<std::string>("reduce");
    const Value y = builder_.scatter(is_among(how, {"max", "min"}) ? "a" + how : how, x, index,
                                     terms, axis_in(step, x));
    builder_.graph().nodes[y.node].exclusive = !step.attribute<bool>("include_self");
    return builder_.reshaped(y, step["y"].shape);
  }

  Value reduction(const Problem& step) {
    const Tensor& y = step.outputs.front();
    Value x = inputs_.front();
    const bool is_mean = step.op == "reduce_mean";
    if (is_mean && !is_float(builder_.node_of(x).type)) x = builder_.cast(x, DType::i64);
    const Value result = is_mean || step.op == "reduce_sum"
                             ? builder_.sum(x, axes_of(step), is_mean)
                             : builder_.extreme(step.op, x, axes_of(step));
    return builder_.reshaped(builder_.stored(result, y.dtype), y.shape);
  }

  Value softmax(const Problem& step) {
    const DType real = builder_.working_type();
    const Value& x = inputs_.front();
    const Value peak = builder_.extreme("max", x, axes_of(step));
    const Value terms = builder_.map("exp", {builder_.map("sub", {x, peak}, real)}, real);
    const Value total = builder_.sum(terms, axes_of(step), false);
    builder_.graph().nodes[total.node].is_named = false;
    return builder_.map("div", {terms, total}, real);
  }

  std::vector<Value> top_k(const Problem& step) {
    std::vector<Value> results;
    for (const Tensor& output : step.outputs) {
      const bool gives_values = output.name == "values";
      results.push_back(
          builder_.along({.kind = Kind::rank,
                          .function = output.name,
                          .type = gives_values ? builder_.node_of(inputs_[0]).type : DType::i64,
                          .descends = step.attribute<bool>("largest"),
                          .ties_open = true},
                         inputs_[0], axes_of(step), step.attribute<int64_t>("k")));
    }
    return results;
  }

  Value products(const Problem& step) {
    const DType real = builder_.working_type();
    const Tensor& y = step.outputs.front();
    const Bilinear form = oracle_for(step.op).bilinear(step);
    // Tensor cores take both factors in one type, so beside one of 16 bits the other may be
    // rounded.
    const auto beside = [&](const std::string& name, const std::string& other) {
      const DType narrow = builder_.node_of(input(step, other)).narrow;
      return narrows_ && size_of(narrow) == 2 ? builder_.held_in(input(step, name), narrow)
                                              : input(step, name);
    };
    const Value a = beside(form.a, form.b);
    const Value b = beside(form.b, form.a);
    builder_.set_types(real, y.dtype);
    Value result = step.op == "matmul"
                       ? builder_.matmul(a, b)
                       : Value::of(builder_.add({.kind = Kind::product,
                                                 .operands = {builder_.dense(a), builder_.dense(b)},
                                                 .size = y.element_count(),
                                                 .type = real,
                                                 .roundings = 1,
                                                 .length = form.terms,
                                                 .step = std::make_shared<const Problem>(step)}),
                                   y.shape);
    const auto times = [&](const Value& x, double factor) {
      return factor == 1 ? x : builder_.map("mul", {x, builder_.constant(factor, real)}, real);
    };
    // Of the values on the way to y, the definition names none.
    const auto so_far = [&] {
      builder_.graph().nodes[result.node].is_named = false;
      return result;
    };
    const Epilogue epilogue(step);
    if (epilogue.alpha != 1) result = times(so_far(), epilogue.alpha);
    if (step.find("side") != nullptr && epilogue.side_scale != 0) {
      const Value side = times(input(step, "side"), epilogue.side_scale);
      result = builder_.map("add", {so_far(), side}, real);
    }
    if (step.find("bias") != nullptr) {
      const Value bias = builder_.reshaped(input(step, "bias"), form.bias_shape);
      result = builder_.map("add", {so_far(), bias}, real);
    }
    return epilogue.relu ? builder_.map("relu", {result}, real) : result;
  }

  std::vector<Value> by_oracle(const Problem& step) {
    Node node{.kind = Kind::oracle, .step = std::make_shared<const Problem>(step)};
    for (const Tensor& tensor : step.inputs) {
      node.operands.push_back(builder_.dense(exact_input(step, tensor.name)));
    }
    std::vector<Value> results;
    for (const Tensor& output : step.outputs) {
      node.index = static_cast<int>(results.size());
      node.size = output.element_count();
      node.type = builder_.arithmetic_type(output.dtype);
      node.roundings = is_float(output.dtype) ? 1 : 0;
      results.push_back(Value::of(builder_.add(node), output.shape));
    }
    return results;
  }

  const Problem& problem_;
  const host::Program& program_;
  bool narrows_;
  Builder builder_;
  std::map<std::string, Value> tensors_;
  std::vector<Value> inputs_;  ///< Of the step at hand.
  int steps_ = 0;
};

}  // namespace

Graph lower_steps(const Problem& problem, const host::Program& program, bool narrows) {
  for (size_t operand = 0; operand < problem.operand_count(); ++operand) {
    const Tensor& tensor = problem.operand(operand);
    const Tensor& defined = whole_named(program, tensor.name).tensor;
    if (defined.shape == tensor.shape && defined.dtype == tensor.dtype) continue;
    refuse(tensor.name, tensor.name, " is ", tensor.dtype, tensor.shape,
           ", but in the reference's steps it is ", defined.dtype, defined.shape);
  }
  return StepLowering(problem, program, narrows).run();
}

}  // namespace assay::reference::defined
