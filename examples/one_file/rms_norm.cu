// assay run rms_norm.yaml --backend rms_norm.cu
#include <cuda_bf16.h>

#include <assay/launch_cuda.hpp>

// One block of 256 threads for each row.
template <class T>
__global__ void rms_norm_kernel(const T* x, const T* gain, T* y, int64_t width, float epsilon) {
  x += blockIdx.x * width;
  y += blockIdx.x * width;
  float squares = 0;
  for (int64_t i = threadIdx.x; i < width; i += 256) squares += float(x[i]) * float(x[i]);
  for (int step = 16; step > 0; step /= 2) squares += __shfl_xor_sync(~0u, squares, step);

  __shared__ float of_warp[8];
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = squares;
  __syncthreads();
  float total = 0;
  for (const float part : of_warp) total += part;

  const float scale = rsqrtf(total / width + epsilon);
  for (int64_t i = threadIdx.x; i < width; i += 256) y[i] = T(float(x[i]) * scale * float(gain[i]));
}

template <class T>
auto rms_norm(assay::Call& call) {
  const auto x = call.input<T>("x"), gain = call.input<T>("gain");
  const auto y = call.output<T>("y");
  const auto epsilon = call.attribute<float>("epsilon");
  return [=](cudaStream_t stream) {
    rms_norm_kernel<T><<<x.rows(), 256, 0, stream>>>(x, gain, y, x.columns(), epsilon);
  };
}
ASSAY_LAUNCH("rms_norm", rms_norm<float>);
ASSAY_LAUNCH("rms_norm", rms_norm<nv_bfloat16>);
