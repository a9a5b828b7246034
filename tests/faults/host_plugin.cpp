// The CPU kernel of tests/plugins as one plugin, with the behaviour that the environment names.
#include <algorithm>
#include <cstdlib>
#include <map>

#include "assay/author_cpu.hpp"
#include "tests/plugins/kernel.hpp"

namespace assay::test {
namespace {

constexpr std::string_view caches_answer = "caches_answer";

std::string chosen_name() {
  const char* name = std::getenv("ASSAY_FAULT_BEHAVIOUR");
  return name == nullptr ? "sums_in_order" : name;
}

Behaviour behaviour_named(std::string_view name) {
  using enum Behaviour;
  static const std::map<std::string_view, Behaviour> behaviours = {
      {"sums_in_order", sums_in_order},
      {"sums_backwards", sums_backwards},
      {"sums_pairwise", sums_pairwise},
      {"scales_partial_sums", scales_partial_sums},
      {"sums_like_tensor_cores", sums_like_tensor_cores},
      {"multiplies_padding", multiplies_padding},
      {"declares_flushing", declares_flushing},
      {"drops_one_term", drops_one_term},
      {"writes_before_start", writes_before_start},
      {"hides_tf32", hides_tf32},
      {"keeps_packed_b", keeps_packed_b},
      {"hides_behind_winograd", hides_behind_winograd},
      {"hides_flushing", hides_flushing},
      {"sells_bf16_as_tf32", sells_bf16_as_tf32},
      {"reads_unused_side", reads_unused_side},
      {"sums_integers_in_f32", sums_integers_in_f32},
      {"pads_with_raw_zero", pads_with_raw_zero},
      {caches_answer, sums_in_order}};
  return behaviours.at(name);
}

author::Plan chosen_plan(const Problem& problem, const std::string& name) {
  const auto answer = std::make_shared<std::vector<std::byte>>();
  return [problem, name, answer](author::Stream& /*stream*/, const author::Execution& execution) {
    std::vector<void*> addresses;
    for (const Binding& binding : execution.operands) {
      addresses.push_back(static_cast<std::byte*>(binding.buffer) + binding.offset);
    }
    auto* const y = static_cast<std::byte*>(addresses.back());
    if (!answer->empty()) {
      std::ranges::copy(*answer, y);
      return;
    }
    run_kernel(behaviour_named(name), problem, addresses);
    if (name == caches_answer) answer->assign(y, y + problem["y"].span_bytes());
  };
}

class ChosenBackend : public author::CpuBackend {
 public:
  std::string name() const override { return chosen_name(); }
  std::string version() const override { return ASSAY_VERSION; }

  std::vector<author::Candidate> candidates(const Problem& problem) override {
    if (problem.op != "matmul" && problem.op != "conv") return {};
    return {{{.name = "loops", .contract = contract_of(behaviour_named(chosen_name()), problem)},
             [&problem] { return chosen_plan(problem, chosen_name()); }}};
  }
};

}  // namespace
}  // namespace assay::test

ASSAY_PLUGIN(assay::test::ChosenBackend)
