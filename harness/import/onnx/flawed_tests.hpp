// Tests that ONNX has shipped with an expected output that its own node does not give.
#pragma once

#include "harness/import/onnx/model.hpp"

namespace assay::importer {

/// Each is known by its flaw as well as its name, so a mended one is imported.
void leave_out_if_flawed(const std::string& test, const OnnxModel& model,
                         const std::vector<OnnxTensor>& inputs,
                         const std::vector<OnnxTensor>& outputs);

}  // namespace assay::importer
