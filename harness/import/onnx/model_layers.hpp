// An ONNX model as its distinct layers: shapes and attributes, without the weights.
#pragma once

#include "harness/import/onnx/model.hpp"
#include "harness/import/onnx/model_shapes.hpp"

namespace assay::importer {

/// Ids start with `name`. The spec's last note says what share of the model it has.
void import_onnx_model(const OnnxReader& reader, const std::filesystem::path& file,
                       const std::string& name, const GivenShapes& given, ImportedSpec& spec);

}  // namespace assay::importer
