#include "harness/cases/operands.hpp"

#include <algorithm>

#include "harness/cases/stated_data.hpp"
#include "harness/cases/tensor_keys.hpp"

namespace assay::harness {
namespace {

constexpr int64_t max_promised_alignment = 256;

/// A tensor, and where it starts in its buffer, in elements.
struct PlacedTensor {
  Tensor tensor;
  int64_t offset = 0;
};

class OperandReader {
 public:
  OperandReader(const Node& keys, const OpDefinition& op, const BoundOperands& bound,
                Problem& problem)
      : keys_(keys),
        op_(op),
        bound_(bound),
        problem_(problem),
        unstated_{.position = keys.position} {
    if (const Node* dtype = keys.find("dtype")) dtype_ = read_dtype(*dtype);
    if (const Node* layout = keys.find("layout")) layout_ = read_layout(*layout);
  }

  std::vector<OperandData> read() {
    const Node& inputs = section("inputs", "input", op_.inputs);
    const Node& outputs = section("outputs", "output", op_.outputs);
    for (const OperandDefinition& input : op_.inputs) {
      if (const Node* tensor = inputs.find(input.name)) {
        add(input.name, *tensor, Side::input);
      } else if (!input.optional) {
        reject(inputs.position, op_.name, " needs the input '", input.name, "'");
      }
    }
    for (const OperandDefinition& output : op_.outputs) {
      const Node* tensor = outputs.find(output.name);
      if (tensor == nullptr && output.optional) continue;
      add(output.name, tensor == nullptr ? unstated_ : *tensor, Side::output);
    }
    problem_ = resolve(problem_);
    check_alias_offsets();
    for (size_t index = 0; index < data_.size(); ++index) {
      const Side side = index < problem_.inputs.size() ? Side::input : Side::output;
      read_stated_data(*tensor_keys_[index], problem_.operand(index), side, data_[index]);
    }
    check_shared_addresses(problem_, data_);
    return std::move(data_);
  }

 private:
  const Node& section(const char* key, const char* noun,
                      const std::vector<OperandDefinition>& definitions) const {
    const Node* operands = keys_.find(key);
    if (operands == nullptr) return unstated_;
    std::vector<std::string> known;
    for (const OperandDefinition& definition : definitions) known.push_back(definition.name);
    check_keys(*operands, concat(op_.name, " ", noun), known);
    for (const Entry& operand : read_map(*operands, key)) {
      check_tensor_keys(*operand.value, operand.key);
    }
    return *operands;
  }

  /// The view of the input that `alias` names, which may be one that is read later.
  PlacedTensor alias_target(const Node& alias, size_t hops) const {
    const Node* stated = keys_.find("inputs");
    const std::vector<Entry>& inputs = (stated == nullptr ? unstated_ : *stated).entries;
    std::vector<std::string> names;
    for (const Entry& input : inputs) names.push_back(input.key);
    const Entry& target = inputs[read_choice(alias, "input to alias", names)];
    if (hops >= inputs.size()) reject(alias.position, "the alias of ", target.key, " loops");
    return read_view(target.key, *target.value, Side::input, hops + 1);
  }

  Dims read_shape(const std::string& name, const Node& keys, Side side,
                  const std::optional<PlacedTensor>& target) const {
    if (const Node* shape = keys.find("shape")) {
      return read_integers(*shape, "the shape of " + name);
    }
    if (side == Side::output) {
      if (auto inferred = op_.infer_shape(problem_, name)) return *inferred;
    }
    if (target) return target->tensor.shape;
    if (auto shape = shape_of_stated_data(keys)) return *shape;
    reject(keys.position, name, " needs a shape",
           side == Side::output ? ", under 'outputs': the inputs do not determine it" : "");
  }

  PlacedTensor read_view(const std::string& name, const Node& keys, Side side,
                         size_t hops = 0) const {
    std::optional<PlacedTensor> target;
    if (const Node* alias = keys.find("alias")) target = alias_target(*alias, hops);
    PlacedTensor view{{.name = name, .shape = read_shape(name, keys, side, target)}};
    Tensor& tensor = view.tensor;
    if (target) {
      tensor.alias = target->tensor.name;
      view.offset = target->offset;
    }
    if (const Node* offset = keys.find("offset")) view.offset = read_offset(*offset);

    if (const Node* strides = keys.find("strides")) {
      tensor.strides = read_strides(*strides, tensor);
    } else if (const Node* layout = keys.find("layout")) {
      lay_out(tensor, read_layout(*layout));
    } else if (target && target->tensor.shape == tensor.shape) {
      tensor.strides = target->tensor.strides;
      tensor.channel_block = target->tensor.channel_block;
    } else {
      lay_out(tensor, layout_);
    }
    return view;
  }

