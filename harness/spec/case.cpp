#include "harness/spec/case.hpp"

#include "harness/spec/operation.hpp"
#include "harness/spec/program.hpp"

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

std::vector<const Problem*> Case::operations() const {
  if (!is_program()) return {&problem};
  std::vector<const Problem*> problems;
  for (const Case& step : steps) problems.push_back(&step.problem);
  return problems;
}

Cost Case::cost() const {
  if (meaning) return {meaning->flops, cost_of(problem).bytes};
  if (!is_program()) return cost_of(problem);
  Cost total;
  for (const Case& step : steps) {
    const Cost part = step.cost();
    total = {total.flops + part.flops, total.bytes + part.bytes};
  }
  return total;
}

const reference::Oracle& Case::oracle() const {
  return meaning ? meaning->oracle : reference::oracle_for(problem.op);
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
