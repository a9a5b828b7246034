// An ONNX graph, with its data, as one case.
#pragma once

#include "harness/import/draft.hpp"
#include "harness/import/onnx/model.hpp"

namespace assay::importer {

/// Takes a tensor for each of the model's inputs and outputs. Throws an Error if it is left out.
Draft translate_graph(const OnnxModel& model, const std::vector<OnnxTensor>& inputs,
                      const std::vector<OnnxTensor>& outputs);

}  // namespace assay::importer
