// A case of a spec file, checked and ready to run.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "assay/op.hpp"
#include "assay/program.hpp"
#include "harness/cases/abi_check.hpp"
#include "harness/cases/node.hpp"
#include "harness/verdict/examination.hpp"
#include "reference/oracle.hpp"

namespace assay::harness {

/// Cases with this tag run only when it is asked for.
inline constexpr std::string_view large_tag = "large";
inline constexpr std::string_view abi_tag = "abi";
/// Stands for the op of a case that has steps.
inline constexpr std::string_view program_op = "program";

struct Case;

/// What a case's `reference` says of an op that Assay does not define.
struct OpMeaning {
  reference::Oracle oracle;
  double flops = 0;
  /// The definition in Assay's own ops, with this id: an `expr`, or a program. Throws Error or
  /// SpecError if they cannot express it.
  std::function<Case(const std::string& id)> as_case;
};

/// One op: a plain case, or a step of a program.
struct OpCase {
  std::shared_ptr<const OpMeaning> meaning;  ///< Null for one of Assay's ops.
};

struct ProgramCase {
  host::Program program;
  std::vector<Case> steps;  ///< Each as a case of its own, with no values.
};

struct AbiCase {
  AbiCheck check;
  /// The op's small cases, the most suitable first. A backend is checked on one that it takes.
  std::shared_ptr<const std::vector<Case>> subjects;
};

/// What all kinds of case have: an id, and tensors with their data.
struct Case {
  std::string id;
  std::string parent_id;  ///< Of the program that this case is a step of.
  Position position;
  std::vector<std::string> tags;
  std::optional<int64_t> count;  ///< How often a model has this layer.
  /// Resolved. For a program it only lists the inputs, and as outputs all that the steps write.
  Problem problem;
  std::vector<OperandData> data;  ///< One per operand.
  Status expected_fault = Status::ok;
  /// The keys as they were written, but for the name, the tags and the tensors.
  NodePtr settings;
  std::variant<OpCase, ProgramCase, AbiCase> kind;

  bool has_tag(std::string_view tag) const { return std::ranges::find(tags, tag) != tags.end(); }
  /// What plugins are asked to solve: a program's steps, or else the case itself.
  std::span<const Case> operations() const;
  Cost cost() const;
  /// Selects the case's random data.
  uint64_t data_key(uint64_t seed) const { return stable_hash(concat(seed, ":", id)); }

  // These two throw for a case of another kind.
  const reference::Oracle& oracle() const;
  const host::Program& program() const { return std::get<ProgramCase>(kind).program; }
};

/// The indices of the operations whose problems no earlier one has.
std::vector<size_t> distinct_operations(const Case& spec_case);

/// From the keys of one point of a sweep. Throws SpecError.
Case read_case(const std::string& id, const Node& keys);

}  // namespace assay::harness
