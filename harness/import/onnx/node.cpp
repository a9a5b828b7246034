#include "harness/import/onnx/node.hpp"

#include <algorithm>
#include <numeric>

namespace assay::importer {
namespace {

constexpr int64_t max_listed_indices = 1 << 24;

Translations all_translations() {
  Translations all;
  for (const auto add : {add_attention_ops, add_conversion_ops, add_einsum, add_elementwise_ops,
                         add_indexing_ops, add_layer_ops, add_move_ops, add_normalization_ops,
                         add_reduction_ops, add_shape_ops, add_training_ops}) {
    add(all);
  }
  return all;
}

}  // namespace

const Translation& translation_for(const OnnxNode& node) {
  static const Translations all = all_translations();
  if (!all.contains(node.op)) leave_out("Assay has no such op", node.op);
  if (!node.fault.empty()) leave_out("ONNX's schema does not take the node", node.fault);
  return all.at(node.op);
}

DType dtype_of(int64_t onnx_type) {
  const OnnxTensor tensor = onnx_tensor_of_type(onnx_type);
  if (!tensor.foreign_type.empty()) leave_out("Assay has no such type", tensor.foreign_type);
  return tensor.dtype;
}

Array array_of(const OnnxTensor& tensor) {
  if (!tensor.foreign_type.empty()) {
    leave_out("Assay has no such type", lowercase(tensor.foreign_type));
  }
  if (!tensor.bytes) leave_out("a tensor's file is missing", "external data");
  Array array(tensor.dtype, product(tensor.shape));
  std::ranges::copy(*tensor.bytes, reinterpret_cast<char*>(array.data()));
  return array;
}

void BoundNode::require(bool holds, const std::string& what) const {
  if (!holds) leave_out("ONNX does not allow the node", concat(node_.op, " needs ", what));
}

void BoundNode::lacks(const std::string& feature) const {
  leave_out("Assay's op lacks a mode", concat(node_.op, " ", feature));
}

void BoundNode::require_all_read() const {
  if (!unread_.empty()) lacks("with " + *unread_.begin());
}

bool BoundNode::has(const std::string& name) const {
  unread_.erase(name);
  return node_.attributes.contains(name);
}

bool BoundNode::has_input(size_t index) const {
  unread_.erase(concat("input ", index));
  return index < inputs_.size() && inputs_[index];
}

Value BoundNode::input(size_t index) const {
  require(has_input(index), concat("input ", index));
  // ONNX would take the stored integers, and Assay what they stand for.
  if (inputs_[index]->view.tensor.quantization) lacks("of a quantized result");
  return *inputs_[index];
}

Value BoundNode::quantized_input(size_t index, const Quantization& quantization) const {
  if (has_input(index) && inputs_[index]->view.tensor.quantization == quantization) {
    return *inputs_[index];
  }
  const Value plain = input(index);
  if (!draft.is_input(plain)) lacks("of computed integers");
  Tensor tensor = plain.view.tensor;
  tensor.quantization = quantization;
  return draft.input(std::move(tensor),
                     draft.is_stated(plain) ? std::optional(parameter(index)) : std::nullopt);
}

DType BoundNode::stored_dtype(size_t index) const {
  require(has_input(index), concat("input ", index));
  return inputs_[index]->dtype();
}

Attribute BoundNode::number(size_t index) const {
  const Array values = parameter(index);
  require(values.size() == 1, concat("one value in input ", index));
  return number_at(values, 0);
}

Dims BoundNode::list(const std::string& name, size_t index, const Dims& fallback) const {
  if (has(name)) return attribute<Dims>(name);
  if (!has_input(index)) return fallback;
  const Array values = parameter(index);
  require(is_integer(values.dtype()), "integers as " + name);
  Dims integers;
  for (int64_t place = 0; place < values.size(); ++place) integers.push_back(values.integer(place));
  return integers;
}

Dims BoundNode::per_axis(const std::string& name, int64_t count, int64_t fallback) const {
  Dims values = has(name) ? attribute<Dims>(name) : Dims(count, fallback);
  require(std::ssize(values) == count, concat(count, " values in ", name));
  return values;
}

int64_t BoundNode::axis(int64_t stated, int64_t rank) const {
  require(stated >= -rank && stated < rank, concat("an axis of ", rank, ", not ", stated));
  return stated < 0 ? stated + rank : stated;
}

Attribute number_at(const Array& values, int64_t index) {
  return is_float(values.dtype()) ? Attribute(values.real(index))
                                  : Attribute(values.integer(index));
}

Dims counting(int64_t begin, int64_t end) {
  if (end - begin > max_listed_indices)
    leave_out("it needs too long a list of indices", concat(end - begin));
  Dims numbers(std::max<int64_t>(end - begin, 0));
  std::iota(numbers.begin(), numbers.end(), begin);
  return numbers;
}

Value aligned_at(const Value& value, int64_t axis, int64_t rank) {
  Dims shape = value.shape();
  shape.resize(std::max(value.rank(), rank - axis), 1);
  return value.reshape(shape);
}

Value flattened_at(const Value& value, int64_t axis) {
  const Dims& shape = value.shape();
  return value.reshape({product({shape.begin(), shape.begin() + axis}),
                        product({shape.begin() + axis, shape.end()})});
}

Value permuted(Draft& draft, const Value& x, const Dims& order) {
  return draft.apply("transpose", {{"x", x}}, {{"perm", order}});
}

Quantization quantization_of(const BoundNode& node, std::optional<size_t> scale, size_t zero_point,
                             int64_t axis) {
  Quantization result{.zero_points = node.list("zero points", zero_point, {0})};
  const Array scales = scale ? node.parameter(*scale) : Array();
  const int64_t count = std::max(scales.size(), std::ssize(result.zero_points));
  node.require(!result.zero_points.empty() && (!scale || scales.size() > 0), "a scale");
  for (int64_t index = 0; index < std::max<int64_t>(scales.size(), 1); ++index) {
    result.scales.push_back(scale ? scales.real(index) : 1);
  }
  if (result.scales.size() == 1) result.scales.resize(count, double{result.scales[0]});
  if (result.zero_points.size() == 1)
    result.zero_points.resize(count, int64_t{result.zero_points[0]});
  if (count > 1 && axis < 0) node.lacks("with a scale for each row");
  if (count > 1) result.axis = static_cast<int>(axis);
  return result;
}

}  // namespace assay::importer
