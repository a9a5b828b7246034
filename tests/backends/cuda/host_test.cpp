// The CUDA plugin inside an application that has its own context and stream, or no driver.
#include <gmock/gmock.h>

#include "backends/cuda/driver.hpp"
#include "tests/backends/fixtures.hpp"
#include "tests/backends/segment_sum.hpp"
#include "tests/support/paths.hpp"

namespace assay::test {
namespace {

/// Empty if there is one.
std::string why_no_cuda_device() {
  try {
    cuda::driver();
    return {};
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(CudaWithoutDriver, LoadsAndSaysWhyItHasNoDevice) {
  if (why_no_cuda_device().empty()) GTEST_SKIP() << "this machine has a CUDA device";
  const host::Plugin plugin = host::Plugin::load(plugin_path("cuda"));
  const auto is_unavailable = testing::Throws<Error>(
      testing::AllOf(testing::Property(&Error::status, Status::unavailable),
                     testing::Property(&Error::what, testing::HasSubstr("NVIDIA driver"))));
  EXPECT_THAT([&] { plugin.devices(); }, is_unavailable);
  EXPECT_THAT([&] { plugin.open(); }, is_unavailable);
}

struct GraphApi {
  const backend::SharedLibrary& library = cuda::driver().library;
  ASSAY_IMPORT(cuStreamBeginCapture);
  ASSAY_IMPORT(cuStreamEndCapture);
  ASSAY_IMPORT(cuGraphInstantiateWithFlags);
  ASSAY_IMPORT(cuGraphLaunch);
  ASSAY_IMPORT(cuGraphExecDestroy);
  ASSAY_IMPORT(cuGraphDestroy);
};

class CudaHost : public testing::Test {
 protected:
  void SetUp() override {
    if (const std::string why = why_no_cuda_device(); !why.empty()) GTEST_SKIP() << why;
    cuda::check(cuda::driver().cuDevicePrimaryCtxRetain(&native, 0), "open a device");
    context = host::Plugin::load(plugin_path("cuda")).open({.native_context = native});
  }

  cuda::Owned<CUstream> own_stream() const {
    const cuda::ContextScope scope(native);
    CUstream own = nullptr;
    cuda::check(cuda::driver().cuStreamCreate(&own, CU_STREAM_NON_BLOCKING), "create a stream");
    return cuda::own_in(native, own, cuda::driver().cuStreamDestroy);
  }

  /// A graph of what `enqueue` puts on the stream, as a function that launches it there.
  std::function<void()> capture(CUstream own, const std::function<void()>& enqueue) const {
    const GraphApi api;
    const cuda::ContextScope scope(native);
    CUgraph graph = nullptr;
    cuda::check(api.cuStreamBeginCapture(own, CU_STREAM_CAPTURE_MODE_GLOBAL), "begin a capture");
    enqueue();
    cuda::check(api.cuStreamEndCapture(own, &graph), "end a capture");
    CUgraphExec executable = nullptr;
    cuda::check(api.cuGraphInstantiateWithFlags(&executable, graph, 0), "instantiate a graph");
    api.cuGraphDestroy(graph);
    return [this, api, own, owner = cuda::own_in(native, executable, api.cuGraphExecDestroy)] {
      const cuda::ContextScope launching(native);
      cuda::check(api.cuGraphLaunch(owner.get(), own), "launch a graph");
    };
  }

  CUcontext native = nullptr;
  host::Context context;
};

TEST_F(CudaHost, LeavesTheThreadsCurrentContextAlone) {
  const Problem problem = add_problem(DType::f32, {1000});
  BoundProblem bound(context, problem);
  const host::Stream default_stream = context.adopt_stream(nullptr);
  bound.execute(context.plan(problem), default_stream);
  EXPECT_EQ(bound.result(default_stream), bound.expected());
  CUcontext current = native;
  cuda::driver().cuCtxGetCurrent(&current);
  EXPECT_EQ(current, nullptr);
}

TEST_F(CudaHost, EveryAlgorithmCanBeCapturedInAGraphOnTheHostsStream) {
  const auto own = own_stream();
  const host::Stream stream = context.adopt_stream(own.get());
  for (const Problem& problem :
       {add_problem(DType::f32, {1000}), matmul_problem(DType::f32, 128, 96, 256),
        conv_problem("conv", DType::f32, Layout::nchw, {1, 32, 16, 64, 1, 1, 1})}) {
    for (const Algorithm& algorithm : context.algorithms(problem)) {
      SCOPED_TRACE(algorithm.name);
      const host::Plan plan = context.plan(problem, {algorithm.name, algorithm.knobs});
      const BoundProblem bound(context, problem);
      const host::Buffer workspace = context.allocate(algorithm.workspace_bytes + 1);
      const auto replay = capture(own.get(), [&] {
        plan.execute(stream, bound.operands(), workspace.at(0), workspace.size());
      });
      EXPECT_NE(bound.result(stream), bound.expected()) << "work escaped the capture";
      replay();
      EXPECT_THAT(bound.result(stream),
                  testing::Pointwise(testing::FloatNear(0.01F), bound.expected()));
    }
  }
}

TEST_F(CudaHost, ReportsAFaultOnTheDefaultStream) {
  const host::Stream stream = context.adopt_stream(nullptr);
  const SegmentSum sum(context);
  sum.run(stream, {0, 1, 7, 2}, {2, 2});
  expect_fault(stream, Status::index_out_of_range, "index 7 is outside [-3, 2]");
  sum.expect_to_work(stream);
}

TEST_F(CudaHost, ReportsAFaultInEachReplayOfAGraph) {
  const auto own = own_stream();
  const host::Stream stream = context.adopt_stream(own.get());
  const SegmentSum sum(context);
  const auto replay = capture(own.get(), [&] { sum.execute(stream); });

  sum.load(stream, {0, 1, 7, 2}, {2, 2});
  replay();
  expect_fault(stream, Status::index_out_of_range, "index 7 is outside [-3, 2]");
  sum.load(stream, {0, 1, 2, 2}, {5, 2});
  replay();
  expect_fault(stream, Status::invalid_lengths, "length 5 is outside [0, 4]");
  sum.load(stream, {0, 1, 2, 2}, {2, 2});
  replay();
  EXPECT_THAT(sum.result(stream), testing::ElementsAre(11, 200));
}

}  // namespace
}  // namespace assay::test
