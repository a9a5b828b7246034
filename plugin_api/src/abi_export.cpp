#include "plugin_api/src/abi.hpp"

namespace assay::c_abi {
namespace {

template <class Range>
uint32_t count_of(const Range& range) {
  return static_cast<uint32_t>(range.size());
}

uint32_t flag_if(bool set, uint32_t flag) { return set ? flag : 0; }

}  // namespace

AssayDevice export_device(const DeviceInfo& device) {
  return {.struct_size = sizeof(AssayDevice),
          .name = device.name.c_str(),
          .driver = device.driver.c_str(),
          .kind = static_cast<AssayDeviceKind>(device.kind),
          .runtime = static_cast<AssayRuntime>(device.runtime),
          .memory_bytes = device.memory_bytes,
          .max_allocation_bytes = device.max_allocation_bytes,
          .uuid = null_if_empty(device.uuid)};
}

template <class Value>
const Value* Exporter::keep(Value value) {
  auto owned = std::make_shared<const Value>(std::move(value));
  kept_.push_back(owned);
  return owned.get();
}

template <class Range, class Convert>
auto Exporter::pointers(const Range& range, Convert convert) {
  std::vector<decltype(convert(*range.begin()))> list;
  list.reserve(range.size());
  for (const auto& element : range) list.push_back(convert(element));
  return keep(std::move(list))->data();
}

const AssayTensor* Exporter::tensor(const Tensor& tensor) {
  // The ABI has one count for each of these pairs of arrays.
  if (!tensor.strides.empty() && tensor.strides.size() != tensor.shape.size()) check_tensor(tensor);
  const AssayQuantization* quantization = nullptr;
  if (const auto& source = tensor.quantization) {
    if (source->scales.size() != source->zero_points.size()) {
      refuse(tensor.name, tensor.name, " needs as many zero points as scales");
    }
    quantization = keep(AssayQuantization{.struct_size = sizeof(AssayQuantization),
                                          .axis = source->axis,
                                          .count = count_of(source->scales),
                                          .scales = source->scales.data(),
                                          .zero_points = source->zero_points.data()});
  }
  return keep(AssayTensor{.struct_size = sizeof(AssayTensor),
                          .name = tensor.name.c_str(),
                          .dtype = static_cast<AssayDType>(tensor.dtype),
                          .rank = count_of(tensor.shape),
                          .shape = tensor.shape.data(),
                          .strides = tensor.strides.empty() ? nullptr : tensor.strides.data(),
                          .channel_block = static_cast<uint32_t>(tensor.channel_block),
                          .alignment = static_cast<uint32_t>(tensor.alignment),
                          .quantization = quantization,
                          .alias = null_if_empty(tensor.alias)});
}

const AssayAttribute* Exporter::attribute(const std::string& name, const Attribute& value) {
  AssayAttribute raw{.struct_size = sizeof(AssayAttribute),
                     .name = name.c_str(),
                     .kind = static_cast<AssayAttributeKind>(value.index()),
                     .count = 1,
                     .ints = std::get_if<int64_t>(&value),
                     .floats = std::get_if<double>(&value)};
  if (const auto* flag = std::get_if<bool>(&value)) {
    raw.ints = keep(static_cast<int64_t>(*flag));
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    raw.string = text->c_str();
  } else if (const auto* ints = std::get_if<Dims>(&value)) {
    raw.count = count_of(*ints);
    raw.ints = ints->data();
  } else if (const auto* floats = std::get_if<std::vector<double>>(&value)) {
    raw.count = count_of(*floats);
    raw.floats = floats->data();
  } else if (const auto* pairs = std::get_if<IntPairs>(&value)) {
    Dims flat;
    for (const IntPair& pair : *pairs) flat.insert(flat.end(), {pair.before, pair.after});
    raw.count = count_of(*pairs);
    raw.ints = keep(std::move(flat))->data();
  }
  return keep(raw);
}

const AssayKnob* const* Exporter::knobs(const Knobs& knobs) {
  return pointers(knobs, [&](const auto& knob) {
    return keep(AssayKnob{sizeof(AssayKnob), knob.first.c_str(), knob.second});
  });
}

const AssayQuery* Exporter::query(const Problem& problem, const Query& query) {
  const auto to_tensor = [&](const Tensor& operand) { return tensor(operand); };
  const auto to_attribute = [&](const auto& entry) { return attribute(entry.first, entry.second); };
  return keep(AssayQuery{
      .struct_size = sizeof(AssayQuery),
      .problem = keep(AssayProblem{.struct_size = sizeof(AssayProblem),
                                   .op = problem.op.c_str(),
                                   .op_version = problem.version,
                                   .math = static_cast<AssayMath>(problem.math),
                                   .input_count = count_of(problem.inputs),
                                   .output_count = count_of(problem.outputs),
                                   .inputs = pointers(problem.inputs, to_tensor),
                                   .outputs = pointers(problem.outputs, to_tensor),
                                   .attribute_count = count_of(problem.attributes),
                                   .attributes = pointers(problem.attributes, to_attribute),
                                   .definer = static_cast<AssayDefiner>(problem.definer)}),
      .algorithm = null_if_empty(query.algorithm),
      .flags = flag_if(query.all_knobs, ASSAY_QUERY_ALL_KNOBS) |
               flag_if(query.no_vendor, ASSAY_QUERY_NO_VENDOR) |
               flag_if(query.deterministic, ASSAY_QUERY_DETERMINISTIC),
      .knob_count = count_of(query.knobs),
      .knobs = knobs(query.knobs)});
}

const AssayAlgorithm* Exporter::algorithm(const Algorithm& algorithm) {
  const Contract& contract = algorithm.contract;
  return keep(AssayAlgorithm{
      .struct_size = sizeof(AssayAlgorithm),
      .name = algorithm.name.c_str(),
      .library = null_if_empty(algorithm.library),
      .knob_count = count_of(algorithm.knobs),
      .knobs = knobs(algorithm.knobs),
      .workspace_bytes = algorithm.workspace_bytes,
      .estimated_seconds = algorithm.estimated_seconds,
      .contract = keep(AssayContract{
          .struct_size = sizeof(AssayContract),
          .operand_bits = static_cast<uint32_t>(contract.operand_bits),
          .accumulator = contract.accumulator ? static_cast<AssayDType>(*contract.accumulator) : 0,
          .transform = static_cast<AssayTransform>(contract.transform),
          .flags = flag_if(contract.truncates, ASSAY_CONTRACT_TRUNCATES) |
                   flag_if(contract.flushes_subnormals, ASSAY_CONTRACT_FLUSHES_SUBNORMALS) |
                   flag_if(contract.fixed_point, ASSAY_CONTRACT_FIXED_POINT) |
                   flag_if(!contract.deterministic, ASSAY_CONTRACT_NONDETERMINISTIC) |
                   flag_if(contract.spreads_non_finite, ASSAY_CONTRACT_SPREADS_NON_FINITE),
          .partial_sum_bits = static_cast<uint32_t>(contract.partial_sum_bits),
          .partial_sum_terms = static_cast<uint32_t>(contract.partial_sum_terms)}),
      .left_out = null_if_empty(algorithm.left_out)});
}

}  // namespace assay::c_abi
