#include "backends/cuda/hopper/scaled_matmul.hpp"

#include "backends/common/products/pack.hpp"

namespace assay::cuda {
namespace {

backend::Recipes plan_scaled_wgmma(const backend::Planning& planning) {
  const backend::ScaledProduct product(planning.problem, planning.device);
  const auto engine = is_fp8(product.c.b.dtype) ? fp8_engine(product, planning.problem.math)
                                                : weights_engine(product);
  backend::Recipes recipes;
  // The fewest copies first. No copy moves 4-bit codes.
  for (const auto& [copies_a, copies_b] :
       {std::pair{false, false}, {true, false}, {false, true}, {true, true}}) {
    backend::Job job = job_of(product.c);
    if (job.steps.empty() || (copies_b && is_packed(product.c.b.dtype))) break;
    if (copies_a) pack_along_depth(job, &backend::Contraction::a, planning);
    if (copies_b) pack_along_depth(job, &backend::Contraction::b, planning);
    if (engine->tiles(job.steps.front().contraction, planning.device).empty()) continue;
    const std::string name = copies_a || copies_b ? "packed" : "wgmma";
    if (planning.query.allows(name)) {
      add_named(recipes, name, schedule(job, *engine, planning.query, planning.device));
    }
    break;
  }
  return recipes;
}

}  // namespace

backend::Planner scaled_matmul_planner() {
  return {plan_scaled_wgmma, backend::named({"wgmma", "packed"})};
}

}  // namespace assay::cuda
