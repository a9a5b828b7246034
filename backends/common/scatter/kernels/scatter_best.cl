// The best of a slot's terms for min or max, and how many tie for it, in each lane of a Pack.
//
//   IN_PAIRS  1 to compare 16-bit floats two at a time, which takes sm_90
//   and the macros of scatter_accumulator.cl

#include "backends/common/scatter/kernels/scatter_accumulator.cl"

#if IN_PAIRS
#define SCORES (COLUMNS / 2)
typedef u32 Score;
#else
#define SCORES COLUMNS
typedef Number Score;
#endif

typedef struct {
  Score best[SCORES];
  Word ties[COLUMNS];  // They mean nothing once the best is NaN.
} Total;

#if IN_PAIRS
#define PAIR_NAME_f16 "f16x2"
#define PAIR_NAME_bf16 "bf16x2"
#define PAIR_NAME PASTE(PAIR_NAME_, DTYPE)

FUNCTION Score pair_of(const Pack* pack, const int pair) {
  Score score;
  memcpy(&score, pack->lane + 2 * pair, sizeof(score));
  return score;
}

FUNCTION Score score_of(const Pack* pack, const int pair, const ScatterSettings settings) {
  return pair_of(pack, pair) ^ (settings.reduction == REDUCE_MIN ? 0x80008000 : 0);
}

FUNCTION Score worst_score(void) { return stored(-float_of(0x7f800000)) * 0x10001u; }
FUNCTION Number number_in(const Total* total, const int lane) {
  return widened(total->best[lane / 2] >> lane % 2 * 16);
}

FUNCTION Total joined_totals(Total a, const Total b) {
  UNROLL_FOR(pair, SCORES) {
    asm("{ .reg .pred a0, a1, b0, b1;"
        "setp.lt." PAIR_NAME " a0|a1, %0, %3; setp.le." PAIR_NAME
        " b0|b1, %0, %3;"
        "selp.u32 %1, 0, %1, a0; selp.u32 %2, 0, %2, a1;"
        "@b0 add.u32 %1, %1, %4; @b1 add.u32 %2, %2, %5;"
        "max.NaN." PAIR_NAME " %0, %0, %3; }"
        : "+r"(a.best[pair]), "+r"(a.ties[2 * pair]), "+r"(a.ties[2 * pair + 1])
        : "r"(b.best[pair]), "r"(b.ties[2 * pair]), "r"(b.ties[2 * pair + 1]));
  }
  return a;
}

FUNCTION Pack where_best(Pack pack, const Score* best, const Pack* chosen,
                         const ScatterSettings settings) {
  UNROLL_FOR(pair, SCORES) {
    u32 bits;
    asm("set.equ.u32." PAIR_NAME " %0, %1, %2;"
        : "=r"(bits)
        : "r"(score_of(&pack, pair, settings)), "r"(best[pair]));
    bits &= pair_of(chosen, pair);
    memcpy(pack.lane + 2 * pair, &bits, sizeof(bits));
  }
  return pack;
}
#else
// A score grows as its term gets better. Floats stay floats, so that the two zeros tie.
FUNCTION Score score_of(const Pack* pack, const int lane, const ScatterSettings settings) {
  if (!IS_FLOAT) return encoded(pack->lane[lane], settings);
  return settings.reduction == REDUCE_MIN ? -widened(pack->lane[lane]) : widened(pack->lane[lane]);
}

#if IS_FLOAT
FUNCTION Score worst_score(void) { return -float_of(0x7f800000); }
#else
FUNCTION Score worst_score(void) { return 0; }
#endif
FUNCTION Number number_in(const Total* total, const int lane) { return total->best[lane]; }

FUNCTION Total joined_totals(Total a, const Total b) {
  UNROLL_FOR(lane, COLUMNS) {
    const Score first = a.best[lane], second = b.best[lane];
    a.ties[lane] = (first < second ? 0 : a.ties[lane]) + (first <= second ? b.ties[lane] : 0);
    a.best[lane] = first < second || second != second ? second : first;
  }
  return a;
}

// Has `chosen` where a term is the best or that is NaN, and else zeros.
FUNCTION Pack where_best(Pack pack, const Score* best, const Pack* chosen,
                         const ScatterSettings settings) {
  UNROLL_FOR(lane, COLUMNS) {
    pack.lane[lane] = score_of(&pack, lane, settings) < best[lane] ? 0 : chosen->lane[lane];
  }
  return pack;
}
#endif

FUNCTION Total total_of_pack(const Pack pack, const ScatterSettings settings) {
  Total total;
  UNROLL_FOR(each, SCORES) total.best[each] = score_of(&pack, each, settings);
  UNROLL_FOR(lane, COLUMNS) total.ties[lane] = 1;
  return total;
}

FUNCTION Total empty_total(void) {
  Total total;
  UNROLL_FOR(each, SCORES) total.best[each] = worst_score();
  UNROLL_FOR(lane, COLUMNS) total.ties[lane] = 0;
  return total;
}
