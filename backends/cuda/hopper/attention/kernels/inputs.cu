// The ATTENTION_INPUTS that are not read through TMA, as one value.

#include "backends/common/attention/kernels/attention_inputs.cl"

struct Inputs {
  const AttentionShape* shape;
  AttentionScoring scoring;
  const u8 *mask, *kv_lengths, *block_table;
  Fault* fault;
};
