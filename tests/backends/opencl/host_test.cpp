// The OpenCL plugin inside an application that has its own context, queue and buffers.
#include <gmock/gmock.h>

#include <CL/opencl.hpp>
#include <algorithm>

#include "tests/backends/fixtures.hpp"
#include "tests/backends/segment_sum.hpp"
#include "tests/support/paths.hpp"

namespace assay::test {
namespace {

class OpenclHost : public testing::Test {
 protected:
  void SetUp() override {
    cl_int code = CL_SUCCESS;
    native = cl::Context(CL_DEVICE_TYPE_DEFAULT, nullptr, nullptr, nullptr, &code);
    if (code != CL_SUCCESS) GTEST_SKIP() << "there is no OpenCL device";
    queue = cl::CommandQueue(native);
    context = host::Plugin::load(plugin_path("opencl")).open({.native_context = native()});
  }

  cl::Context native;
  cl::CommandQueue queue;
  host::Context context;
};

TEST_F(OpenclHost, WorksOnTheHostsQueueAndAtOffsetsInItsBuffer) {
  std::vector<float> values(96, 1);
  std::fill_n(values.begin() + 32, 32, 2);
  const size_t bytes = values.size() * sizeof(float);
  const cl::Buffer buffer(native, CL_MEM_COPY_HOST_PTR, bytes, values.data());
  const host::Stream stream = context.adopt_stream(queue());
  context.plan(add_problem(DType::f32, {31}))
      .execute(stream, {{buffer(), 0}, {buffer(), 128}, {buffer(), 256}});

  std::vector<float> got(values.size());
  ASSERT_EQ(queue.enqueueReadBuffer(buffer, CL_TRUE, 0, bytes, got.data()), CL_SUCCESS);
  std::fill_n(values.begin() + 64, 31, 3);
  EXPECT_EQ(got, values);
}

TEST_F(OpenclHost, ReportsAFaultOnTheHostsQueue) {
  const host::Stream stream = context.adopt_stream(queue());
  const SegmentSum sum(context);
  sum.run(stream, {0, 1, 7, 2}, {2, 2});
  ASSERT_EQ(queue.finish(), CL_SUCCESS);
  expect_fault(stream, Status::index_out_of_range, "index 7 is outside [-3, 2]");
  sum.expect_to_work(stream);
}

TEST_F(OpenclHost, GivesBackEveryReferenceToTheQueue) {
  const cl_uint before = queue.getInfo<CL_QUEUE_REFERENCE_COUNT>();
  context.adopt_stream(queue());
  EXPECT_EQ(queue.getInfo<CL_QUEUE_REFERENCE_COUNT>(), before);
}

TEST_F(OpenclHost, HasNoEventsOnAQueueThatDoesNotProfile) {
  EXPECT_FALSE(context.adopt_stream(queue()).record_event());
}

TEST_F(OpenclHost, RefusesAQueueThatItCannotUse) {
  const cl::CommandQueue foreign{cl::Context(CL_DEVICE_TYPE_DEFAULT)};
  EXPECT_THAT([&] { context.adopt_stream(foreign()); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("another context")));
  const cl::CommandQueue unordered(native, cl::QueueProperties::OutOfOrder);
  if (unordered() == nullptr) return;
  EXPECT_THAT([&] { context.adopt_stream(unordered()); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("out of order")));
}

TEST_F(OpenclHost, GivesClblastAWorkspaceInsideASubBuffer) {
  const Problem problem = matmul_problem(DType::f32, 901, 903, 905);
  const std::vector<Algorithm> algorithms = context.algorithms(problem);
  if (std::ranges::count(algorithms, "clblast", &Algorithm::name) == 0) {
    GTEST_SKIP() << "CLBlast is not installed";
  }
  const host::Plan plan = context.plan(problem, {.algorithm = "clblast"});
  const uint64_t bytes = plan.algorithm().workspace_bytes;
  const cl_buffer_region region{4096, ASSAY_WORKSPACE_ALIGNMENT + bytes};
  const cl::Buffer part = cl::Buffer(native, CL_MEM_READ_WRITE, region.origin + region.size)
                              .createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region);
  const BoundProblem bound(context, problem);
  const host::Stream stream = context.adopt_stream(queue());
  plan.execute(stream, bound.operands(), {part(), ASSAY_WORKSPACE_ALIGNMENT}, bytes);
  EXPECT_EQ(bound.result(stream), bound.expected());
}

}  // namespace
}  // namespace assay::test
