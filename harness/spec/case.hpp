// A case of a spec file, checked and ready to run.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "assay/problem.hpp"
#include "harness/spec/node.hpp"
#include "harness/verdict/examination.hpp"

namespace assay::harness {

/// Cases with this tag run only when it is asked for.
inline constexpr std::string_view large_tag = "large";

struct Case {
  std::string id;
  Position position;
  std::vector<std::string> tags;
  Problem problem;                ///< Resolved.
  std::vector<OperandData> data;  ///< One per operand.
  Status expected_fault = Status::ok;

  bool has_tag(std::string_view tag) const { return std::ranges::find(tags, tag) != tags.end(); }
};

/// From the keys of one point of a sweep. Throws SpecError.
Case read_case(const std::string& id, const Node& keys);

}  // namespace assay::harness
