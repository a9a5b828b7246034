// An output of attention, held once for each kind of head.
#pragma once

#include <memory>

#include "reference/attention/errors.hpp"
#include "reference/attention/tiles.hpp"
#include "reference/numbers/divisor.hpp"
#include "reference/numbers/rounded_up.hpp"

namespace assay::reference::attention {

/// Rows are numbered through all kinds of head. One that is never set is 0.
class SumTable {
 public:
  using BoundOfRow = std::function<RowBound(int64_t row, const Contract&)>;

  /// `kind_of` has an entry for each head of the output.
  SumTable(const Tensor& output, Dims kind_of);
  static double bytes_for(const Tensor& output);

  void set_row(int64_t row, SumBlock& block, int64_t row_in_block, double factor);
  /// For an output of one number a row.
  void set_row(int64_t row, double value) { values_[row] = value; }

  Expected expected(BoundOfRow bound_of) &&;

 private:
  /// Of an element of the output, in this table.
  int64_t place_of(int64_t index) const;

  const Tensor* output_;
  Dims kind_of_;
  int64_t width_, head_elements_;
  Divisor by_width_, by_head_;
  Buffer<double> values_;
  Buffer<RoundedUp> spreads_;
};

/// Calls `work(kind, piece)` on all cores, for each kind of head and each tile of its rows.
void for_each_piece(int64_t kinds, int64_t rows, int64_t work_per_row,
                    const std::function<void(int64_t, Span)>& work);

}  // namespace assay::reference::attention
