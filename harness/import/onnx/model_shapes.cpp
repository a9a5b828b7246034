#include "harness/import/onnx/model_shapes.hpp"

#include <algorithm>

#include "harness/import/onnx/left_out_ops.hpp"

namespace assay::importer {
namespace {

constexpr int64_t open_extent = -1;

/// As --shape takes it, with N for an open extent.
std::string shape_option(const std::string& tensor, const std::optional<Dims>& shape) {
  std::vector<std::string> extents;
  for (const int64_t extent : shape.value_or(Dims(2, open_extent))) {
    extents.push_back(extent == open_extent ? "N" : concat(extent));
  }
  return concat("--shape '", tensor, "=", join(extents, "x"), shape ? "'" : "x...'");
}

}  // namespace

ModelShapes::ModelShapes(const OnnxReader& reader, const OnnxModel& model, GivenShapes given,
                         ImportedSpec& spec)
    : reader_(reader), given_(std::move(given)), spec_(spec), extents_(given_.extents) {
  std::set<std::string> tensors;
  read_graph(model, tensors);
  for (const OnnxPort& input : model.inputs) {
    tensors.insert(input.name);
    learn_input(input);
  }
  for (const auto& [name, shape] : given_.tensors) {
    if (tensors.contains(name)) continue;
    fail(Status::invalid_argument, "--shape: no input or node of the model gives '", name, "'");
  }
  std::set<std::string> names;
  for (const auto& [tensor, port] : stated_) {
    for (size_t axis = 0; port.shape && axis < port.shape->size(); ++axis) {
      if (const auto* name = std::get_if<std::string>(&(*port.shape)[axis])) names.insert(*name);
    }
  }
  names.erase("");
  for (const auto& [name, extent] : given_.extents) {
    if (names.contains(name)) continue;
    if (names.empty()) fail(Status::invalid_argument, "--dim: the model has no open extent");
    fail(Status::invalid_argument,
         "--dim: ", unknown_name("extent", name, {names.begin(), names.end()}));
  }
}

void ModelShapes::read_graph(const OnnxModel& graph, std::set<std::string>& tensors) {
  known_.insert(graph.initializers.begin(), graph.initializers.end());
  for (const auto* ports : {&graph.inner, &graph.outputs}) {
    for (const OnnxPort& port : *ports) stated_.emplace(port.name, port);
  }
  for (const OnnxNode& node : graph.nodes) {
    tensors.insert(node.outputs.begin(), node.outputs.end());
    for (const OnnxModel& branch : node.branches) read_graph(branch, tensors);
  }
}

void ModelShapes::learn_input(OnnxPort input) {
  const auto given = given_.tensors.find(input.name);
  const bool is_given = given != given_.tensors.end();
  OnnxTensor tensor = onnx_tensor_of_type(input.element_type);
  for (size_t axis = 0; input.shape && axis < input.shape->size(); ++axis) {
    auto* name = std::get_if<std::string>(&(*input.shape)[axis]);
    if (name == nullptr) continue;
    if (name->empty()) *name = concat(input.name, ":", axis);
    if (is_given && axis < given->second.shape.size())
      extents_.emplace(*name, given->second.shape[axis]);
    if (extents_.emplace(*name, 1).second) {
      spec_.note(concat("the extent ", *name, " is taken as 1; --dim sets it"));
    }
  }
  stated_[input.name] = input;
  if (input.shape || is_given) {
    tensor.shape = input.shape ? extents_of(input) : given->second.shape;
    learn(input.name, tensor);
  } else {
    advice_[input.name] = concat("the model gives no shape for its input; set it with ",
                                 shape_option(input.name, {}));
  }
}

Dims ModelShapes::extents_of(const OnnxPort& port) const {
  Dims extents;
  for (const auto& extent : port.shape.value()) {
    const auto* name = std::get_if<std::string>(&extent);
    extents.push_back(name == nullptr                 ? std::get<int64_t>(extent)
                      : extents_.contains(*name)      ? extents_.at(*name)
                      : seen_extents_.contains(*name) ? seen_extents_.at(*name)
                                                      : open_extent);
  }
  return extents;
}

void ModelShapes::learn(const std::string& name, OnnxTensor tensor) {
  const auto given = given_.tensors.find(name);
  if (given != given_.tensors.end() &&
      (given->second.shape != tensor.shape ||
       given->second.dtype.value_or(tensor.dtype) != tensor.dtype)) {
    fail(Status::invalid_argument, "--shape: the model makes ", name, " ", tensor.dtype,
         tensor.shape);
  }
  const auto stated = stated_.find(name);
  if (stated != stated_.end() && stated->second.shape &&
      stated->second.shape->size() == tensor.shape.size()) {
    for (size_t axis = 0; axis < tensor.shape.size(); ++axis) {
      const auto* symbol = std::get_if<std::string>(&(*stated->second.shape)[axis]);
      if (symbol == nullptr || symbol->empty()) continue;
      int64_t& seen = seen_extents_.emplace(*symbol, tensor.shape[axis]).first->second;
      if (seen != tensor.shape[axis]) seen = open_extent;
    }
  }
  known_[name] = std::move(tensor);
}

void ModelShapes::learn_outputs(const OnnxNode& node) {
  OnnxTensors inputs;
  bool knows_inputs = true;
  for (const std::string& name : node.inputs) {
    if (advice_.contains(name)) spec_.note(advice_.at(name));
    if (known_.contains(name)) {
      inputs[name] = known_.at(name);
    } else if (!name.empty()) {
      knows_inputs = false;
    }
  }
  const std::vector<OnnxPort> inferred =
      knows_inputs ? reader_.infer(node, inputs) : std::vector<OnnxPort>();
  for (const std::string& name : node.outputs) {
    const auto found = std::ranges::find(inferred, name, &OnnxPort::name);
    if (!name.empty())
      learn_output(node, found == inferred.end() ? OnnxPort{name} : *found, knows_inputs);
  }
}

void ModelShapes::learn_output(const OnnxNode& node, OnnxPort inferred, bool knows_inputs) {
  const std::string& name = inferred.name;
  const OnnxPort stated = stated_.contains(name) ? stated_.at(name) : OnnxPort{};
  const auto by_rule =
      name == node.outputs.front() ? first_output_by_rule(node, known_) : std::nullopt;
  if (by_rule) return learn(name, *by_rule);

  // libonnx's names for extents are its own, so only its numbers count.
  std::optional<Dims> shape;
  if (stated.shape) shape = extents_of(stated);
  if (inferred.shape) {
    if (!shape || shape->size() != inferred.shape->size())
      shape = Dims(inferred.shape->size(), open_extent);
    for (size_t axis = 0; axis < shape->size(); ++axis) {
      if (const auto* extent = std::get_if<int64_t>(&(*inferred.shape)[axis]))
        (*shape)[axis] = *extent;
    }
  }
  const int type = inferred.element_type != 0 ? inferred.element_type : stated.element_type;
  OnnxTensor tensor = onnx_tensor_of_type(type);
  const auto first_input = known_.find(node.inputs.empty() ? "" : node.inputs.front());
  const auto given = given_.tensors.find(name);
  if (shape && std::ranges::count(*shape, open_extent) == 0) {
    tensor.shape = *shape;
  } else if (given != given_.tensors.end()) {
    if (type == 0 && !given->second.dtype) {
      fail(Status::invalid_argument, "--shape: the model does not give the type of ", name,
           " either; add it, as in ", join(given->second.shape, "x"), ":f32");
    }
    if (type == 0) tensor = {.dtype = *given->second.dtype};
    tensor.shape = given->second.shape;
    const auto fits = [](int64_t partly, int64_t whole) {
      return partly == open_extent || partly == whole;
    };
    if (shape && !std::ranges::equal(*shape, tensor.shape, fits)) {
      fail(Status::invalid_argument, "--shape: the model calls for ", shape_option(name, shape));
    }
  } else if (node.op == "NonZero" && first_input != known_.end()) {
    const Dims& searched = first_input->second.shape;
    tensor = {.dtype = DType::i64, .shape = {std::ssize(searched), product(searched)}};
    spec_.note("NonZero is taken to find every element; --shape sets another count");
  } else {
    if (!knows_inputs) return;
    std::string option = shape_option(name, shape);
    if (type == 0) option.insert(option.size() - 1, ":TYPE");
    advice_[name] = concat("the shape that ", node.op, " gives is unknown; set it with ", option);
    return;
  }
  learn(name, tensor);
}

}  // namespace assay::importer
