// What is known of a node that gives no case: the shape of its result, and its work.
#pragma once

#include "harness/import/onnx/model.hpp"

namespace assay::importer {

/// For ops that libonnx may not know, or gets wrong. `known` need not have the node's inputs.
std::optional<OnnxTensor> first_output_by_rule(const OnnxNode& node, const OnnxTensors& known);

/// A product's as Assay counts them, and otherwise one for each element. Nothing if that would
/// mislead, or if a shape is not `known`.
std::optional<double> estimated_flops(const OnnxNode& node, const OnnxTensors& known);

}  // namespace assay::importer
