// `assay import FILE.py`, which leaves the tracing to the Python package.
#pragma once

#include "harness/cli/arguments.hpp"
#include "harness/import/imported_spec.hpp"

namespace assay::cli {

/// Adds a KernelBench problem as one case.
void import_python_problem(const ImportArguments& arguments, const std::string& name,
                           importer::ImportedSpec& spec);

}  // namespace assay::cli
