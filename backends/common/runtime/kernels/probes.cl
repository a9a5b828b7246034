// Kernels that do nothing but run into one limit of the device.

#include "backends/common/dialect/numbers.cl"

#ifdef COPY_ITEMS

typedef struct __attribute__((aligned(16))) {
  u32 word[CHUNK_BYTES / 4];
} Chunk;

KERNEL(GROUP_SIZE) copy_probe(BUFFER(Chunk, chunks)) {
  OPEN(Chunk, chunks);
  const index_t item = group_id() * GROUP_SIZE + local_id();
  chunks[COPY_ITEMS + item] = chunks[item];
}

#else

// Enough independent chains to fill the pipelines. VECTOR is a SIMD type on a CPU.
KERNEL(GROUP_SIZE) multiply_add_probe(BUFFER(VECTOR, results), const real factor) {
  OPEN(VECTOR, results);
  VECTOR chains[CHAINS];
  _Pragma("unroll") for (int i = 0; i < CHAINS; ++i) chains[i] = (VECTOR)((real)(local_id() + i));
  _Pragma("unroll 16") for (int step = 0; step < STEPS; ++step) {
    _Pragma("unroll") for (int i = 0; i < CHAINS; ++i) chains[i] = chains[i] * factor + factor;
  }
  _Pragma("unroll") for (int i = 1; i < CHAINS; ++i) chains[0] += chains[i];
  results[group_id() * GROUP_SIZE + local_id()] = chains[0];
}

#endif
