// What a selection searches: a line's chunks by their best keys, or its elements, or only those of
// some chunks. The host defines the macros of top_k_select.cl.

#include "backends/common/reductions/kernels/top_k_lines.cl"

#define READ_AHEAD 4

typedef struct {
  bool of_chunks;
  index_t count;  // Of chunks, or else of vectors.
  GLOBAL const Key* bests;
  GLOBAL const Element* elements;
  index_t length, step, overhang;
  index_t vector_shift;  // The logarithm of the vectors in a chunk.
  KeyOrder order;
} Source;

// Of the first lane of a vector. Past the source's end it is past the line's.
FUNCTION index_t place_of(const Source* source, SHARED_POINTER const index_t* chunks, index_t at) {
  if (at >= source->count) return source->length;
  if (SIEVED) {
    const index_t shift = source->vector_shift;
    at += (chunks[at >> shift] - (at >> shift)) * ((index_t)1 << shift);
  }
  return at * LANES - source->overhang;
}

// Lanes that are outside the line mean nothing.
FUNCTION Vector vector_from(const Source* source, const index_t place) {
  Vector vector = {{0}};
  if (place >= 0 && place + LANES <= source->length) {
    vector = LOAD_VECTOR(Vector, source->elements + place * (LANES > 1 ? 1 : source->step));
  } else if (LANES > 1 && place < source->length) {
    UNROLL_FOR(lane, LANES) {
      if (is_within(place + lane, source->length))
        vector.lane[lane] = source->elements[place + lane];
    }
  }
  return vector;
}

// Runs `statement` on each `entry` of the item's share whose key is at most `last_key`.
#define FOR_EACH_ENTRY(source, chunks, last_key, statement)                                     \
  for (index_t first = local_id(); first < (source)->count; first += READ_AHEAD * GROUP_SIZE) { \
    if ((source)->of_chunks) {                                                                  \
      Key bests_ahead[READ_AHEAD];                                                              \
      UNROLL_FOR(at, READ_AHEAD) {                                                              \
        bests_ahead[at] =                                                                       \
            (source)->bests[index_min(first + at * GROUP_SIZE, (source)->count - 1)];           \
      }                                                                                         \
      UNROLL_FOR(at, READ_AHEAD) {                                                              \
        const Entry entry = entry_of(bests_ahead[at], first + at * GROUP_SIZE);                 \
        if (entry.key <= (last_key) && entry.place < (source)->count) statement                 \
      }                                                                                         \
      continue;                                                                                 \
    }                                                                                           \
    index_t places[READ_AHEAD];                                                                 \
    Vector vectors[READ_AHEAD];                                                                 \
    UNROLL_FOR(at, READ_AHEAD) {                                                                \
      places[at] = place_of(source, chunks, first + at * GROUP_SIZE);                           \
      vectors[at] = vector_from(source, places[at]);                                            \
    }                                                                                           \
    UNROLL_FOR(at, READ_AHEAD) {                                                                \
      if (places[at] >= (source)->length) continue;                                             \
      UNROLL_FOR(lane, LANES) {                                                                 \
        const Entry entry =                                                                     \
            entry_of(key_of(vectors[at].lane[lane], (source)->order), places[at] + lane);       \
        if (entry.key <= (last_key) && is_within(entry.place, (source)->length)) statement      \
      }                                                                                         \
    }                                                                                           \
  }
