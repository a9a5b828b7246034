// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011), and the uniform numbers of `expr`.

#include "backends/common/dialect/numbers.cl"

typedef struct {
  u32 x, y, z, w;
} PhiloxBlock;

FUNCTION PhiloxBlock philox(PhiloxBlock block, u32 low_key, u32 high_key) {
  UNROLL_FOR(turn, 10) {
    const u64 left = (u64)block.x * 0xd2511f53u, right = (u64)block.z * 0xcd9e8d57u;
    block.x = (u32)(right >> 32) ^ block.y ^ low_key;
    block.y = (u32)right;
    block.z = (u32)(left >> 32) ^ block.w ^ high_key;
    block.w = (u32)left;
    low_key += 0x9e3779b9u;
    high_key += 0xbb67ae85u;
  }
  return block;
}

// The block that `element` shares with the rest of its aligned four.
FUNCTION PhiloxBlock random_block(u64 seed, u64 element, u32 site) {
  const PhiloxBlock counter = {(u32)(element >> 2), (u32)(element >> 34), site, 0};
  return philox(counter, (u32)seed, (u32)(seed >> 32));
}

// In [0, 1). Only the low two bits of `element` count.
FUNCTION real uniform_of(PhiloxBlock block, int element) {
  const u32 word = element & 2   ? (element & 1 ? block.w : block.z)
                   : element & 1 ? block.y
                                 : block.x;
  return (real)(word >> 8) * 0x1p-24f;
}
