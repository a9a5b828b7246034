// A case in the making, whatever it is imported from. Each step is checked as it is added.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "assay/program.hpp"
#include "harness/cases/node.hpp"
#include "reference/arrays/array.hpp"

namespace assay::importer {

using host::Attributes;
using reference::Array;

/// A tensor of a draft, or a view of one.
struct Value {
  host::View view;
  harness::NodePtr node;  ///< As a step of a spec names it.

  const std::string& name() const { return view.tensor.name; }
  const Dims& shape() const { return view.tensor.shape; }
  DType dtype() const { return view.tensor.dtype; }
  int64_t rank() const { return view.tensor.rank(); }
  int64_t size() const { return view.tensor.element_count(); }

  Value reshape(const Dims& extents) const;
  Value transpose(const Dims& order) const;
  Value slice(int64_t axis, int64_t begin, int64_t end, int64_t step) const;
};
using Values = std::vector<Value>;

struct Operand {
  std::string name;
  Value value;
};
using Operands = std::vector<Operand>;

/// An output of a step. What it does not state, the op infers.
struct Output {
  std::string name = "y";
  std::optional<DType> dtype;
  std::optional<Dims> shape;
  std::optional<Quantization> quantization;
};

struct Step {
  std::string op;
  Operands inputs;
  Operands outputs;
  Attributes attributes;
};

/// Every tensor is row-major, and is written once.
class Draft {
 public:
  /// `tensor.name` is only a suggestion. With no values, the harness will make some.
  Value input(Tensor tensor, std::optional<Array> values);
  Value integers(const Dims& values);
  Value reals(const std::vector<double>& values, DType dtype);
  bool is_input(const Value& value) const {
    return program_.find(value.name())->role == host::Program::Role::input;
  }
  bool is_stated(const Value& value) const { return stated_.contains(value.name()); }
  /// For an input that the harness makes, such as a variance, or an index that a formula reads.
  void limit(const Value& value, double low, double high) { ranges_[value.name()] = {low, high}; }
  /// The two ends, or nothing.
  std::vector<double> range_of(const Value& value) const {
    return ranges_.contains(value.name()) ? ranges_.at(value.name()) : std::vector<double>();
  }

  Values call(const std::string& op, Operands inputs, Attributes attributes,
              const std::vector<Output>& outputs);
  Value apply(const std::string& op, Operands inputs, Attributes attributes = {},
              const Output& output = {});
  Value formula(const std::string& text, Operands inputs, const Output& output = {});

  /// In row-major order. The reference computes what is not stated, such as a shape.
  Array values_of(const Value& value) const;

  /// Makes a result of a value that nothing is expected of.
  void keep(const Value& value) { kept_.insert(value.name()); }
  void expect(const Value& value, Array values);
  /// Null if the tensor has no expected result.
  const Array* expected(const Value& value) const;
  /// Those that lead to a result that is expected or kept.
  std::vector<const Step*> needed_steps() const;
  /// Of the needed steps.
  double flops() const;
  const host::View& whole(const Value& value) const { return program_.find(value.name())->whole; }

 private:
  std::string unused_name(const std::string& suggestion) const;
  const Array& contents(const std::string& name) const;

  host::Program program_;
  std::vector<Step> steps_;  ///< One for each of the program's.
  std::map<std::string, Array> stated_;
  std::map<std::string, Array> expected_;
  std::set<std::string> kept_;
  std::map<std::string, std::vector<double>> ranges_;
  mutable std::map<std::string, Array> computed_;
};

}  // namespace assay::importer
