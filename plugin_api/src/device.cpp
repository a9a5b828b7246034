#include "assay/device.hpp"

#include <array>
#include <cstring>

#include "assay/text.hpp"

namespace assay {

std::string uuid_text(const void* bytes) {
  std::array<uint64_t, 2> halves{};
  std::memcpy(halves.data(), bytes, sizeof halves);
  return hex(halves[0]) + hex(halves[1]);
}

}  // namespace assay
