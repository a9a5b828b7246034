// Weighted sums of words of several elements. Integers wrap.
//
//   ELEMENT, LANES  what a word is made of
//   WEIGHT          the type of a weight
//   WRAPPING        for integers, the unsigned type of a sum

#ifdef WRAPPING
typedef WRAPPING sum_t;
#define TO_SUM(type, stored) ((sum_t)(stored))
#define FROM_SUM(sum) ((ELEMENT)(sum))
#else
typedef real sum_t;
#define TO_SUM(type, stored) ((sum_t)WIDEN(type, stored))
#define FROM_SUM(sum) NARROW(ELEMENT, sum)
#endif

DECLARE_VECTOR(Word, ELEMENT, LANES)
DECLARE_VECTOR(Total, sum_t, LANES)

FUNCTION Total zero_total(void) {
  const Total zero = {{0}};
  return zero;
}

FUNCTION Total plus_word(Total total, const sum_t weight, const Word word) {
  UNROLL for (int lane = 0; lane < LANES; ++lane) {
    total.lane[lane] += weight * TO_SUM(ELEMENT, word.lane[lane]);
  }
  return total;
}

FUNCTION Word word_of(const Total total) {
  Word word;
  UNROLL for (int lane = 0; lane < LANES; ++lane) word.lane[lane] = FROM_SUM(total.lane[lane]);
  return word;
}
