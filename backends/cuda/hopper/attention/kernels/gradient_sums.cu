// Gradients that several blocks add to, in f32 in the workspace. Each strip of 16 rows holds its
// fragments as a warp does, so that a warp adds or reads 512 adjacent bytes at a time.

#include "backends/cuda/hopper/attention/kernels/panels.cu"

template <int Columns>
struct GradientSums {
  static constexpr int fragments = Columns / 8;
  float4* start;

  // This lane's part of a strip's first fragment; the others follow at steps of 32.
  FUNCTION float4* strip(i64 index) const { return start + index * fragments * 32 + lane_id(); }

  // A warpgroup's 64 rows, from a column on. `row` counts those of all heads.
  template <int Count>
  FUNCTION void add(i64 row, int column, const float (&sums)[Count][4]) const {
    float4* const to = strip(row / 16 + threadIdx.x % 128 / 32) + column / 8 * 32;
    UNROLL_FOR(j, Count) {
      if (Columns % 128 != 0 && column / 8 + j >= fragments) break;
      asm volatile("red.global.add.v4.f32 [%0], {%1, %2, %3, %4};" ::"l"(to + 32 * j),
                   "f"(sums[j][0]), "f"(sums[j][1]), "f"(sums[j][2]), "f"(sums[j][3])
                   : "memory");
    }
  }
};
