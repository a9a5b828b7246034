#include "harness/cases/case_hash.hpp"

#include <string_view>

namespace assay::harness {

std::string case_hash(const Case& spec_case) {
  std::vector<std::string> parts;
  for (size_t operand = 0; operand < spec_case.data.size(); ++operand) {
    const OperandData& data = spec_case.data[operand];
    std::string& part =
        parts.emplace_back(concat(spec_case.problem.operand(operand).name, "+", data.offset));
    if (data.range) part += concat(" from ", data.range->low, " to ", data.range->high);
    if (data.fixed) part += *data.fixed ? " fixed" : " not fixed";
    if (data.values) {
      const std::string_view bytes(reinterpret_cast<const char*>(data.values->data()),
                                   data.values->size() * size_of(data.values->dtype()));
      part += " values " + hex(stable_hash(bytes));
    }
  }
  std::ranges::sort(parts);
  if (spec_case.expected_fault != Status::ok) parts.push_back(to_string(spec_case.expected_fault));
  if (const Node* meaning = spec_case.settings ? spec_case.settings->find("reference") : nullptr) {
    parts.push_back(flow_text(*meaning));
  }
  for (const Case& step : spec_case.operations()) {
    if (&step != &spec_case) parts.push_back(case_hash(step));
  }
  return hex(stable_hash(concat(canonical_text(spec_case.problem), "; ", join(parts, "; "))));
}

}  // namespace assay::harness
