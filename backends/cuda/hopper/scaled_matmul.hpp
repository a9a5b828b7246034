// scaled_matmul on wgmma.
#pragma once

#include <memory>

#include "backends/common/products/scaled/scaled_product.hpp"

namespace assay::cuda {

/// An engine for the contraction of one product, whose scales it applies too. They may go on each
/// split of a sum, so the scheduler splits these as it does any other.
class ScaledEngine : public backend::Engine {
 public:
  explicit ScaledEngine(const backend::ScaledProduct& product) : product_(product) {}

  std::string name() const override { return "wgmma"; }
  int largest_cluster(const backend::Tile& /*tile*/) const override { return 4; }

 protected:
  const backend::ScaledProduct& product() const { return product_; }

 private:
  const backend::ScaledProduct& product_;
};

std::unique_ptr<backend::Engine> fp8_engine(const backend::ScaledProduct& product, Math math);
std::unique_ptr<backend::Engine> weights_engine(const backend::ScaledProduct& product);

/// `wgmma`, or `packed` if a factor must first be copied to where TMA can fetch it.
backend::Planner scaled_matmul_planner();

}  // namespace assay::cuda
