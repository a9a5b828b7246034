// Edits that change several shapes together. Which of them an op allows is found by trying.
#pragma once

#include <vector>

#include "harness/fuzz/draft.hpp"

namespace assay::harness {

struct ExtentPlace {
  size_t operand;
  int axis;
  bool operator==(const ExtentPlace&) const = default;
};
using ExtentGroup = std::vector<ExtentPlace>;

int64_t extent_at(const Draft& draft, ExtentPlace place);
/// Every extent that is not derived.
ExtentGroup free_extents(const Draft& draft);
/// The sets of extents, each with `place` first, that may have to change with it.
std::vector<ExtentGroup> groups_around(const Draft& draft, ExtentPlace place);

/// Changes the first extent to `extent`, and the others in proportion. With `and_attributes`, so
/// does an integer attribute that equals it, such as `groups`.
void resize(Draft& draft, const ExtentGroup& group, int64_t extent, bool and_attributes);

/// These count axes from the last, as broadcasting and per-axis attributes do.
void insert_axis(Draft& draft, int from_last, int64_t extent);
void remove_axis(Draft& draft, int from_last);
int highest_rank(const Draft& draft);

}  // namespace assay::harness
