#include "harness/cases/views.hpp"

#include "assay/error.hpp"
#include "harness/cases/tensor_keys.hpp"

namespace assay::harness {
namespace {

host::View read_slices(const Node& slices, host::View view) {
  if (!slices.is_list() || std::ssize(slices.items) > view.tensor.rank()) {
    reject_value(slices, "slice",
                 concat("a list with at most one range per axis of ", view.tensor.name, " ",
                        view.tensor.shape));
  }
  for (int64_t axis = 0; axis < std::ssize(slices.items); ++axis) {
    const Node& range = *slices.items[axis];
    if (!range.is_list() || range.items.size() == 1 || range.items.size() > 3) {
      reject_value(range, "a range of slice", "[begin, end], [begin, end, step] or [] for all");
    }
    const Dims ends = read_integers(range, "a range of slice");
    if (!ends.empty()) view = view.slice(axis, ends[0], ends[1], ends.size() > 2 ? ends[2] : 1);
  }
  return view;
}

host::View read_strided(const Node& keys, host::View view) {
  check_keys(keys, "key of strided", {"shape", "strides", "offset"});
  if (keys.find("shape") == nullptr || keys.find("strides") == nullptr) {
    reject_value(keys, "strided", "a map with 'shape' and 'strides'");
  }
  Tensor& tensor = view.tensor;
  if (tensor.channel_block > 1 || (tensor.quantization && tensor.quantization->per_axis())) {
    reject(keys.position, tensor.name, " has blocks of channels or a scale for each; ",
           "expected a tensor that has neither for a strided view");
  }
  const int64_t room = tensor.span();
  tensor.shape = read_integers(*keys.find("shape"), "shape");
  tensor.strides = read_strides(*keys.find("strides"), tensor);
  check_tensor(tensor);
  const int64_t offset = keys.find("offset") == nullptr ? 0 : read_offset(*keys.find("offset"));
  if (offset + tensor.span() > room) {
    reject(keys.position, "the view reaches over ", offset + tensor.span(), " elements, but ",
           tensor.name, " has only ", room);
  }
  view.offset += offset;
  return view;
}

}  // namespace

const Node& viewed_name(const Node& operand) {
  if (operand.is_scalar()) {
    read_text(operand, "a tensor's name");
    return operand;
  }
  check_keys(operand, "view key", {"of", "strided", "slice", "reshape", "transpose"});
  const Node* source = operand.find("of");
  if (source == nullptr) {
    reject_value(operand, "an operand of a step", "a tensor's name, or a view with the key 'of'");
  }
  return viewed_name(*source);
}

host::View read_view(const Node& operand, const host::View& whole) {
  if (operand.is_scalar()) return whole;
  host::View view = read_view(*operand.find("of"), whole);
  const auto apply = [&](const char* key, const auto& change) {
    const Node* value = operand.find(key);
    try {
      if (value != nullptr) view = change(*value);
    } catch (const Error& error) {
      reject(value->position, error.what());
    }
  };
  apply("strided", [&](const Node& keys) { return read_strided(keys, view); });
  apply("slice", [&](const Node& slices) { return read_slices(slices, view); });
  apply("reshape", [&](const Node& to) { return view.reshape(read_integers(to, "reshape")); });
  apply("transpose",
        [&](const Node& order) { return view.transpose(read_integers(order, "transpose")); });
  return view;
}

}  // namespace assay::harness
