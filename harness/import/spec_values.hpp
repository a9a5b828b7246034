// Numbers, strings and attributes as YAML that reads back as the same.
#pragma once

#include <string>

#include "harness/import/draft.hpp"

namespace assay::importer {

std::string quoted_text(const std::string& text);
std::string values_text(const Array& values);
std::string attributes_text(const Attributes& attributes);

}  // namespace assay::importer
