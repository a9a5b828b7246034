// The file of --html: one page that needs no other file, and no script but to sort and filter.
#pragma once

#include <string>

#include "harness/record/run.hpp"

namespace assay::harness {

std::string html_text(const RunRecord& run);

}  // namespace assay::harness
