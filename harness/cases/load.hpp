// Spec files and folders as cases.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/cases/case.hpp"

namespace assay::harness {

/// The cases of a spec's text. `file` goes into positions, and locates .npy files.
/// `math` replaces that of every case and step.
std::vector<Case> parse_spec(const std::string& text, const std::string& file,
                             std::optional<Math> math = {});

/// Folders are searched for .yaml and .yml files, in the order of their paths. Ids are unique.
/// Throws SpecError, or an Error for a path that cannot be read.
std::vector<Case> load_specs(const std::vector<std::filesystem::path>& paths,
                             std::optional<Math> math = {});

}  // namespace assay::harness
