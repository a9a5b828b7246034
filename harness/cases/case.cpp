#include "harness/cases/case.hpp"

#include <set>

#include "harness/cases/operation.hpp"
#include "harness/cases/program.hpp"

namespace assay::harness {
namespace {

std::vector<std::string> read_tags(const Node& tags) {
  if (!tags.is_list()) reject_value(tags, "tags", "a list of strings");
  std::vector<std::string> names;
  for (const NodePtr& tag : tags.items) names.push_back(read_text(*tag, "a tag"));
  return names;
}

Status read_fault(const Node& fault) {
  constexpr std::array faults{Status::index_out_of_range, Status::invalid_lengths};
  return faults.at(read_choice(fault, "error", {to_string(faults[0]), to_string(faults[1])}));
}

}  // namespace

std::span<const Case> Case::operations() const {
  if (const auto* program = std::get_if<ProgramCase>(&kind)) return program->steps;
  return {this, 1};
}

Cost Case::cost() const {
  Cost total;
  for (const Case& operation : operations()) {
    const Cost part = cost_of(operation.problem);
    const auto& meaning = std::get<OpCase>(operation.kind).meaning;
    total = {total.flops + (meaning ? meaning->flops : part.flops), total.bytes + part.bytes};
  }
  return total;
}

const reference::Oracle& Case::oracle() const {
  const auto& meaning = std::get<OpCase>(kind).meaning;
  return meaning ? meaning->oracle : reference::oracle_for(problem.op);
}

std::vector<size_t> distinct_operations(const Case& spec_case) {
  std::set<std::string> seen;
  std::vector<size_t> indices;
  const std::span<const Case> operations = spec_case.operations();
  for (size_t index = 0; index < operations.size(); ++index) {
    if (seen.insert(canonical_text(operations[index].problem)).second) indices.push_back(index);
  }
  return indices;
}

Case read_case(const std::string& id, const Node& keys) {
  Case result{.id = id, .position = keys.position};
  if (const Node* tags = keys.find("tags")) result.tags = read_tags(*tags);
  if (const Node* count = keys.find("count")) {
    result.count = read_integer(*count, "count");
    if (result.count < 1) reject_value(*count, "count", "a positive integer");
  }
  if (const Node* fault = keys.find("expect_error")) result.expected_fault = read_fault(*fault);
  if (keys.find("steps") != nullptr) {
    read_program(keys, result);
  } else {
    read_operation(keys, {}, result);
  }
  return result;
}

}  // namespace assay::harness