  void choose_type(const Node& keys, Tensor& tensor) const {
    if (const Node* dtype = keys.find("dtype")) {
      tensor.dtype = read_dtype(*dtype);
    } else {
      const auto& inputs = problem_.inputs;
      tensor.dtype = dtype_.value_or(inputs.empty() ? DType::f32 : inputs.front().dtype);
      // The op's suggestion may depend on whether the tensor has a scale.
      if (keys.find("scale") != nullptr) read_quantization(keys, tensor);
      if (op_.suggest_type) op_.suggest_type(problem_, tensor);
      if (const Tensor* target = problem_.find(tensor.alias)) {
        if (target->dtype != tensor.dtype) tensor.quantization = target->quantization;
        tensor.dtype = target->dtype;
      }
    }
    read_quantization(keys, tensor);
  }

  void add(const std::string& name, const Node& keys, Side side) {
    const auto bound = bound_.find(name);
    auto [tensor, offset] =
        bound == bound_.end() ? read_view(name, keys, side) : PlacedTensor{bound->second};
    tensor.name = name;
    if (bound == bound_.end()) choose_type(keys, tensor);
    if (!starts_byte(tensor.dtype, offset)) {
      refuse(name, name, " has the offset ", offset,
             ", in the middle of a byte; expected an even one for ", tensor.dtype);
    }
    const int64_t low_bits = bytes_for(tensor.dtype, offset) | max_promised_alignment;
    tensor.alignment = low_bits & -low_bits;
    // Shape rules and later suggestions may rely on a sound description.
    check_tensor(tensor);
    (side == Side::input ? problem_.inputs : problem_.outputs).push_back(std::move(tensor));
    data_.push_back({.offset = offset});
    tensor_keys_.push_back(&keys);
  }

  /// An alias is bound to its input's very address, which a problem cannot check.
  void check_alias_offsets() const {
    for (size_t operand = 0; operand < problem_.operand_count(); ++operand) {
      const Tensor& tensor = problem_.operand(operand);
      if (tensor.alias.empty()) continue;
      const int64_t own = data_[operand].offset;
      const int64_t shared = data_[problem_.index_of(tensor.alias)].offset;
      if (own == shared) continue;
      refuse(tensor.name, tensor.name, " has the offset ", own, " but is an alias of ",
             tensor.alias, "; expected its offset, ", shared);
    }
  }

  const Node& keys_;
  const OpDefinition& op_;
  const BoundOperands& bound_;
  Problem& problem_;
  Node unstated_;
  std::optional<DType> dtype_;
  Layout layout_ = Layout::nchw;
  std::vector<OperandData> data_;
  std::vector<const Node*> tensor_keys_;
};

/// The definition that one case has of an op whose operands have any names.
OpDefinition with_stated_operands(const Node& keys, OpDefinition op, const Problem& problem) {
  OperandNames names;
  for (const auto& [key, list] :
       {std::pair{"inputs", &names.inputs}, {"outputs", &names.outputs}}) {
    if (const Node* operands = keys.find(key)) {
      for (const Entry& operand : read_map(*operands, key)) list->push_back(operand.key);
    }
  }
  op.name_operands(problem, names);
  op.inputs.clear();
  op.outputs.clear();
  for (const std::string& name : names.inputs) op.inputs.push_back({name});
  for (const std::string& name : names.outputs) op.outputs.push_back({name});
  return op;
}

}  // namespace

std::vector<OperandData> read_operands(const Node& keys, const OpDefinition& op,
                                       const BoundOperands& bound, Problem& problem) {
  if (op.name_operands) {
    return OperandReader(keys, with_stated_operands(keys, op, problem), bound, problem).read();
  }
  return OperandReader(keys, op, bound, problem).read();
}

std::pair<Tensor, OperandData> read_lone_tensor(const Node& keys, const std::string& name,
                                                const NodePtr& description) {
  const Position& position = description->position;
  std::vector<Entry> entries = pick_keys(keys, {"dtype", "layout"})->entries;
  entries.push_back({"inputs", position, make_map(position, {{name, position, description}})});
  Problem problem;
  try {
    auto data = read_operands(*make_map(position, entries), {.inputs = {{name}}}, {}, problem);
    return {problem.inputs.front(), std::move(data.front())};
  } catch (const Error& error) {
    reject(position, error.what());
  }
}

}  // namespace assay::harness
