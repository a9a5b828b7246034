// Which devices have a known limit of arithmetic.
#include "backends/common/runtime/probes.hpp"

#include <gmock/gmock.h>

namespace assay::test {
namespace {

/// The types whose limit the portable probes give.
std::string known_limits(const backend::DeviceTraits& device) {
  std::vector<std::string> known;
  for (const auto& [dtype, math] : {std::pair{DType::f64, Math::strict},
                                    {DType::f32, Math::strict},
                                    {DType::f32, Math::tf32},
                                    {DType::f16, Math::strict},
                                    {DType::i8, Math::strict}}) {
    try {
      backend::portable_probe(Limit::arithmetic, dtype, math, device);
      known.push_back(math == Math::strict ? to_string(dtype) : to_string(math));
    } catch (const Error& error) {
      EXPECT_EQ(error.status(), Status::unsupported);
    }
  }
  EXPECT_GT(backend::portable_probe(Limit::bandwidth, DType::f32, Math::strict, device).work, 0);
  return join(known, " ");
}

TEST(Probes, GiveNoLimitWhereTheDeviceMayHaveAFasterUnit) {
  EXPECT_EQ(known_limits({.is_cpu = true}), "f64 f32 tf32");
  EXPECT_EQ(known_limits({}), "");
  for (const auto& [capability, types] : {std::pair{75, "f64 f32 tf32"},
                                          {80, "f32 tf32 f16 i8"},
                                          {89, "f64 f32 tf32 f16 i8"},
                                          {90, "f64 f32"},
                                          {100, "f32"},
                                          {120, "f64 f32 tf32 f16 i8"},
                                          {130, ""}}) {
    EXPECT_EQ(known_limits({.runtime = Runtime::cuda, .compute_capability = capability}), types)
        << capability;
  }
}

}  // namespace
}  // namespace assay::test
