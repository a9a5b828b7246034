// ONNX's tensors as plain data, from the message or from a file beside the model.
#pragma once

#include <onnx/onnx_pb.h>

#include "harness/import/onnx/model.hpp"

namespace assay::importer {

struct TensorSource {
  std::filesystem::path folder;      ///< Of the model.
  int64_t max_elements = INT64_MAX;  ///< A larger tensor gets no data.
};

/// Throws std::runtime_error if it is damaged.
OnnxTensor plain_tensor(const onnx::TensorProto& message, const TensorSource& source);

}  // namespace assay::importer
