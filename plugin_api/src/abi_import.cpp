#include "assay/op.hpp"
#include "plugin_api/src/abi.hpp"

namespace assay::c_abi {
namespace {

template <class Element>
std::vector<Element> import_array(const Element* first, size_t count, std::string_view what) {
  if (count > 0 && first == nullptr) fail(Status::invalid_argument, what, " is NULL");
  return {first, first + count};
}

Tensor import_tensor(const AssayTensor* pointer) {
  const auto& raw = ASSAY_CHECKED(AssayTensor, pointer, alias);
  Tensor tensor;
  tensor.name = text_or_empty(raw.name);
  if (raw.rank > ASSAY_MAX_RANK) {
    refuse(tensor.name, tensor.name, " has rank ", raw.rank, "; the most is ", ASSAY_MAX_RANK);
  }
  tensor.dtype = static_cast<DType>(raw.dtype);
  tensor.shape = import_array(raw.shape, raw.rank, "a tensor's shape");
  if (raw.strides != nullptr) tensor.strides = import_array(raw.strides, raw.rank, "strides");
  tensor.channel_block = raw.channel_block == 0 ? 1 : raw.channel_block;
  tensor.alignment = raw.alignment;
  tensor.alias = text_or_empty(raw.alias);
  if (raw.quantization != nullptr) {
    const auto& scales = ASSAY_CHECKED(AssayQuantization, raw.quantization, zero_points);
    tensor.quantization = {import_array(scales.scales, scales.count, "scales"),
                           import_array(scales.zero_points, scales.count, "zero_points"),
                           scales.axis};
  }
  return tensor;
}

Attribute import_attribute(const AssayAttribute& raw) {
  const std::string what = concat("the value of '", text_or_empty(raw.name), "'");
  switch (raw.kind) {
    case ASSAY_ATTRIBUTE_BOOL: return import_array(raw.ints, 1, what)[0] != 0;
    case ASSAY_ATTRIBUTE_INT: return import_array(raw.ints, 1, what)[0];
    case ASSAY_ATTRIBUTE_FLOAT: return import_array(raw.floats, 1, what)[0];
    case ASSAY_ATTRIBUTE_STRING: return text_or_empty(raw.string);
    case ASSAY_ATTRIBUTE_INT_LIST: return import_array(raw.ints, raw.count, what);
    case ASSAY_ATTRIBUTE_FLOAT_LIST: return import_array(raw.floats, raw.count, what);
    case ASSAY_ATTRIBUTE_INT_PAIRS: {
      const Dims flat = import_array(raw.ints, size_t{2} * raw.count, what);
      IntPairs pairs;
      for (size_t i = 0; i < flat.size(); i += 2) pairs.push_back({flat[i], flat[i + 1]});
      return pairs;
    }
    default: fail(Status::unsupported, what, " has the unknown kind ", raw.kind);
  }
}

Knobs import_knobs(const AssayKnob* const* first, uint32_t count) {
  Knobs knobs;
  for (const AssayKnob* pointer : import_array(first, count, "knobs")) {
    const auto& knob = ASSAY_CHECKED(AssayKnob, pointer, value);
    knobs[text_or_empty(knob.name)] = knob.value;
  }
  return knobs;
}

Contract import_contract(const AssayContract* pointer) {
  if (pointer == nullptr) return {};
  const auto& raw = ASSAY_CHECKED(AssayContract, pointer, flags);
  Contract contract;
  contract.operand_bits = static_cast<int>(raw.operand_bits);
  if (raw.accumulator != 0) contract.accumulator = static_cast<DType>(raw.accumulator);
  contract.transform = static_cast<Transform>(raw.transform);
  contract.truncates = (raw.flags & ASSAY_CONTRACT_TRUNCATES) != 0;
  contract.flushes_subnormals = (raw.flags & ASSAY_CONTRACT_FLUSHES_SUBNORMALS) != 0;
  contract.fixed_point = (raw.flags & ASSAY_CONTRACT_FIXED_POINT) != 0;
  contract.deterministic = (raw.flags & ASSAY_CONTRACT_NONDETERMINISTIC) == 0;
  contract.spreads_non_finite = (raw.flags & ASSAY_CONTRACT_SPREADS_NON_FINITE) != 0;
  if (raw.struct_size >= ASSAY_SIZE_THROUGH(AssayContract, partial_sum_terms)) {
    contract.partial_sum_bits = static_cast<int>(raw.partial_sum_bits);
    contract.partial_sum_terms = static_cast<int>(raw.partial_sum_terms);
  }
  return contract;
}

}  // namespace

Problem import_problem(const AssayProblem* raw) {
  ASSAY_CHECKED(AssayProblem, raw, attributes);
  if (raw->math > ASSAY_MATH_FAST) fail(Status::unsupported, "unknown math mode ", raw->math);
  Problem problem;
  problem.op = text_or_empty(raw->op);
  problem.version = raw->op_version == 0 ? 1 : raw->op_version;
  problem.math = static_cast<Math>(raw->math);
  if (raw->struct_size < ASSAY_SIZE_THROUGH(AssayProblem, definer)) {
    problem.definer = definer_of(problem, Definer::user);
  } else if (raw->definer <= ASSAY_DEFINER_USER) {
    problem.definer = static_cast<Definer>(raw->definer);
  } else {
    fail(Status::unsupported, "unknown definer ", raw->definer);
  }
  for (const AssayTensor* input : import_array(raw->inputs, raw->input_count, "inputs")) {
    problem.inputs.push_back(import_tensor(input));
  }
  for (const AssayTensor* output : import_array(raw->outputs, raw->output_count, "outputs")) {
    problem.outputs.push_back(import_tensor(output));
  }
  for (const auto* pointer : import_array(raw->attributes, raw->attribute_count, "attributes")) {
    const auto& attribute = ASSAY_CHECKED(AssayAttribute, pointer, string);
    const std::string name = text_or_empty(attribute.name);
    if (!problem.attributes.emplace(name, import_attribute(attribute)).second) {
      refuse(name, "the attribute '", name, "' is given twice");
    }
  }
  return problem;
}

Query import_query(const AssayQuery* raw) {
  ASSAY_CHECKED(AssayQuery, raw, knobs);
  constexpr uint32_t known =
      ASSAY_QUERY_ALL_KNOBS | ASSAY_QUERY_NO_VENDOR | ASSAY_QUERY_DETERMINISTIC;
  if ((raw->flags & ~known) != 0) fail(Status::unsupported, "unknown query flags ", raw->flags);
  return {.algorithm = text_or_empty(raw->algorithm),
          .knobs = import_knobs(raw->knobs, raw->knob_count),
          .all_knobs = (raw->flags & ASSAY_QUERY_ALL_KNOBS) != 0,
          .no_vendor = (raw->flags & ASSAY_QUERY_NO_VENDOR) != 0,
          .deterministic = (raw->flags & ASSAY_QUERY_DETERMINISTIC) != 0};
}

Algorithm import_algorithm(const AssayAlgorithm* raw) {
  ASSAY_CHECKED(AssayAlgorithm, raw, contract);
  const bool has_left_out = raw->struct_size >= ASSAY_SIZE_THROUGH(AssayAlgorithm, left_out);
  return {.name = text_or_empty(raw->name),
          .library = text_or_empty(raw->library),
          .knobs = import_knobs(raw->knobs, raw->knob_count),
          .workspace_bytes = raw->workspace_bytes,
          .estimated_seconds = raw->estimated_seconds,
          .contract = import_contract(raw->contract),
          .left_out = has_left_out ? text_or_empty(raw->left_out) : ""};
}

DeviceInfo import_device(const AssayDevice* raw) {
  ASSAY_CHECKED(AssayDevice, raw, max_allocation_bytes);
  return {.name = text_or_empty(raw->name),
          .driver = text_or_empty(raw->driver),
          .kind = static_cast<DeviceKind>(raw->kind),
          .runtime = static_cast<Runtime>(raw->runtime),
          .memory_bytes = raw->memory_bytes,
          .max_allocation_bytes = raw->max_allocation_bytes,
          .uuid = raw->struct_size >= ASSAY_SIZE_THROUGH(AssayDevice, uuid)
                      ? text_or_empty(raw->uuid)
                      : ""};
}

Binding import_binding(const AssayBinding* raw) {
  ASSAY_CHECKED(AssayBinding, raw, offset);
  return {raw->buffer, raw->offset};
}

}  // namespace assay::c_abi
