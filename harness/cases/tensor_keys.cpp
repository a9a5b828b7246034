#include "harness/cases/tensor_keys.hpp"

namespace assay::harness {
namespace {

constexpr int64_t max_offset = int64_t{1} << 56;

void check_at_most_one(const Node& keys, const std::string& name,
                       const std::vector<std::string>& rivals) {
  const Entry* first = nullptr;
  for (const std::string& key : rivals) {
    const Entry* entry = keys.entry(key);
    if (entry == nullptr) continue;
    if (first != nullptr) {
      reject(entry->position, name, " has both '", first->key, "' and '", key, "'; expected one");
    }
    first = entry;
  }
}

Quantization read_scales(const Node& scale, const Node* axis, const Tensor& tensor) {
  Quantization quantization;
  if (axis != nullptr) {
    const int64_t stated = read_integer(*axis, "quant_axis");
    if (stated < -tensor.rank() || stated >= tensor.rank()) {
      reject_value(*axis, "quant_axis", concat("an axis of ", tensor.name, " ", tensor.shape));
    }
    if (!scale.is_list()) reject_value(scale, "scale", "a list, with an entry along quant_axis");
    quantization.axis = static_cast<int>(stated < 0 ? stated + tensor.rank() : stated);
  } else if (scale.is_list()) {
    reject(scale.position, tensor.name, " has a list of scales; expected a quant_axis with it");
  } else {
    quantization.scales = {read_real(scale, "scale")};
  }
  for (const NodePtr& item : scale.items)
    quantization.scales.push_back(read_real(*item, "a scale"));
  quantization.zero_points.assign(quantization.scales.size(), 0);
  return quantization;
}

}  // namespace

void check_tensor_keys(const Node& keys, const std::string& name) {
  if (!keys.is_map() && !keys.is_null())
    reject_value(keys, name, "a shape, or a map of tensor keys");
  check_keys(keys, "tensor key",
             {"shape", "dtype", "layout", "strides", "offset", "scale", "zero_point", "quant_axis",
              "alias", "values", "file", "fixed", "range"});
  check_at_most_one(keys, name, {"layout", "strides"});
  check_at_most_one(keys, name, {"values", "file", "range"});
}

DType read_dtype(const Node& dtype) {
  if (const auto parsed = parse_dtype(read_text(dtype, "dtype"))) return *parsed;
  std::vector<std::string> known;
  for (const DType candidate : all_dtypes) known.push_back(to_string(candidate));
  reject(dtype.position, unknown_name("dtype", dtype.text, known));
}

Layout read_layout(const Node& layout) {
  constexpr std::array layouts{Layout::nchw, Layout::nhwc, Layout::nchw4, Layout::nchw32};
  Node lower = layout;  // Vendors write NHWC.
  lower.text = lowercase(layout.text);
  return layouts.at(read_choice(lower, "layout", {"nchw", "nhwc", "nchw4", "nchw32"}));
}

int64_t read_offset(const Node& offset) {
  const int64_t elements = read_integer(offset, "offset");
  if (elements < 0 || elements > max_offset) reject_value(offset, "offset", "0 to 2^56 elements");
  return elements;
}

Dims read_strides(const Node& strides, const Tensor& tensor) {
  Dims values = read_integers(strides, "strides");
  if (values.size() != tensor.shape.size()) {
    reject_value(strides, "strides", concat("one per axis of ", tensor.name, " ", tensor.shape));
  }
  return values;
}

void read_quantization(const Node& keys, Tensor& tensor) {
  const Node* axis = keys.find("quant_axis");
  if (const Node* scale = keys.find("scale")) {
    tensor.quantization = read_scales(*scale, axis, tensor);
  } else if (axis != nullptr) {
    reject(axis->position, tensor.name, " has a quant_axis; expected a scale with it");
  }
  const Node* zero_point = keys.find("zero_point");
  if (zero_point == nullptr) return;
  if (!tensor.quantization) {
    reject(zero_point->position, tensor.name, " has a zero_point; expected a scale with it");
  }
  Quantization& quantization = *tensor.quantization;
  quantization.zero_points = zero_point->is_list() ? read_integers(*zero_point, "zero_point")
                                                   : Dims(quantization.scales.size(),
                                                          read_integer(*zero_point, "zero_point"));
}

}  // namespace assay::harness
