#include "harness/executor/abi/probe.hpp"

#include <algorithm>
#include <cstring>

#include "harness/executor/run_images.hpp"

namespace assay::harness {

AbiProbe::AbiProbe(const host::Context& context, const Problem& problem,
                   const request::ProbeAbi& request, SharedImages& before, SharedImages& after)
    : context_(context),
      problem_(problem),
      request_(request),
      before_(images_of_runs(before, request.runs)),
      after_(images_of_runs(after, request.runs)) {}

std::vector<std::string> AbiProbe::run() {
  if (traits_of(request_.check).judged_runs > 0) run_controls();
  switch (request_.check) {
    case AbiCheck::errors:
      probe_errors();
      probe_broken_alignment();
      break;
    case AbiCheck::attribute: probe_attribute(); break;
    case AbiCheck::workspace:
      probe_spare_workspace();
      probe_short_workspace();
      break;
    case AbiCheck::reuse: probe_reuse(); break;
    case AbiCheck::threads: probe_threads(); break;
  }
  return breaches_;
}

Query AbiProbe::own_query() const {
  return {.algorithm = request_.algorithm.name, .knobs = request_.algorithm.knobs};
}

bool same_images(const Images& first, const Images& second) {
  return std::ranges::equal(first, second, [](const auto& one, const auto& other) {
    return one.size() == other.size() && std::memcmp(one.data(), other.data(), one.size()) == 0;
  });
}

}  // namespace assay::harness
