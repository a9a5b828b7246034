#include "reference/attention/sum_table.hpp"

namespace assay::reference::attention {

SumTable::SumTable(const Tensor& output, Dims kind_of)
    : output_(&output),
      kind_of_(std::move(kind_of)),
      width_(output.rank() == 4 ? output.shape[3] : 1),
      head_elements_(output.shape[2] * width_),
      by_width_(std::max<int64_t>(width_, 1)),
      by_head_(std::max<int64_t>(head_elements_, 1)),
      values_(kind_of_.empty() ? 0 : (std::ranges::max(kind_of_) + 1) * head_elements_),
      spreads_(values_.size()) {}

double SumTable::bytes_for(const Tensor& output) {
  return table_bytes<double>(output.element_count()) +
         table_bytes<RoundedUp>(output.element_count());
}

void SumTable::set_row(int64_t row, SumBlock& block, int64_t row_in_block, double factor) {
  for (int64_t column = 0; column < width_; ++column) {
    const double spread = std::abs(factor) * block.spread(row_in_block, column);
    values_[row * width_ + column] = factor * block.sum(row_in_block, column);
    spreads_[row * width_ + column] = RoundedUp(std::isnan(spread) ? 0 : spread);
  }
}

int64_t SumTable::place_of(int64_t index) const {
  const int64_t head = index / by_head_;
  return index + (kind_of_[head] - head) * head_elements_;
}

Expected SumTable::expected(BoundOfRow bound_of) && {
  const auto table = std::make_shared<const SumTable>(std::move(*this));
  const Tensor& output = *table->output_;
  Expected expected{Array(output.dtype, output.element_count()), Store(output)};
  expected.ideal.set_each_real(
      [&](int64_t index) { return table->values_[table->place_of(index)]; });
  expected.estimate = [table, bound_of](int64_t index, const Contract& contract) {
    const int64_t place = table->place_of(index);
    const RowBound bound = bound_of(place / table->by_width_, contract);
    const double value = table->values_[place];
    return Estimate{value, bound(value, static_cast<double>(table->spreads_[place])),
                    bound.also_accepts, bound.largest_term};
  };
  expected.fast_estimate = [table, bound_of = std::move(bound_of)](
                               Indices indices, const Contract& contract, FastEstimate* estimates) {
    int64_t row = -1;
    std::optional<RowBound> bound;
    for (const int64_t index : indices) {
      const int64_t place = table->place_of(index);
      if (!bound || place / table->by_width_ != row) {
        row = place / table->by_width_;
        bound = bound_of(row, contract);
      }
      const double value = table->values_[place];
      *estimates++ = {value, 0, (*bound)(value, static_cast<double>(table->spreads_[place]))};
    }
  };
  return expected;
}

void for_each_piece(int64_t kinds, int64_t rows, int64_t work_per_row,
                    const std::function<void(int64_t, Span)>& work) {
  const std::vector<Span> pieces = Span{0, rows}.in_pieces(tile_length);
  const int64_t count = std::ssize(pieces);
  parallel_for(kinds * count, grain_for(std::min(rows, tile_length) * work_per_row),
               [&](int64_t task, int64_t end) {
                 for (; task < end; ++task) work(task / count, pieces[task % count]);
               });
}

}  // namespace assay::reference::attention
