// A case of a spec file, checked and ready to run.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "assay/op.hpp"
#include "assay/program.hpp"
#include "harness/spec/node.hpp"
#include "harness/verdict/examination.hpp"
#include "reference/oracle.hpp"

namespace assay::harness {

/// Cases with this tag run only when it is asked for.
inline constexpr std::string_view large_tag = "large";
/// Stands for the op of a case that has steps.
inline constexpr std::string_view program_op = "program";

/// What a case's `reference` says of an op that Assay does not define.
struct OpMeaning {
  reference::Oracle oracle;
  double flops = 0;
};

struct AbiCase;

struct Case {
  std::string id;
  Position position;
  std::vector<std::string> tags;
  std::optional<int64_t> count;  ///< How often a model has this layer.
  /// Resolved. For a program it only lists the inputs, and as outputs all that the steps write.
  Problem problem;
  std::vector<OperandData> data;  ///< One per operand.
  Status expected_fault = Status::ok;
  /// The keys as they were written, but for the name, the tags and the tensors.
  NodePtr settings;
  std::shared_ptr<const OpMeaning> meaning;  ///< Null for one of Assay's ops.

  host::Program program;
  std::vector<Case> steps;  ///< Each step of the program as a case of its own, with no values.
  std::string program_id;   ///< Of the program that this case is a step of.

  std::shared_ptr<const AbiCase> abi;  ///< Null unless this is a check of the ABI.

  bool has_tag(std::string_view tag) const { return std::ranges::find(tags, tag) != tags.end(); }
  bool is_program() const { return !steps.empty(); }
  /// What plugins are asked to solve: the steps' problems, or the case's own.
  std::vector<const Problem*> operations() const;
  Cost cost() const;
  const reference::Oracle& oracle() const;
};

/// From the keys of one point of a sweep. Throws SpecError.
Case read_case(const std::string& id, const Node& keys);

}  // namespace assay::harness
