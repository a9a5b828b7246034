// Prints what a backend offers for a problem, twice, and what it plans.
//
//   mock_host PLUGIN OP [ALGORITHM [TUNING_FILE]]
#include <iostream>

#include "tests/backends/fixtures.hpp"

int main(int count, char** words) {
  using namespace assay;
  const std::string op = words[2];
  // A vendor's estimate for these is better than that of any own kernel.
  const Problem problem = op == "matmul" ? test::matmul_problem(DType::f64, 512, 512, 512)
                                         : test::conv_problem(op.c_str(), DType::f32, Layout::nchw,
                                                              {8, 64, 28, 64, 3, 1, 1});
  const auto context = host::Plugin::load(words[1]).open(
      {.disk_cache = false, .tuning_file = count > 4 ? words[4] : ""});
  for (int round = 0; round < 2; ++round) {
    for (const Algorithm& algorithm : context.algorithms(problem)) {
      std::cout << (algorithm.is_vendor()
                        ? concat("[", algorithm.name, " ", describe(algorithm.knobs), " ",
                                 algorithm.contract.transform, "; ", algorithm.left_out, "]")
                        : "own")
                << ' ';
    }
    std::cout << '\n';
  }
  if (count > 3) {
    const Algorithm planned = context.plan(problem, {.algorithm = words[3]}).algorithm();
    std::cout << "planned " << (planned.is_vendor() ? planned.library : "own") << '\n';
  }
}
