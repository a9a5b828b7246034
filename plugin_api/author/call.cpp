// What a launch asks for, and the refusal of all that it does not.
#include <algorithm>

#include "assay/launch.hpp"

namespace assay {
namespace {

/// In the order of Attribute's alternatives.
constexpr std::array attribute_kinds{"true or false",  "an integer",         "a number",
                                     "a string",       "a list of integers", "a list of numbers",
                                     "a list of pairs"};

/// Defaults take their canonical form from the rest of the problem, so it is resolved again.
bool is_at_its_default(const Problem& problem, const std::string& attribute) {
  Problem without = problem;
  without.attributes.erase(attribute);
  try {
    return resolve(std::move(without)) == problem;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

bool Call::has(std::string_view name) const {
  return problem_.find(name) != nullptr || problem_.attributes.contains(name);
}

void Call::require(bool holds, std::string_view need) const {
  if (!holds) fail(Status::unsupported, "needs ", need);
}

const Tensor& Call::take_operand(const std::vector<Tensor>& side, std::string_view name,
                                 const Takes& takes) {
  if (!takes.dtype) {
    fail(Status::internal_error, "the C++ type of ", name,
         " stands for no dtype; name one, as in {.dtype = assay::DType::bf16}");
  }
  const auto found = std::ranges::find(side, name, &Tensor::name);
  require(found != side.end(),
          concat(&side == &problem_.inputs ? "an input " : "an output ", name));
  const Tensor& tensor = *found;
  require(tensor.dtype == *takes.dtype, concat(name, " in ", *takes.dtype, ", not ", tensor.dtype));
  require(takes.quantized || !tensor.quantization, concat(name, " with no quantization"));
  require(tensor.channel_block == 1, concat(name, " with no blocks of channels"));
  require(takes.strided || has_layout(tensor, Layout::nchw),
          concat(name, " contiguous, not with the strides ", tensor.strides));
  require(tensor.alignment >= takes.alignment,
          concat(name, " aligned to ", takes.alignment, " bytes, not ", tensor.alignment));
  taken_operands_.emplace_back(name);
  return tensor;
}

Attribute Call::take_attribute(std::string_view name, const Attribute& like) {
  const auto found = problem_.attributes.find(name);
  require(found != problem_.attributes.end(), concat("the attribute ", name));
  Attribute value = found->second;
  // A spec's `2` and `[1, 2]` are read as integers.
  if (const auto* whole = std::get_if<int64_t>(&found->second);
      whole != nullptr && std::holds_alternative<double>(like)) {
    value = static_cast<double>(*whole);
  } else if (const auto* wholes = std::get_if<Dims>(&found->second);
             wholes != nullptr && std::holds_alternative<std::vector<double>>(like)) {
    value = std::vector<double>(wholes->begin(), wholes->end());
  }
  require(value.index() == like.index(),
          concat(name, " to be ", attribute_kinds.at(like.index()), ", not ", describe(value)));
  taken_attributes_.emplace_back(name);
  return value;
}

void Call::reserve(uint64_t bytes) {
  if (algorithm_.workspace_bytes > 0) {
    fail(Status::internal_error, "a launch asks for a workspace twice; ask once, and divide it");
  }
  algorithm_.workspace_bytes = bytes;
}

Algorithm Call::conclude(std::string name) {
  for (size_t index = 0; index < problem_.operand_count(); ++index) {
    const std::string& operand = problem_.operand(index).name;
    if (std::ranges::count(taken_operands_, operand) == 0) {
      fail(Status::unsupported, "does not take the operand ", operand);
    }
  }
  for (const auto& [attribute, value] : problem_.attributes) {
    if (std::ranges::count(taken_attributes_, attribute) == 0 &&
        !is_at_its_default(problem_, attribute)) {
      fail(Status::unsupported, "does not read the attribute ", attribute, ", which is ",
           describe(value));
    }
  }
  algorithm_.name = std::move(name);
  return algorithm_;
}

}  // namespace assay
