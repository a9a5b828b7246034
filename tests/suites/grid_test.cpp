// No launch has more work-groups than CUDA's grid, even for billions of tiny lines or matrices.
#include <gmock/gmock.h>

#include "harness/cases/load.hpp"
#include "tests/suites/typical_devices.hpp"

namespace assay::test {
namespace {

constexpr const char* many_small_pieces = R"(
defaults: {dtype: f16, sweep: {$n: [3000000000], $m: [1, 2, 16]}}
cases:
- {name: add, op: add, inputs: {a: [$n, $m], b: [$m]}}
- {name: sum, op: reduce_sum, inputs: {x: [$n, $m]}, attrs: {axes: 1}}
- {name: softmax, op: softmax, inputs: {x: [$n, $m]}}
- {name: top_k, op: top_k, inputs: {x: [$n, $m]}, attrs: {k: 1}}
- {name: transpose, op: transpose, inputs: {x: [$n, $m, 2]}, attrs: {perm: [0, 2, 1]}}
- {name: expr, op: expr, inputs: {x: [$n, $m]}, attrs: {formula: 'x - reduce_max(x, 1)'}}
- {name: pool, op: avg_pool, inputs: {x: [$n, 1, $m]}, attrs: {window: $m}}
- {name: lrn, op: lrn, inputs: {x: [$n, $m, 1]}, attrs: {size: 3}}
- {name: gather, op: gather, inputs: {x: [4, $m], index: [$n]}}
- {name: gather_elements, op: gather_elements, inputs: {x: [$n, $m], index: [$n, $m]}, attrs: {axis: 1}}
- {name: scatter, op: scatter_elements, inputs: {x: [$n, $m], index: [$n, $m], src: [$n, $m]}, attrs: {axis: 1}}
- {name: slices, op: scatter_slices, inputs: {x: [$n, $m], index: [$n, 1], src: [$n, $m]}}
- {name: segments, op: sparse_lengths_sum, inputs: {table: [4, $m], index: [$n], lengths: [$n]}}
- {name: matmul, op: matmul, inputs: {a: [$n, 1, $m], b: [$n, $m, 1]}}
- {name: conv, op: conv, inputs: {x: [$n, 1, $m], w: [1, 1, $m]}}
- {name: depthwise, op: conv, inputs: {x: [1, $n, $m], w: [$n, 1, $m]}, attrs: {groups: $n}}
- name: filters
  op: conv_backward_filter
  inputs: {x: [1, $n, $m], dy: [1, $n, $m]}
  outputs: {dw: [$n, 1, 1]}
  attrs: {groups: $n}
)";

TEST(Grids, HoldBillionsOfSmallPieces) {
  const Query all_settings{.all_knobs = true};
  for (const harness::Case& each : harness::parse_spec(many_small_pieces, "many.yaml")) {
    for (const auto& [kind, device] : typical_devices()) {
      const auto recipes = backend::plan_recipes({each.problem, all_settings, device.traits});
      EXPECT_FALSE(recipes.empty()) << each.id;
      for (const backend::Recipe& recipe : recipes) {
        for (const backend::Launch& launch : recipe.launches) {
          EXPECT_LE(launch.groups, backend::most_groups)
              << each.id << " by " << recipe.algorithm.name << " on " << kind;
        }
      }
    }
  }
}

}  // namespace
}  // namespace assay::test
