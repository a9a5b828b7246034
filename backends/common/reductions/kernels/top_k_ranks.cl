// The order of top_k, as one that has no ties, and the writing of its results.
//
//   BITS    u8 to u64: an element of x
//   KEY     u32, or u64 for 8-byte elements
//   Y_TYPE, RESULT  an element of `values`, from `element`, `scale` and `output`

typedef BITS Element;
typedef KEY Key;
#define SIGN_BIT ((Key)1 << (8 * sizeof(Element) - 1))

typedef struct {
  u64 infinity;  // Its bits, or 0 for an integer type.
  u64 flipped;   // The bits that turn an ascending key into one that puts the wanted end first.
} Order;

FUNCTION Key key_of(const Element element, const Order order) {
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
  index_t place;
} Rank;

#define NOWHERE ((index_t)(~(u64)0 >> (65 - 8 * sizeof(index_t))))

FUNCTION Rank rank_of(Key key, index_t place) {
  const Rank rank = {key, place};
  return rank;
}
// After every element's.
FUNCTION Rank no_rank(void) { return rank_of(~(Key)0, NOWHERE); }

FUNCTION bool precedes(const Rank a, const Rank b) {
  return (a.key < b.key) | ((a.key == b.key) & (a.place < b.place));
}

typedef struct {
  f32 factor;  // From the scale of x to that of the values.
  i32 x_zero_point, zero_point;
  i32 has_wide_indices;
} Output;

// Every kernel of top_k starts with these; their views are in this order too.
#define TOP_K_PARAMETERS                                                                     \
  BUFFER(const Element, x), BUFFER(Y_TYPE, values), BUFFER(i32, indices), const Order order, \
      const Output output
#define OPEN_TOP_K        \
  OPEN(const Element, x); \
  OPEN(Y_TYPE, values);   \
  OPEN(i32, indices)

// Writes result number `ordinal` of a line; `starts` and `steps` have an entry for each view.
#define EMIT(starts, steps, ordinal, place)                      \
  emit(x[(starts)[0] + (place) * (steps)[0]], place,             \
       values + ((starts)[1] + (ordinal) * (steps)[1]), indices, \
       (starts)[2] + (ordinal) * (steps)[2], output)

FUNCTION void emit(const Element element, index_t place, GLOBAL Y_TYPE* value, GLOBAL i32* indices,
                   index_t index_offset, const Output output) {
  const Scale scale = {output.factor, output.x_zero_point};
  *value = RESULT;
  if (output.has_wide_indices) {
    ((GLOBAL i64*)indices)[index_offset] = place;
  } else {
    indices[index_offset] = (i32)place;
  }
}
