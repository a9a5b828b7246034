// The geometry of attention and of its gradient.
#pragma once

#include <cstdint>

#include "assay/problem.hpp"

namespace assay {

inline constexpr int64_t largest_head_size = 256;

struct AttentionGeometry {
  int64_t batches = 0;
  int64_t heads = 0;
  int64_t key_heads = 0;
  int64_t queries = 0;
  int64_t keys = 0;  ///< The most that a sequence can have, with pages too.
  int64_t head_size = 0;
  int64_t value_size = 0;
  bool is_paged = false;
  int64_t pages = 0;
  int64_t page_size = 0;

  /// Query i keeps the keys from `left` before its diagonal to `right` after it. The diagonal is
  /// key i, or with `bottom_right` key i + length - queries. Both are at most `no_limit`.
  int64_t left = 0;
  int64_t right = 0;
  bool bottom_right = false;

  /// A reach that keeps every key on its side.
  int64_t no_limit() const { return queries + keys; }
  /// Query heads for each key head.
  int64_t group() const { return key_heads == 0 ? 1 : heads / key_heads; }
  /// The pairs of a query and a key that the band keeps, in all heads, at full length.
  double kept_pairs() const;
};

/// Refuses an impossible one.
AttentionGeometry attention_geometry(const Problem& problem);

}  // namespace assay
