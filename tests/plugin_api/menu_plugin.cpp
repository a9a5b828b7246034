// A plugin with a fixed menu of algorithms, for tests of choosing one. Each writes its own number
// into the first byte of y, so a test can see which ran.
#include <stdexcept>

#include "assay/author_cpu.hpp"

namespace assay::author {
namespace {

Candidate menu_item(const Problem& problem, uint8_t number, Algorithm algorithm) {
  const size_t y = problem.index_of("y");
  return {std::move(algorithm), [=]() -> Plan {
            return [=](Stream&, const Execution& execution) {
              *execution.operands[y].pointer<uint8_t>() = number;
            };
          }};
}

class MenuBackend final : public CpuBackend {
 public:
  std::string name() const override { return "menu"; }
  std::string version() const override { return "1"; }

  std::vector<Candidate> candidates(const Problem& problem) override {
    if (problem.op == "throw") throw std::logic_error("thrown in the plugin");
    return {
        menu_item(problem, 1, {.name = "plain", .estimated_seconds = 5}),
        menu_item(problem, 2, {.name = "tiled", .knobs = {{"tile", 8}}, .estimated_seconds = 4}),
        menu_item(problem, 3, {.name = "tiled", .knobs = {{"tile", 16}}, .estimated_seconds = 3}),
        menu_item(problem, 4,
                  {.name = "atomic",
                   .workspace_bytes = 1024,
                   .estimated_seconds = 2,
                   .contract = {.truncates = true, .deterministic = false}}),
        menu_item(problem, 5, {.name = "vendor", .library = "blas 1.2", .estimated_seconds = 1})};
  }
};

}  // namespace
}  // namespace assay::author

ASSAY_PLUGIN(assay::author::MenuBackend)
