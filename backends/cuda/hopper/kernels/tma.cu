// The tensor memory accelerator of sm_90. Each load completes on a barrier in shared memory.

struct __align__(64) TensorMap {
  u64 opaque[16];
};

// Starts the fetch of a map, so that the first copies do not each wait for their own.
FUNCTION void prefetch_map(const TensorMap& map) {
  asm volatile("prefetch.tensormap [%0];" ::"l"(&map) : "memory");
}

// Copies adjacent bytes, a multiple of 16 of them.
FUNCTION void bulk_load(u32 to, const void* from, int bytes, u32 barrier) {
  asm volatile(
      "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];" ::
          "r"(to),
      "l"(from), "r"(bytes), "r"(barrier)
      : "memory");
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

// Copies one tap's channels for consecutive windows, from the one at `corner` of `image`. The
// hardware steps by the stride, wraps to the next row and image, and pads with zeros. The axes of
// `corner` and `tap` are depth, height and width, of which the map has the last two or all three.
template <int Axes>
FUNCTION void tma_load_im2col(u32 to, const TensorMap& map, u32 barrier, int channel, int image,
                              const int* corner, const u16* tap) {
  if (Axes < 3) {
    asm volatile(
        "cp.async.bulk.tensor.4d.shared::cluster.global.im2col.mbarrier::complete_tx::bytes"
        " [%0], [%1, {%3, %4, %5, %6}], [%2], {%7, %8};" ::"r"(to),
        "l"(&map), "r"(barrier), "r"(channel), "r"(corner[2]), "r"(corner[1]), "r"(image),
        "h"(tap[2]), "h"(tap[1])
        : "memory");
  } else {
    asm volatile(
        "cp.async.bulk.tensor.5d.shared::cluster.global.im2col.mbarrier::complete_tx::bytes"
        " [%0], [%1, {%3, %4, %5, %6, %7}], [%2], {%8, %9, %10};" ::"r"(to),
        "l"(&map), "r"(barrier), "r"(channel), "r"(corner[2]), "r"(corner[1]), "r"(corner[0]),
        "r"(image), "h"(tap[2]), "h"(tap[1]), "h"(tap[0])
        : "memory");
  }
}

// Stores a box, but for what lies outside the tensor.
FUNCTION void tma_store(u32 from, const TensorMap& map, int c0, int c1, int c2, int c3, int c4) {
  asm volatile(
      "cp.async.bulk.tensor.5d.global.shared::cta.tile.bulk_group [%1, {%2, %3, %4, %5, %6}], "
      "[%0];\n"
      "cp.async.bulk.commit_group;" ::"r"(from),
      "l"(&map), "r"(c0), "r"(c1), "r"(c2), "r"(c3), "r"(c4)
      : "memory");
}

// Until at most `Pending` of this thread's stores have yet to read their shared memory.
template <int Pending>
FUNCTION void tma_wait_for_reads() {
  asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(Pending) : "memory");
}
