// What a kernel other than the GEMM needs of wgmma.cu.
#include <gmock/gmock.h>

#include <random>

#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/products/tensor_core.hpp"
#include "backends/cuda/device.hpp"
#include "backends/cuda/nvrtc.hpp"
#include "backends_tests_kernels.hpp"

namespace assay::test {
namespace {

TEST(Wgmma, TakesTwoShapesInOneKernelAndAFromRegisters) {
  constexpr int y_start = 128 * 64;
  backend::Launch launch{
      .kernel =
          backend::dialect_kernel(kernel_text::two_products_cu, {.runtime = Runtime::cuda}, false),
      .groups = 1,
      .group_size = 128,
      .arguments = {backend::workspace_place(0), backend::workspace_place(4 * y_start)}};
  backend::define_mma(launch.kernel, DType::f16, DType::f16);
  ASSERT_NO_THROW(cuda::nvrtc_compile(launch.kernel.text(Runtime::cuda), "two_products", 90));
  std::optional<cuda::Device> device;
  try {
    device.emplace(cuda::open_device({}), ContextOptions{});
  } catch (const Error& error) {
    GTEST_SKIP() << error.what();
  }
  if (device->traits().compute_capability != 90) GTEST_SKIP() << "only sm_90 has wgmma";

  // Whole numbers up to 2 keep the inner sums within 256, which bf16 holds exactly.
  std::vector<float> data(y_start + 64 * 64);
  std::mt19937 random;
  for (float& value : data) value = static_cast<float>(random() % 5) - 2;
  std::vector<float> wanted(64 * 64);
  for (int row = 0; row < 64; ++row) {
    for (int middle = 0; middle < 32; ++middle) {
      float inner = 0;
      for (int k = 0; k < 64; ++k) inner += data[row * 64 + k] * data[(64 + middle) * 64 + k];
      for (int k = 0; k < 64; ++k) wanted[row * 64 + k] += inner * data[(96 + middle) * 64 + k];
    }
  }

  const backend::OwnedBuffer workspace = device->own(4 * data.size());
  const auto stream = device->create_stream(std::nullopt);
  stream->write({workspace.get()}, data.data(), 4 * data.size());
  device->load({&launch, 1})(*stream, {.workspace = {workspace.get()}});
  std::vector<float> got(wanted.size());
  stream->read({workspace.get(), 4 * y_start}, got.data(), 4 * got.size());
  EXPECT_EQ(got, wanted);
}

}  // namespace
}  // namespace assay::test
