// An op with descriptions of its operands: everything but the data.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "assay/error.hpp"
#include "assay/tensor.hpp"

namespace assay {

/// Each allows all that the one before does.
enum class Math : AssayMath {
  strict = ASSAY_MATH_STRICT,
  tf32 = ASSAY_MATH_TF32,
  fast = ASSAY_MATH_FAST,
};
/// In the order of their values.
inline const std::vector<std::string> math_names{"strict", "tf32", "fast"};
std::string to_string(Math math);

/// Whose definition an op's name stands for. A user may give an op of their own any name.
enum class Definer : AssayDefiner {
  unstated = ASSAY_DEFINER_UNSTATED,
  assay = ASSAY_DEFINER_ASSAY,
  user = ASSAY_DEFINER_USER,
};

struct IntPair {
  int64_t before;
  int64_t after;
  bool operator==(const IntPair&) const = default;
};
using IntPairs = std::vector<IntPair>;

/// The alternatives are in the order of AssayAttributeKind.
using Attribute =
    std::variant<bool, int64_t, double, std::string, Dims, std::vector<double>, IntPairs>;
std::string describe(const Attribute& attribute);

struct Problem {
  std::string op;
  uint32_t version = 1;
  Math math = Math::strict;
  std::vector<Tensor> inputs;
  std::vector<Tensor> outputs;
  std::map<std::string, Attribute, std::less<>> attributes;
  Definer definer = Definer::unstated;

  /// Whether this is Assay's op `name`, and not a user's of the same name.
  bool is(std::string_view name) const { return op == name && definer != Definer::user; }

  /// Operands are numbered as they are bound: inputs, then outputs.
  size_t operand_count() const { return inputs.size() + outputs.size(); }
  const Tensor& operand(size_t index) const;
  /// Null if the problem has no such operand.
  const Tensor* find(std::string_view name) const;
  size_t index_of(std::string_view name) const;
  const Tensor& operator[](std::string_view name) const { return operand(index_of(name)); }

  /// An attribute of a resolved problem, in its canonical type.
  template <class Value>
  const Value& attribute(std::string_view name) const {
    const auto found = attributes.find(name);
    const Value* value = found == attributes.end() ? nullptr : std::get_if<Value>(&found->second);
    if (value == nullptr) refuse(name, op, " has no attribute '", name, "' of the expected type");
    return *value;
  }

  bool operator==(const Problem&) const = default;
};

/// One line that holds all of a resolved problem, whatever the order of its operands.
/// Tuning files are keyed by it, so its form is fixed.
std::string canonical_text(const Problem& problem);
std::string problem_hash(const Problem& problem);

}  // namespace assay
