// Ops as data: their operands, attributes, shape rules and costs.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assay/problem.hpp"

namespace assay {

struct OperandDefinition {
  std::string name;
  std::string summary;
  bool optional = false;
  /// For an output: the inputs whose memory it may take over, as an identical view.
  std::vector<std::string> may_alias;
};

enum class AttributeType {
  boolean,
  integer,
  real,
  number,  ///< A real, or an integer that stays exact.
  text,
  choice,         ///< A string from `choices`.
  int_per_axis,   ///< One integer or a list; canonically a list.
  bool_per_axis,  ///< One bool or a list of 0 and 1; canonically a list.
  padding,        ///< One integer, a list, pairs or "same"; canonically pairs.
};

struct AttributeDefinition {
  std::string name;
  AttributeType type;
  std::optional<Attribute> fallback;  ///< None if the attribute is required.
  std::string summary;
  std::vector<std::string> choices;
};

struct OperandNames {
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
};

/// The most that an op does to make one result from several elements. It decides which contracts
/// an algorithm may declare, and each value allows all that those before it do.
enum class Combination {
  none,         ///< It maps or moves single elements.
  choice,       ///< It picks one of several, as a maximum does.
  sum,          ///< It adds or multiplies them up.
  products,     ///< It sums products of two factors.
  convolution,  ///< It does so over a window of more than one tap.
};

struct OpDefinition {
  std::string name;
  uint32_t version = 1;
  std::string summary;
  std::vector<OperandDefinition> inputs;
  std::vector<OperandDefinition> outputs;
  std::vector<AttributeDefinition> attributes;

  /// Changes the type of an operand whose type nobody stated from the case's own, where the op
  /// calls for another. The problem holds the attributes and the operands before this one.
  std::function<void(const Problem&, Tensor&)> suggest_type;
  /// The shape of an output from the inputs and attributes, or nothing if it must be stated.
  std::function<std::optional<Dims>(const Problem&, std::string_view output)> infer_shape;
  /// Checks what the general rules cannot, and makes per-axis attributes canonical.
  std::function<void(Problem&)> check;
  /// Useful operations, a multiply-add counting as two.
  std::function<double(const Problem&)> flops;
  /// Optional, for an op that uses only part of an operand: the most elements of it that move.
  std::function<int64_t(const Problem&, const Tensor&)> elements_moved;
  /// Set for an op whose operands have any names, so that `inputs` and `outputs` only document it
  /// and `check` says what an output may alias. From a problem with only its attributes, it puts
  /// the stated names in the order to describe them in, and adds the outputs that go unstated.
  std::function<void(const Problem&, OperandNames&)> name_operands;
  Combination combination = Combination::none;
  /// Whether operands of 8-bit floats and 4-bit integers are left to `check`. Else they are
  /// refused.
  bool takes_narrow_types = false;
};

using OpRegistry = std::map<std::string, OpDefinition, std::less<>>;

const OpRegistry& all_ops();
/// Null for an op that Assay does not define.
const OpDefinition* find_op(std::string_view name);
/// Null also for a user's op that has the name of one of Assay's.
const OpDefinition* find_op(const Problem& problem);

/// The stated definer, if any. Otherwise `presumed`, unless the name can only be one party's.
Definer definer_of(const Problem& problem, Definer presumed);

/// Checks the types of the problem's attributes, and adds the missing ones' defaults.
void resolve_attributes(const OpDefinition& op, Problem& problem);

/// Validates a problem and returns its canonical form, with operands in the same order.
/// Of an op that Assay does not define, only the tensors are checked.
Problem resolve(Problem problem);

/// Of a resolved problem. An op that Assay does not define may do anything.
Combination combination_of(const Problem& problem);

/// The least work that solves a resolved problem.
struct Cost {
  double flops = 0;
  double bytes = 0;  ///< Each operand's distinct elements, moved once.
};
Cost cost_of(const Problem& problem);

}  // namespace assay
