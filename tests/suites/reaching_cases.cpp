// Prints the ids of few and small conformance cases that reach each algorithm of each op, and each
// kernel: what a slow checker has time for.
//
//   reaching_cases cpu|gpu|opencl_sm90|cuda_sm90
#include <iostream>
#include <set>

#include "tests/suites/by_suitability.hpp"
#include "tests/suites/typical_devices.hpp"

namespace assay::test {
namespace {

std::set<std::string> reached_by(const harness::Case& each, const TypicalDevice& device) {
  std::set<std::string> reached;
  for (const backend::Recipe& recipe : device.recipes(each.problem)) {
    reached.insert(each.problem.op + " " + recipe.algorithm.name);
    for (const backend::Launch& launch : recipe.launches) reached.insert(launch.kernel.entry);
  }
  return reached;
}

void print_reaching_cases(const TypicalDevice& device) {
  std::set<std::string> reached;
  for (const harness::Case* each : cases_by_suitability()) {
    const size_t before = reached.size();
    reached.merge(reached_by(*each, device));
    if (reached.size() > before) std::cout << each->id << '\n';
  }
}

}  // namespace
}  // namespace assay::test

int main(int argc, char** argv) {
  const auto& devices = assay::test::typical_devices();
  if (argc != 2 || !devices.contains(argv[1])) {
    std::cerr << "expected a device of tests/suites/typical_devices.hpp\n";
    return 2;
  }
  assay::test::print_reaching_cases(devices.at(argv[1]));
}
