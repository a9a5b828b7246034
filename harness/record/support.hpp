// What backends say that they can do, as plain data.
#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "assay/dtype.hpp"

namespace assay::harness {

/// One backend's answers for one op on one type.
struct Support {
  size_t problems = 0;
  size_t supported = 0;
  std::set<std::string> algorithms;
  std::string reason;  ///< For the first problem that is not supported.
};

struct DataType {
  DType dtype = DType::f32;
  bool quantized = false;
  auto operator<=>(const DataType&) const = default;
};

/// By op and type, with an entry for each backend.
using SupportMatrix = std::map<std::pair<std::string, DataType>, std::vector<Support>>;

}  // namespace assay::harness
