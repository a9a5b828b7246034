#include "harness/import/onnx/reader/tensors.hpp"

#include <algorithm>
#include <bit>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace assay::importer {
namespace {

static_assert(std::endian::native == std::endian::little, "as ONNX's raw data is");

std::string inline_bytes(const onnx::TensorProto& message, size_t element_bytes) {
  std::string bytes = message.raw_data();
  const auto append_low_bytes = [&](const auto& numbers) {
    for (const auto number : numbers) {
      bytes.append(reinterpret_cast<const char*>(&number), std::min(element_bytes, sizeof(number)));
    }
  };
  append_low_bytes(message.float_data());
  append_low_bytes(message.double_data());
  append_low_bytes(message.int32_data());
  append_low_bytes(message.int64_data());
  return bytes;
}

/// Nothing if the file is missing: a model's layers do not depend on its weights.
std::optional<std::string> external_bytes(const onnx::TensorProto& message, int64_t size,
                                          const std::filesystem::path& folder) {
  std::map<std::string, std::string> keys{{"offset", "0"}};
  for (const auto& entry : message.external_data()) keys[entry.key()] = entry.value();
  const std::filesystem::path location = std::filesystem::path(keys["location"]).lexically_normal();
  // A model must not copy another of the user's files into the spec.
  if (location.is_absolute() || (!location.empty() && *location.begin() == "..")) {
    throw std::runtime_error(concat("the data of ", message.name(), " lies outside its folder"));
  }
  if (!is_regular_file(folder / location)) return std::nullopt;
  int64_t offset = -1;
  const bool has_offset = !(std::istringstream(keys["offset"]) >> offset).fail();
  std::string bytes(size, '\0');
  std::ifstream file(folder / location, std::ios::binary);
  if (!has_offset || !file.seekg(offset).read(bytes.data(), size)) {
    throw std::runtime_error(concat(location.string(), " lacks the data of ", message.name()));
  }
  return bytes;
}

std::string one_to_a_byte(const std::string& pairs, int64_t count) {
  std::string bytes(count, '\0');
  for (int64_t at = 0; at < count; ++at) bytes[at] = pairs[at / 2] >> at % 2 * 4 & 15;
  return bytes;
}

}  // namespace

OnnxTensor plain_tensor(const onnx::TensorProto& message, const TensorSource& source) {
  const int type = message.data_type();
  if (type == onnx::TensorProto::UNDEFINED) throw std::runtime_error("a tensor has no type");
  OnnxTensor tensor = onnx_tensor_of_type(type);
  tensor.shape.assign(message.dims().begin(), message.dims().end());
  const int64_t element_bytes = size_of(tensor.dtype);
  int64_t size = element_bytes;
  for (const int64_t extent : tensor.shape) {
    if (extent < 0 || __builtin_mul_overflow(size, extent, &size)) {
      throw std::runtime_error(concat("a tensor has the shape ", tensor.shape));
    }
  }
  if (!tensor.foreign_type.empty()) {
    const std::string& name = onnx::TensorProto_DataType_Name(type);
    if (!name.empty()) tensor.foreign_type = name;
    return tensor;
  }
  const int64_t count = size / element_bytes;
  if (count > source.max_elements) return tensor;
  size = bytes_for(tensor.dtype, count);
  tensor.bytes = message.data_location() == onnx::TensorProto::EXTERNAL
                     ? external_bytes(message, size, source.folder)
                     : inline_bytes(message, element_bytes);
  if (tensor.bytes && std::ssize(*tensor.bytes) != size) {
    throw std::runtime_error("a tensor's data does not fill its shape");
  }
  if (tensor.bytes && is_packed(tensor.dtype)) tensor.bytes = one_to_a_byte(*tensor.bytes, count);
  return tensor;
}

}  // namespace assay::importer
