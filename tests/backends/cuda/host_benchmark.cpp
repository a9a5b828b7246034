// What the CUDA backend costs a host: starting, planning, and launching beside the driver's own.
#include <benchmark/benchmark.h>

#include <array>
#include <chrono>
#include <iostream>
#include <utility>

#include "assay/program.hpp"
#include "backends/cuda/driver.hpp"
#include "backends/cuda/nvrtc.hpp"
#include "tests/backends/fixtures.hpp"

namespace assay::test {
namespace {

constexpr int elements = 256;
/// Fewer than the driver queues, so that no launch waits for the device.
constexpr int launches_per_batch = 256;

constexpr const char* bare_add = R"(
extern "C" __global__ void add(const float* a, const float* b, float* y) {
  y[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x];
})";

template <class Launch>
void register_launches(const char* name, const host::Stream& stream, Launch launch) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns it.
  benchmark::RegisterBenchmark(name, [&stream, launch](benchmark::State& state) {
    while (state.KeepRunningBatch(launches_per_batch)) {
      for (int each = 0; each < launches_per_batch; ++each) launch();
      state.PauseTiming();
      stream.synchronize();
      state.ResumeTiming();
    }
  })->UseRealTime();
}

/// A process starts only once, so this is a single sample. The kernel cache is the user's.
void time_start(const char* file) {
  auto last = std::chrono::steady_clock::now();
  const auto report = [&](const char* stage) {
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<double, std::milli> taken = now - std::exchange(last, now);
    std::cout << stage << ": " << taken.count() << " ms\n";
  };
  const host::Plugin plugin = host::Plugin::load(file);
  report("dlopen");
  const host::Context context = plugin.open();
  const host::Stream stream = context.create_stream();
  report("open a device");
  const Problem problem = matmul_problem(DType::f32, 64, 64, 64);
  const host::Plan plan = context.plan(problem);
  report("first plan");
  BoundProblem bound(context, problem);
  bound.execute(plan, stream);
  if (bound.result(stream) != bound.expected()) fail(Status::internal_error, "a wrong result");
  report("first result");
}

/// With its kernels already loaded.
void register_planning(const char* name, const host::Context& context, const Problem& problem) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns it.
  benchmark::RegisterBenchmark(name, [&context, problem,
                                      first = context.plan(problem)](benchmark::State& state) {
    while (state.KeepRunning()) benchmark::DoNotOptimize(context.plan(problem));
  })->Unit(benchmark::kMicrosecond);
}

/// Each step waits for the last. The time is from the first launch to the end of all.
void register_program(const host::Context& context, const host::Stream& stream) {
  host::Program program;
  const host::View w = program.input({.name = "w", .dtype = DType::f16, .shape = {256, 256}});
  host::View x = program.input({.name = "x", .dtype = DType::f16, .shape = {64, 256}});
  for (int layer = 0; layer < 50; ++layer) {
    x = program.apply(concat("h", layer), "matmul", {{"a", x}, {"b", w}});
    x = program.apply(concat("p", layer), "softmax", {{"x", x}});
  }
  const auto plan = std::make_shared<host::ProgramPlan>(context, program);
  const host::Buffer arena = context.allocate(plan->layout().bytes);
  stream.fill(arena.at(0), 0x2c, arena.size());
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns it.
  benchmark::RegisterBenchmark("program of 100 steps",
                               [&stream, plan, arena](benchmark::State& state) {
                                 while (state.KeepRunning()) {
                                   plan->execute(stream, arena.at(0));
                                   stream.synchronize();
                                 }
                               })
      ->UseRealTime()
      ->Unit(benchmark::kMicrosecond);
}

void time_calls(const char* plugin) {
  const cuda::Driver& api = cuda::driver();
  CUcontext native = nullptr;
  cuda::check(api.cuDevicePrimaryCtxRetain(&native, 0), "open a device");
  const cuda::ContextScope scope(native);
  CUstream own = nullptr;
  cuda::check(api.cuStreamCreate(&own, CU_STREAM_NON_BLOCKING), "create a stream");

  const host::Context context = host::Plugin::load(plugin).open({.native_context = native});
  const host::Stream stream = context.adopt_stream(own);
  const Problem problem = add_problem(DType::f32, {elements});
  const BoundProblem bound(context, problem);
  std::vector<Binding> operands = bound.operands();
  const host::Plan plan = context.plan(problem);
  register_launches("execute", stream, [&] { plan.execute(stream, operands); });

  int major = 0;
  int minor = 0;
  api.cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 0);
  api.cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 0);
  const std::string binary = cuda::nvrtc_compile(bare_add, "add", 10 * major + minor);
  CUmodule module = nullptr;
  CUfunction add = nullptr;
  cuda::check(api.cuModuleLoadData(&module, binary.data()), "load a kernel");
  cuda::check(api.cuModuleGetFunction(&add, module, "add"), "find a kernel");
  std::array<void*, 3> arguments{&operands[0].buffer, &operands[1].buffer, &operands[2].buffer};
  register_launches("cuLaunchKernel", stream, [&] {
    cuda::check(api.cuLaunchKernel(add, 1, 1, 1, elements, 1, 1, 0, own, arguments.data(), nullptr),
                "launch a kernel");
  });
  register_planning("create_plan/add", context, problem);
  register_planning("create_plan/matmul", context, matmul_problem(DType::bf16, 512, 4096, 1024));
  register_planning("create_plan/conv", context,
                    conv_problem("conv", DType::f16, Layout::nhwc, {32, 128, 28, 128, 3, 1, 1}));
  register_program(context, stream);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::ClearRegisteredBenchmarks();  // They hold plans, which must not outlive the driver.
}

}  // namespace
}  // namespace assay::test

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (argc != 2) {
    std::cerr << "usage: host_benchmark PATH/libassay_cuda.so [--benchmark_...]\n";
    return 2;
  }
  try {
    assay::test::time_start(argv[1]);
    assay::test::time_calls(argv[1]);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "host_benchmark: " << error.what() << "\n";
    return 1;
  }
}
