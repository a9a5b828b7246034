// The parameters that every attention kernel starts with; AttentionPlan::arguments binds them.
//
//   ELEMENT  f32, f16 or bf16
//
// A kernel tests these at run time, unless AttentionPlan::specialize has made them constants:
//   MASK_KIND, HAS_SOFTCAP, HAS_LENGTHS, IS_PAGED

#include "backends/common/attention/kernels/attention.h"
#include "backends/common/dialect/faults.cl"

#define ATTENTION_INPUTS                                                                   \
  BUFFER(const ELEMENT, q), BUFFER(const ELEMENT, k), BUFFER(const ELEMENT, v),            \
      BUFFER(const u8, mask), BUFFER(const u8, kv_lengths), BUFFER(const u8, block_table), \
      BUFFER(Fault, fault), const AttentionShape shape, const AttentionScoring scoring

#define OPEN_ATTENTION_INPUTS  \
  OPEN(const ELEMENT, q);      \
  OPEN(const ELEMENT, k);      \
  OPEN(const ELEMENT, v);      \
  OPEN(const u8, mask);        \
  OPEN(const u8, kv_lengths);  \
  OPEN(const u8, block_table); \
  OPEN(Fault, fault)

#ifdef MASK_KIND
#define mask_kind(shape) MASK_KIND
#define has_softcap(scoring) HAS_SOFTCAP
#define has_lengths(shape) HAS_LENGTHS
#define is_paged(shape) IS_PAGED
#else
#define mask_kind(shape) ((shape)->mask_kind)
#define has_softcap(scoring) ((scoring).softcap != 0)
#define has_lengths(shape) ((shape)->length_bytes != 0)
#define is_paged(shape) ((shape)->page_bytes != 0)
#endif

FUNCTION index_t row_offset(const AttentionStrides strides, index_t batch, index_t head,
                            index_t row) {
  return batch * strides.batch + head * strides.head + row * strides.row;
}
