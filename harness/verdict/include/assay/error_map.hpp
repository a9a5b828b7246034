// Where in an output the wrong elements lie, as a small picture.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace assay {

/// A grid over the two axes on which the errors are most confined; the others are summed over.
/// Of an axis with E indices and B cells, index i lies in cell i * B / E.
struct ErrorMap {
  std::string output;
  std::vector<int64_t> shape;
  std::optional<int64_t> row_axis;  ///< None if the output has too few axes longer than 1.
  std::optional<int64_t> column_axis;
  /// A string per row and a digit per cell: the share of wrong elements in ninths, rounded up.
  std::vector<std::string> density;
};

}  // namespace assay
