// A case in a form that can be edited: a change to one extent leaves its layouts meaningful.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/cases/case.hpp"

namespace assay::harness {

/// How an axis lies in memory, whatever the extents.
struct AxisPlacement {
  int64_t depth = 0;  ///< The axis of least depth is the innermost.
  int64_t gap = 0;    ///< Added to the dense stride. A negative one makes an input overlap itself.
  bool broadcasts = false;
};

struct DraftOperand {
  Tensor tensor;  ///< Its strides follow from `axes`.
  std::vector<AxisPlacement> axes;
  int64_t offset = 0;
  bool is_output = false;
  bool is_derived = false;  ///< The op computes its shape from the others'.

  /// Dense and row-major.
  void pack();
};

/// It need not be valid, and has no stated data.
struct Draft {
  explicit Draft(const Case& spec_case);

  std::string op;
  Math math;
  decltype(Problem::attributes) attributes;
  std::vector<DraftOperand> operands;
  NodePtr reference;  ///< Of a user's op.

  /// Removes an operand, and every alias of it.
  void remove(size_t operand);
};

/// Updates the derived shapes, and reads the draft as a spec's case. Nothing if it is refused.
std::optional<Case> case_of(Draft& draft, const std::string& id);

/// False if no indices or lengths are valid, as for an empty axis or lengths that share an address.
/// `key` selects the data, as for an Examination.
bool has_valid_data(const Case& spec_case, uint64_t key);

/// Equal texts mean equal cases.
std::string identity_of(const Case& spec_case);

}  // namespace assay::harness
