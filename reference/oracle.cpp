#include "reference/oracle.hpp"

#include <utility>

namespace assay::reference {

const Oracle& oracle_for(std::string_view op) {
  static const OracleRegistry registry = [] {
    OracleRegistry all;
    define_all(all);
    return all;
  }();
  const auto found = registry.find(op);
  if (found == registry.end()) fail(Status::unsupported, "the reference has no op '", op, "'");
  return found->second;
}

std::vector<Array> evaluate(const Problem& problem, const Inputs& inputs) {
  std::vector<Array> outputs;
  // Bounds cost the least on exact data, and are not used here.
  for (Expected& expected : oracle_for(problem.op).expect(problem, inputs, DataKind::exact)) {
    outputs.push_back(std::move(expected.ideal));
  }
  return outputs;
}

}  // namespace assay::reference
