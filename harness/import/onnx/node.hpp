// One ONNX node as steps of a draft. It knows nothing of files, tests or other nodes.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/import/draft.hpp"
#include "harness/import/left_out.hpp"
#include "harness/import/onnx/model.hpp"

namespace assay::importer {

/// A node with its inputs. Each is row-major, and so must be what a translation returns.
class BoundNode {
 public:
  BoundNode(const OnnxNode& node, std::vector<std::optional<Value>> inputs, Draft& target)
      : draft(target), node_(node), inputs_(std::move(inputs)), unread_(node.newer) {}

  Draft& draft;

  int version() const { return node_.version; }
  size_t input_count() const { return inputs_.size(); }
  size_t output_count() const { return node_.outputs.size(); }
  bool has_input(size_t index) const;
  bool has_output(size_t index) const {
    return index < output_count() && !node_.outputs[index].empty();
  }

  Value input(size_t index) const;
  Value quantized_input(size_t index, const Quantization& quantization) const;
  /// Also of a quantized result.
  DType stored_dtype(size_t index) const;
  /// The values of an input that is a parameter, such as a shape.
  Array parameter(size_t index) const { return draft.values_of(input(index)); }
  /// A parameter of one element.
  Attribute number(size_t index) const;

  bool has(const std::string& name) const;
  /// For an attribute that makes no difference to what Assay can express.
  void ignore(const std::string& name) const { unread_.erase(name); }
  template <class Type>
  const Type& attribute(const std::string& name) const {
    const Type* value = has(name) ? std::get_if<Type>(&node_.attributes.at(name)) : nullptr;
    require(value != nullptr, "the attribute " + name);
    return *value;
  }
  int64_t integer(const std::string& name) const { return attribute<int64_t>(name); }
  double real(const std::string& name) const { return attribute<double>(name); }
  const std::string& text(const std::string& name) const { return attribute<std::string>(name); }
  /// For an attribute that is newer than the schemas, and so gets no default from them.
  template <class Type>
  Type attribute_or(const std::string& name, const Type& fallback) const {
    return has(name) ? attribute<Type>(name) : fallback;
  }
  /// False in the opsets that lack the attribute.
  bool flag(const std::string& name) const { return has(name) && integer(name) != 0; }
  /// An attribute, or the input that later opsets made of it, or else `fallback`.
  Dims list(const std::string& name, size_t index, const Dims& fallback = {}) const;
  /// One entry for each of `count` axes.
  Dims per_axis(const std::string& name, int64_t count, int64_t fallback) const;
  /// Counted from the start.
  int64_t axis(int64_t stated, int64_t rank) const;
  int64_t axis() const { return axis(integer("axis"), input(0).rank()); }

  /// Leaves out a node that breaks ONNX's rules; `what` is what was expected.
  void require(bool holds, const std::string& what) const;
  /// Leaves out a node that is valid, but that Assay's ops cannot express.
  [[noreturn]] void lacks(const std::string& feature) const;
  /// Leaves out a node with a newer attribute or input that its translation has not looked at.
  void require_all_read() const;

 private:
  const OnnxNode& node_;
  std::vector<std::optional<Value>> inputs_;
  mutable std::set<std::string> unread_;
};

/// Gives a value for each of the node's outputs.
using Translation = std::function<Values(const BoundNode&)>;
using Translations = std::map<std::string, Translation>;

void add_attention_ops(Translations& all);
void add_conversion_ops(Translations& all);
void add_einsum(Translations& all);
void add_elementwise_ops(Translations& all);
void add_indexing_ops(Translations& all);
void add_layer_ops(Translations& all);
void add_move_ops(Translations& all);
void add_normalization_ops(Translations& all);
void add_reduction_ops(Translations& all);
void add_shape_ops(Translations& all);
void add_training_ops(Translations& all);

/// Leaves the node out if it has none.
const Translation& translation_for(const OnnxNode& node);

/// Whether the result is known without running anything.
bool is_constant_op(const std::string& op);

/// These two leave out a type that Assay lacks.
DType dtype_of(int64_t onnx_type);
Array array_of(const OnnxTensor& tensor);

// What several translations share.

/// Exactly, if it is an integer.
Attribute number_at(const Array& values, int64_t index);
/// From `begin` up to `end`.
Dims counting(int64_t begin, int64_t end);
/// `value` with its axes at `axis` and on among `rank`, so that it broadcasts.
Value aligned_at(const Value& value, int64_t axis, int64_t rank);
/// A matrix whose rows hold the axes from `axis` on.
Value flattened_at(const Value& value, int64_t axis);
/// `count` slices along `axis`, each from where `source` says.
Value picked_along(const BoundNode& node, const Value& x, int64_t axis, int64_t count,
                   const std::function<int64_t(int64_t)>& source);
Value concatenated(Draft& draft, const Values& parts, int64_t axis);
Value permuted(Draft& draft, const Value& x, const Dims& order);
Value log_softmax_along(Draft& draft, const Value& x, int64_t axis);
/// From the inputs with the scale and the zero point; either may be absent.
Quantization quantization_of(const BoundNode& node, std::optional<size_t> scale, size_t zero_point,
                             int64_t axis);

}  // namespace assay::importer
