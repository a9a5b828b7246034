#include "harness/cases/stated_data.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <unordered_map>

#include "harness/cases/npy.hpp"
#include "reference/arrays/indexing.hpp"
#include "reference/bounds/expected.hpp"

namespace assay::harness {
namespace {

using reference::Array;

/// Each `store` is false if the array's dtype cannot hold the value.
bool store_float(Array& array, int64_t index, double value) {
  array.set_real(index, value);
  if (!is_fp8(array.dtype())) return std::isfinite(array.real(index)) == std::isfinite(value);
  // It has saturated, which would hide the mistake.
  const Tensor element{.dtype = array.dtype()};
  const auto held = reference::Store(element, reference::Store::Mode::overflow)(0, value);
  return std::isfinite(value) ? std::isfinite(held) : std::isnan(value) || std::isinf(held);
}

bool store_integer(Array& array, int64_t index, int64_t value) {
  if (is_float(array.dtype())) return store_float(array, index, static_cast<double>(value));
  array.set_integer(index, value);
  const auto [lowest, highest] = integer_range(array.dtype());
  return value >= lowest && value <= highest;
}

bool store_real(Array& array, int64_t index, double value) {
  if (is_float(array.dtype())) return store_float(array, index, value);
  // From 2^53 on, a double may already have rounded what was written.
  return value == std::trunc(value) && std::abs(value) < 0x1p53 &&
         store_integer(array, index, static_cast<int64_t>(value));
}

bool store_scalar(Array& array, int64_t index, const Node& value) {
  if (!is_float(array.dtype())) {
    if (const auto whole = as_integer(value)) return store_integer(array, index, *whole);
    const auto flag = as_bool(value);
    if (flag && array.dtype() == DType::boolean) return store_integer(array, index, *flag ? 1 : 0);
  }
  const auto real = as_real(value);
  return real && store_real(array, index, *real);
}

std::string values_of_type(DType dtype) {
  if (is_float(dtype)) return concat("a number that does not overflow ", dtype);
  if (dtype == DType::boolean) return "true or false";
  const auto [lowest, highest] = integer_range(dtype);
  return concat("an integer from ", lowest, " to ", highest, ", for ", dtype);
}

const char* special_values_of(DType dtype) {
  return facts_of(dtype).has_infinity ? ", .nan or .inf"
         : facts_of(dtype).has_nan    ? ", or .nan"
                                      : "";
}

void collect_nested(const Node& node, const Tensor& tensor, int axis,
                    std::vector<const Node*>& leaves) {
  if (axis == tensor.rank()) return leaves.push_back(&node);
  if (!node.is_list() || std::ssize(node.items) != tensor.shape[axis]) {
    reject_value(node, concat("axis ", axis, " of the values of ", tensor.name),
                 concat("a list of ", tensor.shape[axis], " for the shape ", tensor.shape));
  }
  for (const NodePtr& item : node.items) collect_nested(*item, tensor, axis + 1, leaves);
}

Array read_values(const Node& values, const Tensor& tensor) {
  std::vector<const Node*> leaves;
  if (!values.is_list()) {
    leaves.push_back(&values);
  } else if (!values.items.empty() && values.items.front()->is_list()) {
    collect_nested(values, tensor, 0, leaves);
  } else {
    for (const NodePtr& item : values.items) leaves.push_back(item.get());
  }
  if (std::ssize(leaves) != tensor.element_count()) {
    reject(values.position, tensor.name, " has ", leaves.size(), " values; expected ",
           tensor.element_count(), " for the shape ", tensor.shape);
  }
  Array array(tensor.dtype, tensor.element_count());
  for (int64_t index = 0; index < array.size(); ++index) {
    if (!store_scalar(array, index, *leaves[index])) {
      reject_value(*leaves[index], "a value of " + tensor.name,
                   values_of_type(tensor.dtype) + special_values_of(tensor.dtype));
    }
  }
  return array;
}

std::filesystem::path path_beside_spec(const Node& file) {
  return std::filesystem::path(*file.position.file).parent_path() / file.text;
}

NpyFile load_npy(const Node& file) {
  read_text(file, "file");
  try {
    return read_npy(path_beside_spec(file));
  } catch (const Error& error) {
    reject(file.position, error.what());
  }
}

Array read_file_values(const Node& file, const Tensor& tensor) {
  NpyFile stored = load_npy(file);
  const bool is_flat = stored.shape == Dims{tensor.element_count()};
  if (stored.shape != tensor.shape && !is_flat) {
    reject(file.position, file.text, " has the shape ", stored.shape, "; expected that of ",
           tensor.name, ", ", tensor.shape);
  }
  const Array& source = stored.values;
  if (source.dtype() == tensor.dtype && !stored.is_untyped) return std::move(stored.values);
  Array array(tensor.dtype, source.size());
  if (stored.is_untyped) {
    if (!is_narrow(tensor.dtype)) {
      reject(file.position, file.text, " does not name the type of its bytes; expected ",
             tensor.name, " to be an 8-bit float or a 4-bit integer, not ", tensor.dtype);
    }
    array.set_each_bits([&](int64_t index) { return source.bits(index); });
    return array;
  }
  for (int64_t index = 0; index < array.size(); ++index) {
    const bool fits = is_float(source.dtype()) ? store_real(array, index, source.real(index))
                                               : store_integer(array, index, source.integer(index));
    if (!fits) {
      reject(file.position, "element ", index, " of ", file.text, " is ", source.real(index),
             "; expected ", values_of_type(tensor.dtype));
    }
  }
  return array;
}

ValueRange read_range(const Node& range, const Tensor& tensor) {
  if (range.items.size() != 2) reject_value(range, "range", "[low, high]");
  Array ends(tensor.dtype, 1);
  for (const NodePtr& end : range.items) {
    if (!std::isfinite(read_real(*end, "an end of range"))) {
      reject_value(*end, "an end of range", "a finite number");
    }
    if (!store_scalar(ends, 0, *end)) {
      reject_value(*end, "an end of range", values_of_type(tensor.dtype));
    }
  }
  const ValueRange read{read_real(*range.items[0], "low"), read_real(*range.items[1], "high")};
  if (read.low > read.high) reject_value(range, "range", "[low, high] with low <= high");
  return read;
}

}  // namespace

int64_t bytes_of_named_files(const Node& case_keys) {
  int64_t bytes = 0;
  for (const char* section : {"inputs", "outputs"}) {
    const Node* tensors = case_keys.find(section);
    if (tensors == nullptr) continue;
    for (const Entry& tensor : tensors->entries) {
      const Node* file = tensor.value->find("file");
      if (file == nullptr) continue;
      std::error_code unreadable;  // Which loading it reports.
      const uintmax_t size = std::filesystem::file_size(path_beside_spec(*file), unreadable);
      if (!unreadable) bytes += static_cast<int64_t>(size);
    }
  }
  return bytes;
}

std::optional<Dims> shape_of_stated_data(const Node& keys) {
  if (const Node* file = keys.find("file")) return load_npy(*file).shape;
  const Node* level = keys.find("values");
  if (level == nullptr) return std::nullopt;
  Dims shape;
  for (; level->is_list(); level = level->items.front().get()) {
    shape.push_back(std::ssize(level->items));
    if (level->items.empty()) break;
  }
  return shape;
}

void read_stated_data(const Node& keys, const Tensor& tensor, Side side, OperandData& data) {
  if (const Node* values = keys.find("values")) data.values = read_values(*values, tensor);
  if (const Node* file = keys.find("file")) data.values = read_file_values(*file, tensor);
  if (const Entry* range = keys.entry("range")) {
    if (side == Side::output) {
      reject(range->position, tensor.name, " is an output; only an input takes a range");
    }
    data.range = read_range(*range->value, tensor);
  }
  if (const Entry* fixed = keys.entry("fixed")) {
    if (side == Side::output || !data.values) {
      reject(fixed->position, tensor.name,
             " has 'fixed'; only an input with 'values' or 'file' takes that");
    }
    data.fixed = as_bool(*fixed->value);
    if (!data.fixed) reject_value(*fixed->value, "fixed", "true or false");
  }
}

void check_shared_addresses(const Problem& problem, const std::vector<OperandData>& data) {
  struct Element {
    size_t operand;
    int64_t index;
    const std::byte* bits;
  };
  std::map<std::string, std::unordered_map<int64_t, Element>> buffers;
  for (size_t operand = 0; operand < problem.inputs.size(); ++operand) {
    const Tensor& tensor = problem.inputs[operand];
    const std::optional<Array>& values = data[operand].values;
    const bool shares = !tensor.alias.empty() || !tensor.has_distinct_addresses() ||
                        std::ranges::count(problem.inputs, tensor.name, &Tensor::alias) > 0;
    if (!values || !shares) continue;
    auto& buffer = buffers[tensor.alias.empty() ? tensor.name : tensor.alias];
    const int64_t width = size_of(tensor.dtype);
    for (int64_t index = 0; index < values->size(); ++index) {
      const Element element{operand, index, values->data() + index * width};
      const int64_t address = reference::address_of(tensor, index);
      const Element& first = buffer.emplace(address, element).first->second;
      if (std::memcmp(first.bits, element.bits, width) == 0) continue;
      refuse(tensor.name, "value ", index, " of ", tensor.name, " has the same address as value ",
             first.index, " of ", problem.inputs[first.operand].name,
             "; expected them to be equal");
    }
  }
}

}  // namespace assay::harness
