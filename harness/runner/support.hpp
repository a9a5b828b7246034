// What backends say that they can do, asked with real problems.
#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "harness/runner/result.hpp"

namespace assay::harness {

/// One backend's answers for one op on one type.
struct Support {
  size_t problems = 0;
  size_t supported = 0;
  std::set<std::string> algorithms;
  std::string reason;  ///< For the first problem that is not supported.
};

/// The type of a problem's data, as opposed to that of its indices or conditions.
struct DataType {
  DType dtype = DType::f32;
  bool quantized = false;
  auto operator<=>(const DataType&) const = default;
};
DataType data_type_of(const Problem& problem);

/// By op and type, with an entry for each open backend.
using SupportMatrix = std::map<std::pair<std::string, DataType>, std::vector<Support>>;

/// Lists the algorithms for every operation of the cases. Nothing is built or run.
SupportMatrix survey_support(const std::vector<Case>& cases, Backends& backends,
                             const RunOptions& options);

}  // namespace assay::harness
