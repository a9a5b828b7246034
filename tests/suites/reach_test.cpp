// Every algorithm that a backend has is reached by a conformance case. Planning needs no device,
// so this holds for GPUs that the test machine lacks.
#include <gmock/gmock.h>

#include <set>

#include "tests/suites/typical_devices.hpp"
#include "tests/support/conformance.hpp"

namespace assay::test {
namespace {

class Reach : public testing::TestWithParam<std::pair<const std::string, TypicalDevice>> {};

TEST_P(Reach, HasEveryAlgorithm) {
  const TypicalDevice& device = GetParam().second;
  std::set<std::string> reached;
  for (const harness::Case& each : conformance_cases()) {
    const auto recipes = device.recipes(each.problem);
    EXPECT_FALSE(recipes.empty()) << each.id;
    for (const backend::Recipe& recipe : recipes) reached.insert(recipe.algorithm.name);
  }
  EXPECT_THAT(reached, testing::UnorderedElementsAreArray(backend::algorithm_names(device.traits)));
}

TEST_P(Reach, DeclaresOnlyContractsThatMakeSense) {
  TypicalDevice device = GetParam().second;
  device.traits.flushes_subnormals = device.traits.is_cpu;
  for (const harness::Case& each : conformance_cases()) {
    for (const backend::Recipe& recipe : device.recipes(each.problem)) {
      EXPECT_EQ(contract_violation(recipe.algorithm.contract, each.problem).value_or(""), "")
          << each.id << " on " << recipe.algorithm.name;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(On, Reach, testing::ValuesIn(typical_devices()),
                         [](const auto& device) { return device.param.first; });

TEST(SmallDevices, HaveAnAlgorithmForEveryCaseWithinTheirLimits) {
  for (const int group_size : {32, 64, 128, 384}) {
    const TypicalDevice device{{.compute_units = 4,
                                .max_group_size = group_size,
                                .shared_bytes = 32 << 10,
                                .has_atomics64 = false}};
    for (const harness::Case& each : conformance_cases()) {
      const auto recipes = device.recipes(each.problem);
      EXPECT_FALSE(recipes.empty()) << each.id;
      for (const backend::Recipe& recipe : recipes) {
        for (const backend::Launch& launch : recipe.launches) {
          ASSERT_LE(launch.group_size, group_size) << launch.kernel.entry << " for " << each.id;
        }
      }
    }
  }
}

TEST(MemoryBoundKernels, HaveEachVariantInSomeCase) {
  std::set<std::string> reached;
  for (const harness::Case& each : conformance_cases()) {
    const std::string& op = each.problem.op;
    if (op.ends_with("matmul") || op.starts_with("conv") || op.starts_with("attention")) continue;
    for (const backend::Recipe& recipe :
         typical_devices().at("opencl_sm90").recipes(each.problem)) {
      reached.insert(concat(op, " ", recipe.algorithm.name));
      for (const backend::Launch& launch : recipe.launches) {
        for (const auto& [name, value] : launch.kernel.defines) {
          reached.insert(concat(launch.kernel.entry, " ", name, "=", value));
        }
      }
    }
  }
  for (const char* variant : {"add packed",
                              "cumsum packed",
                              "rms_norm_backward packed",
                              "scatter_elements packed",
                              "softmax_backward packed",
                              "sparse_lengths_sum packed",
                              "top_k packed",
                              "cross_entropy columns",
                              "cross_entropy_backward columns",
                              "avg_pool reduction",
                              "max_pool reduction",
                              "expr STEPS=3",
                              "expr STEPS=7",
                              "transpose RUN=2",
                              "splice LANES=4",
                              "share_among_ties LANES=1",
                              "share_among_ties TEAM=16",
                              "total_slots TEAM=2",
                              "share_gradient LANES=8",
                              "gather packed",
                              "scatter_elements_backward packed",
                              "scatter_slices binned",
                              "expr TURNS=1",
                              "fill_buckets HAS_HOT_KEY=1",
                              "fill_buckets ROUNDS=16",
                              "slices_put IN_BANDS=1",
                              "slices_search ADDS=1"}) {
    EXPECT_TRUE(reached.contains(variant)) << variant;
  }
}

#ifdef ASSAY_HAS_HOPPER
TEST(ClusterKernels, HaveEachVariantInSomeCase) {
  std::set<std::string> reached;
  for (const harness::Case& each : conformance_cases()) {
    if (!each.id.starts_with("held_lines") && each.problem.op != "expr") continue;
    for (const backend::Recipe& recipe : typical_devices().at("cuda_sm90").recipes(each.problem)) {
      const backend::KernelSource* kernel =
          recipe.launches.empty() ? nullptr : &recipe.launches.front().kernel;
      if (kernel == nullptr || !kernel->defines.contains("CLUSTER") ||
          kernel->defines.at("CLUSTER") == "1")
        continue;
      for (const auto& [name, value] : kernel->defines) {
        reached.insert(concat(kernel->entry, " ", name, value == "0" ? "=0" : ""));
      }
    }
  }
  for (const char* kernel : {"softmax_held", "cross_entropy"}) {
    for (const char* variant : {"ROWS", "COLUMNS", "CROSSED", "FULL_STEPS", "FULL_STEPS=0",
                                "KEEPS_TERMS", "KEEPS_TERMS=0"}) {
      EXPECT_TRUE(reached.contains(concat(kernel, " ", variant))) << kernel << " " << variant;
    }
  }
  EXPECT_THAT(reached,
              testing::IsSupersetOf({"norm_backward CENTRES", "norm_backward CENTRES=0",
                                     "norm_backward PACKS", "expr ACROSS", "expr ACROSS=0"}));
}

TEST(HopperKernels, StoreNoBytesByTheRow) {
  int checked = 0;
  for (const harness::Case& each : conformance_cases()) {
    if (each.id != "scaled_matmul/fp8/odd_rows_of_bytes") continue;
    for (const backend::Recipe& recipe : typical_devices().at("cuda_sm90").recipes(each.problem)) {
      if (recipe.algorithm.name != "wgmma") continue;
      EXPECT_EQ(recipe.launches.front().kernel.defines.at("ROW_STORES"), "0");
      ++checked;
    }
  }
  EXPECT_EQ(checked, 1);
}

// The estimates choose among these, so a change to one could leave a kernel's variant unchecked.
TEST(HopperKernels, HaveEachVariantInSomeCase) {
  TypicalDevice h100 = typical_devices().at("cuda_sm90");
  h100.traits.bytes_per_second = 3.35e12;
  h100.traits.f32_flops = 6.7e13;
  std::set<std::string> reached;
  for (const harness::Case& each : conformance_cases()) {
    const std::string& op = each.problem.op;
    if (!op.ends_with("matmul") && !op.starts_with("conv") && !op.starts_with("attention"))
      continue;
    for (const backend::Recipe& recipe : h100.recipes(each.problem)) {
      for (const backend::Launch& launch : recipe.launches) {
        // With a block on each multiprocessor, some block nearly always takes a second tile.
        const bool loops = launch.groups == h100.traits.compute_units;
        for (const auto& [name, value] : launch.kernel.defines) {
          reached.insert(concat(launch.kernel.entry, " ", name, "=", value));
          if (loops) reached.insert(concat(launch.kernel.entry, " ", name, "=", value, " loops"));
        }
      }
    }
  }
  for (const char* variant : {"wgmma_tiles CLUSTER_M=2",
                              "wgmma_tiles CLUSTER_N=2",
                              "wgmma_tiles CLUSTER_M=2 loops",
                              "wgmma_tiles CLUSTER_K=2",
                              "wgmma_tiles CLUSTER_K=3",
                              "wgmma_tiles PING_PONG=1 loops",
                              "wgmma_tiles LAST_STEPS=1",
                              "wgmma_tiles LAST_STEPS=2",
                              "wgmma_tiles STAGED_BOXES=0",
                              "wgmma_tiles STAGED_BOXES=2 loops",
                              "wgmma_tiles COLUMN_STORES=1",
                              "wgmma_tiles ROW_STORES=1",
                              "wgmma_tiles BOXES_OVERLAP=1",
                              "wgmma_tiles LAST_STEPS=3",
                              "wgmma_tiles TILE_M=256",
                              "wgmma_tiles TILE_N=144",
                              "wgmma_tiles WIDE_SIDE=1",
                              "wgmma_tiles WIDE_BIAS=1",
                              "wgmma_tiles COLUMN_BIAS=1",
                              "wgmma_tiles ROW_BIAS=1",
                              "wgmma_tiles INDEPENDENT=1",
                              "wgmma_tiles WINDOW_AXES=3",
                              "wgmma_tiles HALO_TAPS=2",
                              "wgmma_tiles HALO_TAPS=5",
                              "wgmma_tiles HALO_TAPS=3 loops",
                              "wgmma_tiles HALO_DILATION=5",
                              "wgmma_tiles LINE_GROUPS=3",
                              "wgmma_tiles LINE_GROUPS=6",
                              "wgmma_tiles LINE_GROUPS=9",
                              "col2im Y_RUN=4",
                              "gemm_bf16x6 PACKED_B=0 loops",
                              "gemm_bf16x6 PACKED_B=1 loops",
                              "gemm_bf16x6 TILE_N=128",
                              "gemm_bf16x6 TILE_M=64",
                              "gemm_bf16x6 A_RUN=1",
                              "gemm_bf16x6 A_RUN=4",
                              "gemm_bf16x6 CLUSTER_K=2",
                              "gemm_bf16x6 ROW_STORES=1",
                              "gemm_bf16x6 ROW_BIAS=1",
                              "gemm_bf16x6 INDEPENDENT=1",
                              "gemm_fp8 MOVES_SUMS=0",
                              "gemm_fp8 PARTS=4",
                              "gemm_fp8 COLUMN_SCALES=1",
                              "gemm_fp8 FEEDS=1 loops",
                              "gemm_fp8 CLUSTER_K=4",
                              "gemm_weights ALONG_DEPTH=0",
                              "gemm_weights PARTS=8",
                              "gemm_weights FEEDS=1 loops",
                              "gemm_grouped ROW_TILES=1 loops",
                              "few_rows_fp8 SCALES_VARY=1",
                              "few_rows_weights B_BITS=8",
                              "mma_bf16x6 TILE_N=64",
                              "mma_tiles A_TYPE=f64",
                              "mma_tiles TILE_N=32",
                              "mma_tiles TILE_M=96",
                              "mma_tiles TILE_N=96",
                              "mma_tiles ROW_STORES=1",
                              "mma_tiles WIDE_SIDE=1",
                              "patch_conv WIDE_SIDE=1",
                              "winograd REORDERS=1",
                              "attention_mma STRIPS=2",
                              "attention_mma TILE_KEYS=16",
                              "attention_merge WAYS=1",
                              "attention_merge WAYS=4",
                              "attention_merge WAYS=32",
                              "attention_wgmma CONSUMERS=1 loops",
                              "attention_wgmma CONSUMERS=2 loops",
                              "attention_wgmma CONSUMERS=3 loops",
                              "attention_wgmma PACKED_HEADS=8",
                              "attention_wgmma QUERY_STAGES=1 loops",
                              "attention_wgmma IS_PAGED=1 loops",
                              "attention_wgmma STAGES_MASK=1 loops",
                              "attention_backward_wgmma TILE_M=128 loops",
                              "attention_backward_wgmma TILE_N=64 loops",
                              "attention_backward_wgmma HAS_LENGTHS=1 loops",
                              "attention_backward_wgmma KEY_STAGES=1",
                              "attention_backward_wgmma IS_SPLIT=1",
                              "attention_backward_wgmma STAGES_MASK=1"}) {
    EXPECT_TRUE(reached.contains(variant)) << variant;
  }
}
#endif

}  // namespace
}  // namespace assay::test
