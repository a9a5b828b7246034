// What libonnx knows of an op: which nodes are valid, their defaults, and their outputs' shapes.
#pragma once

#include <onnx/onnx_pb.h>

#include "harness/import/onnx/model.hpp"

namespace assay::importer {

/// Fills in the node's `version`, `fault`, `newer` and `alone`, and gives the attributes that it
/// leaves to their defaults. The default domain is empty.
std::vector<onnx::AttributeProto> apply_schema(const onnx::NodeProto& message,
                                               const std::string& domain, int64_t opset,
                                               OnnxNode& node);

std::vector<onnx::ValueInfoProto> infer_outputs(const OnnxNode& node, const OnnxTensors& inputs);

}  // namespace assay::importer
