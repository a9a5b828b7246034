// The MIOpenDriver command lines in a text, such as what MIOPEN_ENABLE_LOGGING_CMD=1 prints.
#pragma once

#include <filesystem>

#include "harness/import/imported_spec.hpp"

namespace assay::importer {

/// Adds each distinct problem, and skips the lines that have no command. Ids start with `name`.
void import_miopen_log(const std::filesystem::path& file, const std::string& name,
                       ImportedSpec& spec);

}  // namespace assay::importer
