// What a model leaves open, and the user gives.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "assay/tensor.hpp"

namespace assay::importer {

struct GivenShape {
  Dims shape;
  std::optional<DType> dtype;
};

struct GivenShapes {
  /// By the model's name for it. An input's extent with no name is called INPUT:AXIS.
  std::map<std::string, int64_t> extents;
  std::map<std::string, GivenShape> tensors;
};

}  // namespace assay::importer
