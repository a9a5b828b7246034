// Makes a Graph's nodes from tensor operations, and says which of them a kernel may round.
#pragma once

#include "reference/defined/graph.hpp"

namespace assay::reference::defined {

/// A tensor: a node, seen through a window. Moving or broadcasting it makes no node.
struct Value {
  int node = -1;
  Window window;

  static Value of(int node, Dims shape);
  const Dims& shape() const { return window.shape; }
  int rank() const { return static_cast<int>(shape().size()); }

  Value broadcast(const Dims& to) const;
  Value transposed(const Dims& order) const;
  /// With `count` more axes of one element, in front of `axis`.
  Value with_axes(int axis, int count) const;
};

class Builder {
 public:
  /// `narrows` is false if a kernel must keep every intermediate in its working type.
  explicit Builder(bool narrows) : narrows_(narrows) {}

  /// The types of the nodes that follow: what they are computed in, and may be rounded to.
  void set_types(DType working, DType narrow);
  DType working_type() const { return working_; }
  DType arithmetic_type(DType dtype) const;

  Graph& graph() { return graph_; }
  const Node& node_of(const Value& value) const { return graph_.nodes[value.node]; }
  /// Works out what the node's kind and operands imply.
  int add(Node node);
  /// A node with exactly the value's elements, in order.
  int dense(const Value& value);
  Value reshaped(const Value& value, Dims shape) {
    return Value::of(dense(value), std::move(shape));
  }

  Value input(int index, const Tensor& tensor);
  Value constant(Real value, DType type);
  /// Each element's coordinate on one axis.
  Value iota(const Dims& shape, int axis);
  /// The operands broadcast. `type` is the result's.
  Value map(const std::string& function, std::vector<Value> operands, DType type);
  Value cast(const Value& x, DType dtype);
  /// A kernel may hold `x` in the float type `dtype`, where that is narrower than it is.
  Value held_in(const Value& x, DType dtype);
  /// As a tensor of type `dtype` holds it, but for a float's rounding.
  Value stored(const Value& x, DType dtype);

  // Reduced axes stay, with extent 1.
  Value sum(const Value& x, const Dims& axes, bool is_mean);
  /// `node` has a kind, and what else cannot be told from `x`; it gives `count` for each line.
  Value along(Node node, const Value& x, const Dims& axes, int64_t count);
  Value extreme(const std::string& function, const Value& x, const Dims& axes);
  Value matmul(const Value& a, const Value& b);
  /// `index` has the shape of the result, which differs from that of `x` in `index_rank` axes that
  /// take the place of `axis`.
  Value gather(const Value& x, const Value& index, int axis, int index_rank);
  /// `function` is as for Kind::scatter. `index` and `terms` have one shape.
  Value scatter(const std::string& function, const Value& x, const Value& index, const Value& terms,
                int axis);
  Value concat(const std::vector<Value>& parts, int axis);

 private:
  Value quotient(const Value& a, const Value& b);
  Value folded(const std::string& function, const std::vector<Value>& operands);
  DType narrow_type_of(const Node& node) const;

  bool narrows_;
  DType working_ = DType::f32;
  DType narrow_ = DType::f32;
  Graph graph_;
};

bool is_comparison(std::string_view function);

}  // namespace assay::reference::defined
