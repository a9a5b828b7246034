// What a slot has gathered so far, in words that atomics can update.
//
//   IS_FLOAT   if set, a word of a sum or product holds the bits of a `real`
//   WORD_BITS  32 or 64
//   COLUMNS    words in an Accumulator: the lanes of a Pack that share one index
//   and the macros of scatter_lines.cl
//
// For min and max a word is a key that grows as the number gets better, with NaN best of all. So
// one unsigned maximum serves both, on every type.

#include "backends/common/dialect/atomics.cl"
#include "backends/common/scatter/kernels/scatter_lines.cl"

typedef PASTE(u, WORD_BITS) Word;
typedef PASTE(i, WORD_BITS) SignedWord;
#define TOP_BIT ((Word)1 << (WORD_BITS - 1))

DECLARE_VECTOR(Words, Word, COLUMNS)

typedef struct {
  Word value[COLUMNS];
  LAST_INDEX(mark, Word);
} Accumulator;

#if IS_FLOAT
typedef real Number;
#define word_of(number) PASTE(word_of_, REAL)(number)
#define number_of(word) PASTE(number_of_, REAL)(word)
#define word_of_f32 bits_of
#define number_of_f32 float_of
#define word_of_f64 BITS_OF_F64
#define number_of_f64 F64_OF_BITS
FUNCTION Element stored(const Number number) { return NARROW(DTYPE, number); }
FUNCTION Number divided(const Number sum, const index_t count) { return sum / (real)count; }
#else
typedef Word Number;  // Unsigned, so that it wraps.
#define word_of(number) (number)
#define number_of(word) (word)
FUNCTION Element stored(const Number number) { return (Element)number; }
FUNCTION Number divided(const Number sum, const index_t count) {
  const SignedWord whole = sum;
  return whole / count - (whole % count < 0);  // It floors.
}
#endif

// Bits that are only moved have these types, which WIDEN lacks.
#define widen_u16(stored) (stored)
#define widen_u32(stored) (stored)
#define widen_u64(stored) (stored)
FUNCTION Number widened(const Element element) { return WIDEN(DTYPE, element); }

FUNCTION bool picks_best(const ScatterSettings settings) {
  return settings.reduction >= REDUCE_MIN;
}

FUNCTION Word encoded(const Element element, const ScatterSettings settings) {
  const Number number = widened(element);
  const Word word = word_of(number);
  if (!picks_best(settings)) return word;
  const Word key =
      word ^ (IS_FLOAT ? (Word)((SignedWord)word >> (WORD_BITS - 1)) | TOP_BIT : TOP_BIT);
  return number != number ? ~(Word)0 : settings.reduction == REDUCE_MIN ? ~key : key;
}

FUNCTION Number decoded(const Word word, const ScatterSettings settings) {
  if (!picks_best(settings)) return number_of(word);
  const Word key = settings.reduction == REDUCE_MIN ? ~word : word;
  return number_of(key ^ (IS_FLOAT && key < TOP_BIT ? ~(Word)0 : TOP_BIT));
}

FUNCTION Word neutral_word(const ScatterSettings settings) {
  if (settings.reduction == REDUCE_MUL) return word_of((Number)1);
  return IS_FLOAT && !picks_best(settings) ? TOP_BIT : 0;  // -0, so that a lone -0 stays.
}

FUNCTION Word joined_words(const Word a, const Word b, const ScatterSettings settings) {
  if (picks_best(settings)) return a > b ? a : b;
  return word_of(settings.reduction == REDUCE_MUL ? number_of(a) * number_of(b)
                                                  : number_of(a) + number_of(b));
}

FUNCTION Accumulator empty_accumulator(const ScatterSettings settings) {
  Accumulator accumulator;
  UNROLL_FOR(lane, COLUMNS) accumulator.value[lane] = neutral_word(settings);
  accumulator.mark = 0;
  return accumulator;
}

FUNCTION Accumulator accumulator_of(const Element* elements, const index_t position,
                                    const ScatterSettings settings) {
  Accumulator accumulator;
  UNROLL_FOR(lane, COLUMNS) {
    accumulator.value[lane] = encoded(elements[lane], settings);
  }
  accumulator.mark = settings.marks == MARK_LAST ? position + 1 : 1;
  return accumulator;
}

FUNCTION Accumulator joined_accumulators(Accumulator a, const Accumulator b,
                                         const ScatterSettings settings) {
  UNROLL_FOR(lane, COLUMNS) {
    a.value[lane] = joined_words(a.value[lane], b.value[lane], settings);
  }
  a.mark = settings.marks == MARK_LAST ? (a.mark > b.mark ? a.mark : b.mark) : a.mark + b.mark;
  return a;
}

// The gradient of a term of min or max, where `ties` terms of its slot equal the best.
FUNCTION Element share_of_best(const Element dy, const Number term, const Number best,
                               const index_t ties) {
  if (best == best && term != best) return stored(0);
  return stored(best != best ? best : ties == 1 ? widened(dy) : divided(widened(dy), ties));
}

// A slot's result, from a word that has x in it if x takes part, and from its count of entries.
FUNCTION Element result_of(const Word word, const index_t count, const ScatterSettings settings) {
  const Number number = decoded(word, settings);
  const index_t terms = count + settings.include_self;
  return stored(settings.reduction == REDUCE_MEAN && terms > 1 ? divided(number, terms) : number);
}
