// The results file, to and from the record of a run.
#pragma once

#include <string>

#include "harness/record/run.hpp"

namespace assay::harness {

enum class JsonLayout { indented, one_line };

std::string results_text(const RunRecord& run, JsonLayout layout = JsonLayout::indented);

/// Ignores fields that it does not know. Throws an Error that names `file` for a text that is
/// damaged, of another kind or of a later version.
RunRecord parse_results(const std::string& text, const std::string& file);
RunRecord read_results_file(const std::string& file);

}  // namespace assay::harness
