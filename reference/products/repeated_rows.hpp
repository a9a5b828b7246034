// A large product is checked in full against a small reference, if its first factor has few
// distinct rows. A row is a slice along the first axis: for a convolution, an image.
#pragma once

#include <optional>

#include "reference/oracle.hpp"

namespace assay::reference {

/// How many distinct rows a trial should have, if each output sums `terms`; nothing if that would
/// save little. Rows may be of several `kinds`, and then equal ones of each give other results.
std::optional<int64_t> affordable_rows(const Tensor& a, const Tensor& y, int64_t terms,
                                       int64_t kinds = 1);

/// Has each data set draw the rows of these inputs, all alike, from so many `distinct` ones.
void repeat_rows(std::vector<DataSet>& sets, const std::vector<std::string>& inputs,
                 int64_t distinct);

/// Row i of the result is row `sources[i]` of `from`, which has so many.
Array rows_of(const Array& from, int64_t rows, const Dims& sources);

struct RowGroups {
  Dims firsts;    ///< The first row of each group of equal ones.
  Dims group_of;  ///< For each row.
};
/// Equal rows join one group if they are of one kind. `kinds` is empty, or has one for each row.
RowGroups group_rows(const Array& array, int64_t rows, const Dims& kinds = {});

/// Gets the problem on the first row of each group of `a`, may adapt it further, and solves it.
using ExpectFirsts = std::function<Expected(Problem&, Inputs&)>;
Expected expect_by_groups(const Problem& problem, const Inputs& inputs, std::string_view a,
                          const RowGroups& groups, const ExpectFirsts& expect);

}  // namespace assay::reference
