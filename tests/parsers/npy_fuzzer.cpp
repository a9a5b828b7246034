// Any bytes give an Error, or an array that is written and read back as the same.
#include <cstdlib>

#include "assay/error.hpp"
#include "harness/cases/npy.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  using namespace assay::harness;
  NpyFile file;
  try {
    file = parse_npy({bytes, size});
  } catch (const assay::Error&) {
    return 0;
  }
  const std::string written = npy_content(file.shape, file.values);
  const NpyFile again = parse_npy(written);
  if (npy_content(again.shape, again.values) != written) std::abort();
  return 0;
}
