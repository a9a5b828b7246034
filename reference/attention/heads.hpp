// The inputs of attention, a head at a time. Heads are numbered through the whole batch.
#pragma once

#include <vector>

#include "assay/ops/attention.hpp"
#include "reference/oracle.hpp"

namespace assay::reference::attention {

/// Of queries or keys.
struct Span {
  int64_t first = 0, end = 0;

  int64_t size() const { return end - first; }
  /// The part that is also in `other`; if that is empty, it lies within `other`.
  Span within(Span other) const;
  std::vector<Span> in_pieces(int64_t length) const;
};

/// Row-major, with a row for each query or key.
using Matrix = std::vector<double>;

/// Which of a list of heads are equal, and so have equal results.
struct EqualHeads {
  Dims distinct;  ///< The first head of each kind.
  Dims kind_of;   ///< For each head, a place in `distinct`.
};

class Heads {
 public:
  /// Throws the error of a bad length or page number.
  Heads(const Problem& of, const Inputs& inputs);

  int64_t key_head_of(int64_t head) const { return head / geometry.group(); }
  /// What `causal`, `window` and the length leave to any of these queries, and the reverse.
  Span keys_of(int64_t key_head, Span queries) const;
  Span queries_of(int64_t key_head, Span keys) const;
  /// The keys that a right kernel may read.
  Span readable_keys(int64_t key_head) const;

  /// Of `k` or `v` for a key head, and of any other input for a query head.
  Matrix rows(std::string_view input, int64_t head, Span span) const;
  /// Adds the mask operand to a query's scores. One that is masked becomes -inf, even from NaN.
  void apply_mask(int64_t head, int64_t query, Span keys, double* scores) const;

  const Problem& problem;
  const AttentionGeometry geometry;
  EqualHeads key_heads;
  EqualHeads query_heads;  ///< Equal in their keys and their mask too.

 private:
  const Array& array(std::string_view input) const { return inputs_[problem.index_of(input)]; }
  int64_t length_of(int64_t key_head) const { return lengths_[key_head / geometry.key_heads]; }
  int64_t diagonal_of(int64_t key_head) const;
  int64_t mask_start(int64_t head) const;
  /// The elements that hold those rows, as stretches of the input.
  std::vector<Span> stretches(std::string_view input, int64_t head, Span span) const;
  void check_tables();
  void find_equal_heads();

  const Inputs& inputs_;
  Dims lengths_;
  const Array* mask_ = nullptr;
  std::array<int64_t, 4> mask_steps_{};
};

}  // namespace assay::reference::attention
