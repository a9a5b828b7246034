// A model's own functions, which exporters make of modules and of composite ops.
#pragma once

#include <onnx/onnx_pb.h>

namespace assay::importer {

/// Replaces each call in the graph and its subgraphs with the function's nodes.
/// Throws std::runtime_error if functions call each other without end.
void inline_functions(onnx::ModelProto& model);

}  // namespace assay::importer
