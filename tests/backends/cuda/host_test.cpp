// The CUDA plugin inside an application that has its own context and stream, or no driver.
#include <gmock/gmock.h>

#include "backends/cuda/driver.hpp"
#include "tests/backends/fixtures.hpp"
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
  const GraphApi api;
  const cuda::ContextScope scope(native);
  CUstream own = nullptr;
  cuda::check(cuda::driver().cuStreamCreate(&own, CU_STREAM_NON_BLOCKING), "create a stream");
  const auto owner = cuda::own_in(native, own, cuda::driver().cuStreamDestroy);
  const host::Stream stream = context.adopt_stream(own);
  for (const Problem& problem :
       {add_problem(DType::f32, {1000}), matmul_problem(DType::f32, 128, 96, 256),
        conv_problem("conv", DType::f32, Layout::nchw, {1, 32, 16, 64, 1, 1, 1})}) {
    for (const Algorithm& algorithm : context.algorithms(problem)) {
      SCOPED_TRACE(algorithm.name);
      const host::Plan plan = context.plan(problem, {algorithm.name, algorithm.knobs});
      const BoundProblem bound(context, problem);
      const host::Buffer workspace = context.allocate(algorithm.workspace_bytes + 1);
      CUgraph graph = nullptr;
      cuda::check(api.cuStreamBeginCapture(own, CU_STREAM_CAPTURE_MODE_GLOBAL), "begin a capture");
      plan.execute(stream, bound.operands(), workspace.at(0), workspace.size());
      cuda::check(api.cuStreamEndCapture(own, &graph), "end a capture");
      EXPECT_NE(bound.result(stream), bound.expected()) << "work escaped the capture";

      CUgraphExec executable = nullptr;
      cuda::check(api.cuGraphInstantiateWithFlags(&executable, graph, 0), "instantiate a graph");
      cuda::check(api.cuGraphLaunch(executable, own), "launch a graph");
      EXPECT_THAT(bound.result(stream),
                  testing::Pointwise(testing::FloatNear(0.01F), bound.expected()));
      api.cuGraphExecDestroy(executable);
      api.cuGraphDestroy(graph);
    }
  }
}

}  // namespace
}  // namespace assay::test
