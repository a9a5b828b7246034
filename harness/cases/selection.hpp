// Which cases to run.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/cases/case.hpp"

namespace assay::harness {

/// `*` is any text and `?` any character. Brackets, which ids are full of, are literal.
bool matches_glob(std::string_view pattern, std::string_view text);

/// A case must match one entry of each list that is not empty.
struct Selection {
  std::vector<std::string> filters;
  std::vector<std::string> ops;
  std::vector<std::string> tags;
  std::vector<std::string> dtypes;  ///< Of the data, by their own names; with a q, only quantized.
  size_t shard = 1;                 ///< From 1 to shard_count.
  size_t shard_count = 1;
};

struct SelectedCases {
  std::vector<Case> cases;
  size_t large_left_out = 0;
  uint64_t hash = 0;  ///< Of the cases of all shards, in their order.
};

bool has_selected_type(const Case& spec_case, const Selection& selection);

/// From each case of one of Assay's ops that can do without it. Throws an Error if no op can.
void remove_output(std::vector<Case>& cases, const std::string& name);

/// Throws an Error, which says why, if no case matches. A shard may be empty.
SelectedCases select_cases(std::vector<Case> cases, const Selection& selection);

}  // namespace assay::harness
