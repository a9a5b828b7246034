// Combining one value from each of several items of a work-group, and giving all of them the
// result.
//
//   DEFINE_ALL_REDUCE(row_sum, real, ADD)           at file scope, for any type, structs included
//   SHARED real scratch[ALL_REDUCE_SLOTS(1)];       in the kernel, with the widest stride
//   total = row_sum(mine, team, stride, scratch);
//
// A team is `team` items that lie `stride` apart, within an aligned block of team * stride items.
// Both are powers of two, the same in all items, and fastest as constants. Every item of the group
// must make the call. Each item of a team gets the same bits, on every launch, and `scratch` is
// free again on return. `combine(a, b)` may get its operands in any order.
//
//   GROUP_SIZE  a multiple of team * stride, and with HAS_PTX of 32

#include "backends/common/dialect/numbers.cl"

#if HAS_PTX

#define WARP_SIZE 32
#define WITHIN_WARP(count) ((count) < WARP_SIZE ? (count) : WARP_SIZE)
#define ALL_REDUCE_SLOTS(stride) (GROUP_SIZE / WARP_SIZE * WITHIN_WARP(stride))

FUNCTION u32 word_of_lane(u32 word, int lane) {
  asm volatile("shfl.sync.idx.b32 %0, %0, %1, 31, 0xffffffff;" : "+r"(word) : "r"(lane));
  return word;
}

FUNCTION u32 word_across(u32 word, int distance) {
  asm volatile("shfl.sync.bfly.b32 %0, %0, %1, 31, 0xffffffff;" : "+r"(word) : "r"(distance));
  return word;
}

// Of each `count` lanes that lie `spacing` apart, the ith ends with what they all had at index i.
FUNCTION void transpose_among_lanes(u32* words, const int count, const int spacing) {
  UNROLL for (int bit = 1; bit < count; bit *= 2) {
    UNROLL for (int low = 0; low < count; ++low) {
      if (low & bit) continue;
      const bool upper = (u32)local_id() & bit * spacing;
      const u32 received = word_across(upper ? words[low] : words[low | bit], bit * spacing);
      words[low] = upper ? received : words[low];
      words[low | bit] = upper ? words[low | bit] : received;
    }
  }
}

#define DEFINE_SHUFFLE(name, type, shuffle_word)                    \
  FUNCTION type name(const type value, const int operand) {         \
    union {                                                         \
      type whole;                                                   \
      u32 words[(sizeof(type) + 3) / 4];                            \
    } parts = {value};                                              \
    UNROLL_FOR(word, (sizeof(type) + 3) / 4) {                      \
      parts.words[word] = shuffle_word(parts.words[word], operand); \
    }                                                               \
    return parts.whole;                                             \
  }

// The butterfly leaves each lane with another order of operands, so all take the first lane's
// result.
#define DEFINE_ALL_REDUCE(name, type, combine)                                                     \
  DEFINE_SHUFFLE(name##_of_lane, type, word_of_lane)                                               \
  DEFINE_SHUFFLE(name##_across, type, word_across)                                                 \
  FUNCTION type name##_in_warp(type value, const int span, const int stride) {                     \
    UNROLL for (int distance = 1; distance < WARP_SIZE; distance *= 2) {                           \
      if (distance < stride || distance >= span) continue;                                         \
      const type other = name##_across(value, distance);                                           \
      value = combine(value, other);                                                               \
    }                                                                                              \
    return value;                                                                                  \
  }                                                                                                \
  FUNCTION type name(type value, const int team, const int stride, SHARED_POINTER type* scratch) { \
    const int lane = local_id() & (WARP_SIZE - 1), warp = local_id() >> 5;                         \
    const int span = team * stride, columns = WITHIN_WARP(stride);                                 \
    value = name##_in_warp(value, span, stride);                                                   \
    if (team > 1 && span > WARP_SIZE) {                                                            \
      if (lane < columns) scratch[warp * columns + lane] = value;                                  \
      sync_group();                                                                                \
      const int slots = (span >> 5) * columns, step = stride > WARP_SIZE ? stride : WARP_SIZE;     \
      const int first = (warp * columns) & -slots;                                                 \
      int slot = local_id() & (step - 1) & (slots - 1);                                            \
      value = scratch[first + slot];                                                               \
      _Pragma("unroll 1") while ((slot += step) < slots) {                                         \
        const type other = scratch[first + slot];                                                  \
        value = combine(value, other);                                                             \
      }                                                                                            \
      sync_group();                                                                                \
      value = name##_in_warp(value, slots, stride);                                                \
    }                                                                                              \
    return team > 1 && stride < WARP_SIZE ? name##_of_lane(value, lane & ~(span - stride))         \
                                          : value;                                                 \
  }

#else

#define ALL_REDUCE_SLOTS(stride) GROUP_SIZE

// Two levels rather than a tree, since barriers in a loop are slow to compile and to team on a CPU.
#define DEFINE_ALL_REDUCE(name, type, combine)                                                     \
  FUNCTION type name##_of_slots(SHARED_POINTER const type* slots, int count, int step) {           \
    type value = slots[0];                                                                         \
    for (int slot = 1; slot < count; ++slot) {                                                     \
      const type other = slots[slot * step];                                                       \
      value = combine(value, other);                                                               \
    }                                                                                              \
    return value;                                                                                  \
  }                                                                                                \
  FUNCTION type name(type value, const int team, const int stride, SHARED_POINTER type* scratch) { \
    const int item = local_id(), part = team < 32 ? team : 32;                                     \
    scratch[item] = value;                                                                         \
    sync_group();                                                                                  \
    if ((item & (part - 1) * stride) == 0) {                                                       \
      scratch[item] = name##_of_slots(scratch + item, part, stride);                               \
    }                                                                                              \
    sync_group();                                                                                  \
    value =                                                                                        \
        name##_of_slots(scratch + (item & ~((team - 1) * stride)), team / part, part * stride);    \
    sync_group();                                                                                  \
    return value;                                                                                  \
  }

#endif
