#include "harness/import/draft.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "assay/op.hpp"
#include "harness/cases/file_name.hpp"
#include "harness/cases/writer.hpp"
#include "harness/import/left_out.hpp"
#include "reference/arrays/indexing.hpp"
#include "reference/oracle.hpp"

namespace assay::importer {
namespace {

/// Only parameters are worked out while importing, and they are small.
constexpr int64_t max_computed_elements = 1 << 20;

host::Operands views_of(const Operands& operands) {
  host::Operands views;
  for (const Operand& operand : operands) views.emplace_back(operand.name, operand.value.view);
  return views;
}

/// `problem` has the attributes, and the operands before this one.
Tensor describe_output(const OpDefinition& op, const Problem& problem, const Output& output) {
  const std::optional<Dims> shape =
      output.shape ? output.shape : op.infer_shape(problem, output.name);
  if (!shape) refuse(output.name, op.name, " cannot infer the shape of ", output.name);
  Tensor tensor{.name = output.name, .shape = *shape, .quantization = output.quantization};
  tensor.dtype = output.dtype ? *output.dtype : problem.inputs.at(0).dtype;
  if (!output.dtype) op.suggest_type(problem, tensor);
  return tensor;
}

harness::NodePtr view_node(const Value& viewed, const char* key, const auto& value) {
  return node_of(harness::Keys().add("of", viewed.node).add(key, value));
}

}  // namespace

Value Value::reshape(const Dims& extents) const {
  if (extents == shape()) return *this;
  const host::View reshaped = view.reshape(extents);
  return {reshaped, view_node(*this, "reshape", reshaped.tensor.shape)};
}

Value Value::transpose(const Dims& order) const {
  return {view.transpose(order), view_node(*this, "transpose", order)};
}

Value Value::slice(int64_t axis, int64_t begin, int64_t end, int64_t step) const {
  std::vector ranges(axis, harness::node_of(Dims()));
  ranges.push_back(harness::node_of(Dims{begin, end, step}));
  return {view.slice(axis, begin, end, step), view_node(*this, "slice", ranges)};
}

std::string Draft::unused_name(const std::string& suggestion) const {
  std::string stem = harness::safe_file_name(suggestion);
  const bool is_word = std::isalpha(static_cast<unsigned char>(stem.front())) != 0;
  if (!is_word || lowercase(stem) == "null") stem.insert(0, "t");
  std::string name = stem;
  for (size_t number = program_.steps.size(); program_.find(name) != nullptr; ++number) {
    name = concat(stem, "_", number);
  }
  return name;
}

Value Draft::input(Tensor tensor, std::optional<Array> values) {
  const std::string name = tensor.name = unused_name(tensor.name);
  Value value{program_.input(std::move(tensor)), harness::node_of(name)};
  if (values) stated_[name] = std::move(*values);
  return value;
}

Value Draft::integers(const Dims& values) {
  Array array(DType::i64, std::ssize(values));
  for (int64_t index = 0; index < array.size(); ++index) array.set_integer(index, values[index]);
  return input({.name = "integers", .dtype = DType::i64, .shape = {array.size()}}, array);
}

Value Draft::reals(const std::vector<double>& values, DType dtype) {
  Array array(dtype, std::ssize(values));
  array.write(0, array.size(), values.data());
  return input({.name = "reals", .dtype = dtype, .shape = {array.size()}}, array);
}

Values Draft::call(const std::string& op, Operands inputs, Attributes attributes,
                   const std::vector<Output>& outputs) {
  const OpDefinition& definition = all_ops().at(op);
  Problem problem{.op = op, .attributes = attributes};
  resolve_attributes(definition, problem);
  for (const Operand& operand : inputs) {
    problem.inputs.emplace_back(operand.value.view.tensor).name = operand.name;
  }
  Step step{op, std::move(inputs), {}, std::move(attributes)};
  Values results;
  for (const Output& output : outputs) {
    Tensor tensor = problem.outputs.emplace_back(describe_output(definition, problem, output));
    const std::string name = tensor.name = unused_name(output.name);
    results.push_back({program_.declare(std::move(tensor)), harness::node_of(name)});
    step.outputs.push_back({output.name, results.back()});
  }
  program_.add({op, views_of(step.inputs), views_of(step.outputs), step.attributes, Math::strict,
                Definer::assay});
  steps_.push_back(std::move(step));
  return results;
}

Value Draft::apply(const std::string& op, Operands inputs, Attributes attributes,
                   const Output& output) {
  return call(op, std::move(inputs), std::move(attributes), {output}).front();
}

Value Draft::formula(const std::string& text, Operands inputs, const Output& output) {
  return apply("expr", std::move(inputs), {{"formula", text}}, output);
}

const Array& Draft::contents(const std::string& name) const {
  if (stated_.contains(name)) return stated_.at(name);
  if (program_.find(name)->role == host::Program::Role::input) {
    leave_out(unknown_parameter, name);
  }
  const auto is_it = [&](const Operand& output) { return output.value.name() == name; };
  for (size_t index = 0; !computed_.contains(name); ++index) {
    const Step& step = steps_.at(index);
    if (std::ranges::none_of(step.outputs, is_it)) continue;
    if (step.outputs.front().value.size() > max_computed_elements) {
      leave_out("a parameter is computed from a large tensor", step.op);
    }
    reference::Inputs inputs;
    for (const Operand& operand : step.inputs) inputs.push_back(values_of(operand.value));
    auto results = reference::oracle_for(step.op).expect(program_.steps[index].problem, inputs,
                                                         reference::DataKind::arbitrary);
    for (size_t output = 0; output < results.size(); ++output) {
      computed_[step.outputs[output].value.name()] = std::move(results[output].ideal);
    }
  }
  return computed_.at(name);
}

Array Draft::values_of(const Value& value) const {
  const Array& all = contents(value.name());
  Array values(value.dtype(), value.size());
  host::View view = value.view;
  if (is_packed(value.dtype())) view.tensor.dtype = DType::u8;  // As an Array holds them.
  reference::gather(view.tensor, all.data() + view.begin_byte(), values);
  return values;
}

void Draft::expect(const Value& value, Array values) {
  // Only all of a tensor that a step writes can have an expected result, and only one.
  const bool can_have_it = !is_input(value) && expected(value) == nullptr &&
                           has_layout(value.view.tensor, Layout::nchw) &&
                           value.size() == whole(value).tensor.element_count();
  expected_[can_have_it ? value.name() : apply("copy", {{"x", value}}).name()] = std::move(values);
}

const Array* Draft::expected(const Value& value) const {
  const auto found = expected_.find(value.name());
  return found == expected_.end() ? nullptr : &found->second;
}

std::vector<const Step*> Draft::needed_steps() const {
  std::set<std::string> read = kept_;
  const auto is_needed = [&](const Operand& output) {
    return expected(output.value) != nullptr || read.contains(output.value.name());
  };
  std::vector<const Step*> needed;
  for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
    if (std::ranges::none_of(step->outputs, is_needed)) continue;
    for (const Operand& operand : step->inputs) read.insert(operand.value.name());
    needed.insert(needed.begin(), &*step);
  }
  return needed;
}

double Draft::flops() const {
  double total = 0;
  for (const Step* step : needed_steps()) {
    total += cost_of(program_.steps[step - steps_.data()].problem).flops;
  }
  return total;
}

}  // namespace assay::importer
