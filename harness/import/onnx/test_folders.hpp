// ONNX's test folders: a model.onnx beside test_data_set_N/{input,output}_N.pb.
#pragma once

#include <filesystem>

#include "harness/import/imported_spec.hpp"
#include "harness/import/onnx/model.hpp"

namespace assay::importer {

/// Adds each test at or below `source`, as a case or as left out. A damaged file is an error.
/// An id is the test's path from `source`, under `prefix` if that is not empty.
void import_onnx_tests(const OnnxReader& reader, const std::filesystem::path& source,
                       const std::filesystem::path& prefix, ImportedSpec& spec);

}  // namespace assay::importer
