// The tensor memory accelerator of sm_90. Each copy completes on a barrier in shared memory.

struct __align__(64) TensorMap {
  u64 opaque[16];
};

// Starts the fetch of a map, so that the first copies do not each wait for their own.
FUNCTION void prefetch_map(const TensorMap& map) {
  asm volatile("prefetch.tensormap [%0];" ::"l"(&map) : "memory");
}

// Copies a box of a five-axis tensor; the first coordinate is the contiguous one.
FUNCTION void tma_load(u32 to, const TensorMap& map, u32 barrier, int c0, int c1, int c2, int c3,
                       int c4) {
  asm volatile(
      "cp.async.bulk.tensor.5d.shared::cluster.global.tile.mbarrier::complete_tx::bytes"
      " [%0], [%1, {%3, %4, %5, %6, %7}], [%2];" ::"r"(to),
      "l"(&map), "r"(barrier), "r"(c0), "r"(c1), "r"(c2), "r"(c3), "r"(c4)
      : "memory");
}

// The same into both blocks of a pair, each of which counts the bytes on its own `barrier`.
FUNCTION void tma_load_multicast(u32 to, const TensorMap& map, u32 barrier, int c0, int c1, int c2,
                                 int c3, int c4) {
  asm volatile(
      "cp.async.bulk.tensor.5d.shared::cluster.global.tile.mbarrier::complete_tx::bytes"
      ".multicast::cluster [%0], [%1, {%3, %4, %5, %6, %7}], [%2], %8;" ::"r"(to),
      "l"(&map), "r"(barrier), "r"(c0), "r"(c1), "r"(c2), "r"(c3), "r"(c4), "h"((u16)3)
      : "memory");
}

// Copies one tap's channels for consecutive windows, from the one whose corner is (x, y, image).
// The hardware steps by the stride, wraps to the next row and image, and pads with zeros.
FUNCTION void tma_load_im2col(u32 to, const TensorMap& map, u32 barrier, int channel, int x, int y,
                              int image, u16 tap_x, u16 tap_y) {
  asm volatile(
      "cp.async.bulk.tensor.4d.shared::cluster.global.im2col.mbarrier::complete_tx::bytes"
      " [%0], [%1, {%3, %4, %5, %6}], [%2], {%7, %8};" ::"r"(to),
      "l"(&map), "r"(barrier), "r"(channel), "r"(x), "r"(y), "r"(image), "h"(tap_x), "h"(tap_y)
      : "memory");
}
