#include "backends/common/runtime/recipe_device.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace assay::backend {

std::vector<author::Candidate> RecipeDevice::candidates(const Problem& problem,
                                                        const Query& query) {
  if (problem.definer == Definer::user) {
    fail(Status::unsupported, "this backend has no kernel for the op '", problem.op,
         "' of a user's own");
  }
  std::vector<author::Candidate> found;
  for (Recipe& recipe : recipes(problem, query)) {
    found.push_back({std::move(recipe.algorithm),
                     [this, launches = std::move(recipe.launches)] { return load(launches); }});
  }
  for (const auto& vendor : vendors()) {
    std::ranges::move(vendor->offer(problem, query), std::back_inserter(found));
  }
  return found;
}

OwnedBuffer RecipeDevice::own(uint64_t bytes) {
  return {allocate(std::max<uint64_t>(bytes, 1)), [this](void* buffer) { release(buffer); }};
}

OwnedBuffer RecipeDevice::upload(const Bytes& bytes) {
  OwnedBuffer buffer = own(bytes.size());
  if (!bytes.empty()) {
    const auto stream = create_stream(std::nullopt);
    stream->write({buffer.get()}, bytes.data(), bytes.size());
    stream->synchronize();
  }
  return buffer;
}

}  // namespace assay::backend
