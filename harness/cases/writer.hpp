// A case back as a spec file.
#pragma once

#include <string>
#include <vector>

#include "harness/cases/case.hpp"

namespace assay::harness {

/// Each of the tensor's keys but its data, as in "dtype: f32".
std::vector<std::string> tensor_description(const Tensor& tensor, int64_t offset);

/// A spec of this one case, under its id and with every tensor described in full. `files` has a
/// .npy file, or an empty string, for each operand.
std::string spec_text(const Case& spec_case, const std::vector<std::string>& files);

}  // namespace assay::harness
