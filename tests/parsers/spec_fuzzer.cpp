// Any bytes give cases or a SpecError.
#include "harness/cases/load.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  try {
    // In a folder that does not exist, so that a relative `file` finds nothing.
    for (const auto& each : assay::harness::parse_spec({bytes, size}, "/nonexistent/spec.yaml")) {
      each.cost();
    }
  } catch (const assay::harness::SpecError&) {
  }
  return 0;
}
