// The order of top_k, and the writing of its results. An Entry is an element's key and its place in
// the line, so no two entries tie.
//
//   BITS    u8 to u64: an element of x
//   KEY     u32, or u64 for 8-byte elements
//   Y_TYPE  an element of `values`
//   X_TYPE  defined only if the values are requantized, and not just moved

#include "backends/common/dialect/quantized.cl"
#include "backends/common/reductions/kernels/top_k.h"

typedef BITS Element;
typedef KEY Key;
#define SIGN_BIT ((Key)1 << (8 * sizeof(Element) - 1))

FUNCTION Key key_of(const Element element, const KeyOrder order) {
  Key key = element;
  if (order.infinity != 0) {
    const Key magnitude = key & (SIGN_BIT - 1);
    key = key < SIGN_BIT ? SIGN_BIT + magnitude : SIGN_BIT - magnitude;
    if (magnitude > (Key)order.infinity) key = SIGN_BIT + (SIGN_BIT - 1);
  }
  return key ^ (Key)order.flipped;
}

typedef struct __attribute__((aligned(8))) {
  Key key;
  LAST_INDEX(place, Key);
} Entry;

#define NOWHERE ((index_t)(~(u64)0 >> (65 - 8 * sizeof(index_t))))

FUNCTION Entry entry_of(Key key, index_t place) {
  const Entry entry = {key, place};
  return entry;
}
// After every element's.
FUNCTION Entry no_entry(void) { return entry_of(~(Key)0, NOWHERE); }

FUNCTION bool precedes(const Entry a, const Entry b) {
  return (a.key < b.key) | ((a.key == b.key) & (a.place < b.place));
}

// Every kernel of top_k starts with these; their views are in this order too.
#define TOP_K_PARAMETERS                                                                        \
  BUFFER(const Element, x), BUFFER(Y_TYPE, values), BUFFER(i32, indices), const KeyOrder order, \
      const TopKOutput output
#define OPEN_TOP_K        \
  OPEN(const Element, x); \
  OPEN(Y_TYPE, values);   \
  OPEN(i32, indices)

// Writes result number `ordinal` of a line; `starts` and `strides` have an entry for each view.
#define EMIT(starts, strides, ordinal, place)                      \
  emit(x[(starts)[0] + (place) * (strides)[0]], place,             \
       values + ((starts)[1] + (ordinal) * (strides)[1]), indices, \
       (starts)[2] + (ordinal) * (strides)[2], output)

FUNCTION void emit(const Element element, index_t place, GLOBAL Y_TYPE* value, GLOBAL i32* indices,
                   index_t index_offset, const TopKOutput output) {
#ifdef X_TYPE
  const Scale scale = {output.factor, output.x_zero_point};
  *value = QUANTIZE(Y_TYPE, DEQUANTIZE(scale, (X_TYPE)element), output.zero_point);
#else
  *value = element;
#endif
  if (output.has_wide_indices) {
    ((GLOBAL i64*)indices)[index_offset] = place;
  } else {
    indices[index_offset] = (i32)place;
  }
}
