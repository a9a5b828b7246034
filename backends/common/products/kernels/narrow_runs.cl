// Loads of adjacent elements as floats, 4-bit ones included.

#include "backends/common/dialect/numbers.cl"
#include "backends/common/dialect/vectors.cl"

// Defines `name(data, at, values)`, which reads `count` elements from the offset `at`: one, or a
// multiple of 32 bits that is aligned as a vector.
#define DEFINE_RUN_LOADER(name, type, bits, count)                                          \
  DECLARE_VECTOR(name##_Run, type, count)                                                   \
  DECLARE_VECTOR(name##_Words, u32, (count + 7) / 8)                                        \
  FUNCTION void name(GLOBAL const type* data, index_t at, float* values) {                  \
    if (bits > 4) {                                                                         \
      const name##_Run run = LOAD_VECTOR(name##_Run, data + at);                            \
      UNROLL_FOR(i, count) values[i] = WIDEN(type, run.lane[i]);                            \
    } else if (count == 1) {                                                                \
      values[0] = WIDEN(type, (type)((u32)data[at >> 1] >> (at & 1) * 4));                  \
    } else {                                                                                \
      const name##_Words words = LOAD_VECTOR(name##_Words, data + (at >> 1));               \
      UNROLL_FOR(i, count) values[i] = WIDEN(type, (type)(words.lane[i / 8] >> i % 8 * 4)); \
    }                                                                                       \
  }
