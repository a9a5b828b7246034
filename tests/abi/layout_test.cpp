// The first release's layout on 64-bit platforms. Programs are built against these numbers:
// add to them as the ABI grows, and never change one.
#include <gtest/gtest.h>

#include "assay/plugin.h"

namespace {

TEST(AbiLayout, StructsKeepTheirFirstFields) {
  EXPECT_EQ(ASSAY_SIZE_THROUGH(AssayError, message), 2056U);
  EXPECT_EQ(ASSAY_SIZE_THROUGH(AssayQuantization, zero_points), 32U);
  EXPECT_EQ(ASSAY_SIZE_THROUGH(AssayTensor, alias), 64U);
  EXPECT_EQ(ASSAY_SIZE_THROUGH(AssayAttribute, string), 48U);
  EXPECT_EQ(ASSAY_SIZE_THROUGH(AssayProblem, attributes), 64U);
  EXPECT_EQ(ASSAY_SIZE_THROUGH(AssayProblem, definer), 68U);
  EXPECT_EQ(ASSAY_SIZE_THROUGH(AssayContract, flags), 24U);
  EXPECT_EQ(ASSAY_SIZE_THROUGH(AssayContract, partial_sum_terms), 32U);
  EXPECT_EQ(ASSAY_SIZE_THROUGH(AssayKnob, value), 24U);
  EXPECT_EQ(ASSAY_SIZE_THROUGH(AssayAlgorithm, contract), 64U);
  EXPECT_EQ(ASSAY_SIZE_THROUGH(AssayAlgorithm, left_out), 72U);
  EXPECT_EQ(ASSAY_SIZE_THROUGH(AssayQuery, knobs), 40U);
  EXPECT_EQ(ASSAY_SIZE_THROUGH(AssayDevice, max_allocation_bytes), 48U);
  EXPECT_EQ(ASSAY_SIZE_THROUGH(AssayContextOptions, warn_user), 72U);
  EXPECT_EQ(ASSAY_SIZE_THROUGH(AssayStreamOptions, native_stream), 24U);
  EXPECT_EQ(ASSAY_SIZE_THROUGH(AssayBinding, offset), 24U);
  EXPECT_EQ(ASSAY_SIZE_THROUGH(AssayExecution, workspace_bytes), 40U);
}

TEST(AbiLayout, TheTableKeepsItsOrder) {
  EXPECT_EQ(offsetof(AssayPlugin, abi_major), 8U);
  EXPECT_EQ(offsetof(AssayPlugin, abi_minor), 12U);
  size_t expected = 16;
#define AT(entry) offsetof(AssayPlugin, entry)
  for (const size_t offset : {AT(name),
                              AT(version),
                              AT(list_devices),
                              AT(create_context),
                              AT(destroy_context),
                              AT(create_stream),
                              AT(destroy_stream),
                              AT(synchronize),
                              AT(allocate),
                              AT(release),
                              AT(write),
                              AT(read),
                              AT(list_algorithms),
                              AT(create_plan),
                              AT(destroy_plan),
                              AT(plan_algorithm),
                              AT(execute),
                              AT(fill),
                              AT(record_event),
                              AT(destroy_event),
                              AT(seconds_between),
                              AT(hold),
                              AT(flush_cache),
                              AT(measure_limit)}) {
    EXPECT_EQ(offset, expected);
    expected += sizeof(void*);
  }
#undef AT
}

TEST(AbiLayout, DtypesAreDLPacks) {
  enum Code : uint32_t {
    signed_int = 0,
    unsigned_int = 1,
    ieee = 2,
    bfloat = 4,
    boolean = 6,
    e4m3fn = 10,
    e5m2 = 12
  };
  const auto scalar = [](Code code, uint32_t bits) { return code | bits << 8U | 1U << 16U; };
  EXPECT_EQ(ASSAY_I8, scalar(signed_int, 8));
  EXPECT_EQ(ASSAY_I16, scalar(signed_int, 16));
  EXPECT_EQ(ASSAY_I32, scalar(signed_int, 32));
  EXPECT_EQ(ASSAY_I64, scalar(signed_int, 64));
  EXPECT_EQ(ASSAY_U8, scalar(unsigned_int, 8));
  EXPECT_EQ(ASSAY_F16, scalar(ieee, 16));
  EXPECT_EQ(ASSAY_F32, scalar(ieee, 32));
  EXPECT_EQ(ASSAY_F64, scalar(ieee, 64));
  EXPECT_EQ(ASSAY_BF16, scalar(bfloat, 16));
  EXPECT_EQ(ASSAY_BOOL, scalar(boolean, 8));
  EXPECT_EQ(ASSAY_F8E4M3, scalar(e4m3fn, 8));
  EXPECT_EQ(ASSAY_F8E5M2, scalar(e5m2, 8));
  EXPECT_EQ(ASSAY_I4, scalar(signed_int, 4));
  EXPECT_EQ(ASSAY_U4, scalar(unsigned_int, 4));
}

}  // namespace
