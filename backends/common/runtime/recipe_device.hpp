// What the OpenCL and CUDA devices share: offering recipes and vendor libraries as candidates.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "assay/author.hpp"
#include "backends/common/planner.hpp"
#include "backends/common/runtime/vendor.hpp"

namespace assay::backend {

/// Device memory that is released with its last owner.
using OwnedBuffer = std::shared_ptr<void>;

class RecipeDevice : public author::Device {
 public:
  std::vector<author::Candidate> candidates(const Problem& problem, const Query& query) override;
  bool prefers_own_kernels() const override { return !vendors().empty(); }

  virtual const DeviceTraits& traits() const = 0;
  /// Compiles the kernels and uploads their constants.
  virtual author::Plan load(std::span<const Launch> launches) = 0;

  OwnedBuffer own(uint64_t bytes);
  /// The bytes are on the device, for any stream, when this returns.
  OwnedBuffer upload(const Bytes& bytes);

 protected:
  virtual std::vector<Recipe> recipes(const Problem& problem, const Query& query) {
    return plan_recipes({problem, query, traits()});
  }
  virtual std::span<const std::unique_ptr<Vendor>> vendors() const = 0;
};

}  // namespace assay::backend
