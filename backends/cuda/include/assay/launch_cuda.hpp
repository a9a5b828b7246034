// For a file with a CUDA kernel. Its launch returns `[=](cudaStream_t stream) { ... }`, which
// enqueues all of the work on that stream.
#pragma once

#include <cuda_runtime_api.h>

#include <atomic>
#include <optional>

#include "assay/author_cuda.hpp"
#include "assay/launch.hpp"

// Only a file that uses these types should pay for their headers.
// NOLINTBEGIN(bugprone-reserved-identifier)
struct __half;
struct __nv_bfloat16;
struct __nv_fp8_e4m3;
struct __nv_fp8_e5m2;
// NOLINTEND(bugprone-reserved-identifier)

namespace assay {

ASSAY_DTYPE_OF(__half, f16);
ASSAY_DTYPE_OF(__nv_bfloat16, bf16);
ASSAY_DTYPE_OF(__nv_fp8_e4m3, f8e4m3);
ASSAY_DTYPE_OF(__nv_fp8_e5m2, f8e5m2);

/// Where a kernel reports a bad index. Call it in the lambda.
inline DeviceFault* fault_record() { return author::cuda_fault_record(launch::stream()); }

namespace launch {

author::Backend* new_cuda_backend();

/// Work on the default stream would race with Assay's copies, and escape its timing. CUDA refuses
/// such work, and a wait for the whole device, while any blocking stream is being captured.
class DefaultStreamTrap {
 public:
  DefaultStreamTrap() {
    author::check_cuda(cudaStreamCreate(&bait_), "create a stream");
    author::check_cuda(cudaStreamBeginCapture(bait_, cudaStreamCaptureModeRelaxed), "capture");
  }
  DefaultStreamTrap(const DefaultStreamTrap&) = delete;
  DefaultStreamTrap& operator=(const DefaultStreamTrap&) = delete;
  ~DefaultStreamTrap() {
    cudaGraph_t empty = nullptr;
    if (cudaStreamEndCapture(bait_, &empty) == cudaSuccess) cudaGraphDestroy(empty);
    cudaStreamDestroy(bait_);
    cudaGetLastError();
  }

  static void check(cudaError_t result) {
    if (result == cudaErrorStreamCaptureImplicit || result == cudaErrorStreamCaptureUnsupported) {
      fail(Status::internal_error,
           "the launch uses the default stream, or waits for the device; it must only enqueue on "
           "the stream that it is given, as in kernel<<<grid, block, 0, stream>>>");
    }
  }

 private:
  cudaStream_t bait_ = nullptr;
};

/// It is compiled into the author's file, whose CUDA runtime has the error of a failed launch.
template <class Work>
Enqueue adapt(Work work) {
  static_assert(std::is_invocable_v<const Work&, cudaStream_t>,
                "a CUDA launch returns [=](cudaStream_t stream) { ... }");
  return [work] {
    static std::atomic<bool> keeps_to_its_stream = false;
    std::optional<DefaultStreamTrap> trap;
    if (!keeps_to_its_stream) trap.emplace();
    work(author::cuda_stream(stream()));
    const cudaError_t result = cudaGetLastError();
    DefaultStreamTrap::check(result);
    author::check_cuda(result, "launch the kernel");
    keeps_to_its_stream = true;
  };
}

}  // namespace launch
}  // namespace assay

ASSAY_LAUNCH_PLUGIN(assay::launch::new_cuda_backend)
