#include "reference/products/scaled/sums.hpp"

#include <mutex>

#include "reference/data/generate.hpp"
#include "reference/products/gemm.hpp"

namespace assay::reference {
namespace {

/// A scale or a zero, as the elements of its factor see it.
class BlockValues {
 public:
  BlockValues(const Problem& problem, const Inputs& inputs, const char* name, ScaleBlock block,
              double absent)
      : tensor_(problem.find(name)),
        array_(tensor_ == nullptr ? nullptr : &inputs[problem.index_of(name)]),
        block_(block),
        absent_(absent) {}

  bool exists() const { return tensor_ != nullptr; }
  /// Of an absent one, none has any.
  bool has_type_other_than(DType dtype) const { return exists() && tensor_->dtype != dtype; }
  int64_t size() const { return exists() ? array_->size() : 1; }
  double entry(int64_t index) const { return exists() ? array_->real(index) : absent_; }

  /// For `count` elements of a row.
  void read(int64_t row, int64_t column, int64_t count, double* values) const {
    const int64_t first = exists() ? row / block_.rows * tensor_->shape[1] : 0;
    for (int64_t at = 0; at < count;) {
      const int64_t block = (column + at) / block_.columns;
      const int64_t end = std::min(count, (block + 1) * block_.columns - column);
      std::fill(values + at, values + end, entry(first + block));
      at = end;
    }
  }

 private:
  const Tensor* tensor_;
  const Array* array_;
  ScaleBlock block_;
  double absent_;
};

double finite_size(double size) { return size < infinity ? size : 0; }

/// Tensor cores align a subnormal as though it had the least normal exponent.
double aligned_size(double value, double min_normal) {
  return value == 0 ? 0 : std::max(std::abs(value), min_normal);
}

/// How far a 16-bit weight may be from (b - zero) * scale: `per_unit` * |b - zero| + `fixed`.
struct WeightError {
  double per_unit = 0;
  double fixed = 0;
};

/// A kernel may take (b - zero) * scale or b * scale - zero * scale, and round each operand and
/// each result to the type of `a`.
class WeightRounding {
 public:
  WeightRounding(const Problem& problem, const BlockValues& scale, const BlockValues& zero)
      : format_(format_of(problem["a"].dtype)), codes_(integer_range(problem["b"].dtype)) {
    const DType dtype = problem["a"].dtype;
    converts_ = scale.has_type_other_than(dtype) || zero.has_type_other_than(dtype) ? 1 : 0;
    subtracts_ = zero.exists() ? 1 : 0;
  }

  /// With a power of two and a whole zero among the codes, no step rounds.
  bool is_exact(double scale, double zero) const {
    const double size = std::abs(scale);
    return size == power_of_two_below(size) && size >= format_.min_normal &&
           zero == std::rint(zero) && zero >= static_cast<double>(codes_.lowest) &&
           zero <= static_cast<double>(codes_.highest);
  }

  WeightError operator()(double scale, double zero) const {
    if (is_exact(scale, zero)) return {};
    const double u = format_.roundoff * (1 + 4 * format_.roundoff);
    const double lost = format_.min_subnormal;
    return {(1 + converts_ + subtracts_) * u * std::abs(scale) + converts_ * lost,
            (1 + converts_) * u * std::abs(zero * scale) +
                (1 + converts_ * (std::abs(zero) + std::abs(scale))) * lost};
  }

 private:
  FloatFormat format_;
  IntegerRange codes_;
  double converts_ = 0, subtracts_ = 0;  ///< 1 for a step that there is.
};

class ScaledProduct {
 public:
  ScaledProduct(const Problem& problem, const Inputs& inputs, DataKind kind)
      : geometry_(scaled_matmul_geometry(problem)),
        kind_(kind),
        a_(inputs[problem.index_of("a")]),
        b_(inputs[problem.index_of("b")]),
        a_scale_(problem, inputs, "a_scale", geometry_.a_block, 1),
        b_scale_(problem, inputs, "b_scale", geometry_.b_block, 1),
        b_zero_(problem, inputs, "b_zero", geometry_.b_block, 0) {
    if (is_float(b_.dtype())) return;
    const WeightRounding rounding(problem, b_scale_, b_zero_);
    for (int64_t at = 0; at < std::max(b_scale_.size(), b_zero_.size()) && !rounding_; ++at) {
      if (b_.size() > 0 && !rounding.is_exact(b_scale_.entry(at), b_zero_.entry(at))) {
        rounding_ = rounding;
      }
    }
  }

  ScaledSums compute() {
    const int64_t m = geometry_.m;
    const int64_t n = geometry_.n;
    result_.sums = Buffer<double>(m * n);
    if (has_sizes()) result_.spreads = Buffer<double>(m * n);
    if (rounding_) result_.weight_errors = Buffer<double>(m * n);
    scale_rows();
    const int64_t across = ceil_div(n, block_length);
    const int64_t grain = grain_for((std::min(m, tile_rows) + 64) * block_length * geometry_.k);
    parallel_for(ceil_div(m, tile_rows) * across, grain, [&](int64_t tile, int64_t end) {
      for (; tile < end; ++tile) multiply(tile / across * tile_rows, tile % across * block_length);
    });
    if (kind_ == DataKind::random) take_roots();
    return std::move(result_);
  }

 private:
  /// `b` is never held whole in double: a tile of y scales one panel of it at a time.
  static constexpr int64_t tile_rows = 1024, panel_depth = 128;

  bool has_sizes() const { return kind_ != DataKind::exact || rounding_; }
  /// Random data needs sums of squares.
  double summand(double size) const {
    return finite_size(kind_ == DataKind::random ? size * size : size);
  }

  void scale_rows() {
    const int64_t k = geometry_.k;
    const double min_normal = format_of(a_.dtype()).min_normal;
    rows_ = Buffer<double>(a_.size());
    if (has_sizes()) row_sizes_ = Buffer<double>(a_.size());
    error_margins_ = Buffer<double>(geometry_.m);
    parallel_for(geometry_.m, grain_for(32 * k + 32), [&](int64_t row, int64_t end) {
      int64_t most_terms = 0;
      for (Block values, scales; row < end; ++row) {
        double terms = 0, sum = 0, squares = 0;
        for (int64_t first = 0; first < k; first += block_length) {
          const int64_t count = std::min(block_length, k - first);
          a_.read(row * k + first, count, values.data());
          a_scale_.read(row, first, count, scales.data());
          for (int64_t at = 0, index = row * k + first; at < count; ++at, ++index) {
            const double value = rows_[index] = values[at] * scales[at];
            const double size = aligned_size(values[at], min_normal) * std::abs(scales[at]);
            if (has_sizes()) row_sizes_[index] = summand(size);
            terms += value == 0 ? 0 : 1;
            sum += value;
            squares += value * value;
          }
        }
        // Weights of one block may all be rounded one way. That adds up as far as the row leans to
        // one sign, and never to more than the root of the terms times the root of their squares.
        const double lean = std::abs(sum) / std::sqrt(squares);
        error_margins_[row] = std::fmin(std::sqrt(terms), 6 + lean);
        most_terms = std::max(most_terms, static_cast<int64_t>(terms));
      }
      const std::scoped_lock lock(merging_);
      result_.terms = std::max(result_.terms, most_terms);
    });
  }

  void multiply(int64_t first_row, int64_t first_column) {
    const int64_t n = geometry_.n;
    const int64_t k = geometry_.k;
    const int64_t height = std::min(tile_rows, geometry_.m - first_row);
    const int64_t width = std::min(block_length, n - first_column);
    const double min_normal = is_float(b_.dtype()) ? format_of(b_.dtype()).min_normal : 0;
    const int64_t room = std::min(panel_depth, k) * width;
    std::vector<double> weights(room), sizes(room), errors(room);
    Block codes, scales, zeros;
    std::array<WeightError, block_length> rounding;
    double largest = 0;
    for (int64_t first = 0; first < k; first += panel_depth) {
      const int64_t depth = std::min(panel_depth, k - first);
      for (int64_t row = first; row < first + depth; ++row) {
        if (row % geometry_.b_block.rows == 0) {
          b_scale_.read(row, first_column, width, scales.data());
          b_zero_.read(row, first_column, width, zeros.data());
          for (int64_t at = 0; rounding_ && at < width; ++at) {
            rounding[at] = (*rounding_)(scales[at], zeros[at]);
          }
        }
        b_.read(row * n + first_column, width, codes.data());
        for (int64_t at = 0, index = (row - first) * width; at < width; ++at, ++index) {
          const double centred = codes[at] - zeros[at];
          const double size =
              (aligned_size(centred, min_normal) + 2 * std::abs(zeros[at])) * std::abs(scales[at]);
          weights[index] = centred * scales[at];
          sizes[index] = summand(size);
          errors[index] = summand(rounding[at].per_unit * std::abs(centred) + rounding[at].fixed);
          largest = std::max(largest, finite_size(size));
        }
      }
      const auto add = [&](const Buffer<double>& left, const std::vector<double>& panel,
                           Buffer<double>& table) {
        if (table.empty()) return;
        multiply_add(Gemm<double>{height, width, depth, &left[first_row * k + first], k,
                                  panel.data(), width, &table[first_row * n + first_column], n});
      };
      add(rows_, weights, result_.sums);
      add(row_sizes_, sizes, result_.spreads);
      add(row_sizes_, errors, result_.weight_errors);
    }
    const std::scoped_lock lock(merging_);
    result_.largest_weight = std::max(result_.largest_weight, largest);
  }

  void take_roots() {
    const Divisor width(geometry_.n);
    parallel_each(std::ssize(result_.spreads), [&](int64_t index) {
      result_.spreads[index] = std::sqrt(result_.spreads[index]);
      if (!rounding_) return;
      double& error = result_.weight_errors[index];
      error = error_margins_[index / width] * std::sqrt(error);
    });
  }

  ScaledMatmulGeometry geometry_;
  DataKind kind_;
  const Array &a_, &b_;
  BlockValues a_scale_, b_scale_, b_zero_;
  std::optional<WeightRounding> rounding_;  ///< If any weight may be rounded.
  Buffer<double> rows_, row_sizes_;         ///< `a` with its scales.
  Buffer<double> error_margins_;            ///< For each row, in roots of the sum of squares.
  ScaledSums result_;
  std::mutex merging_;
};

}  // namespace

ScaledSums scaled_sums(const Problem& problem, const Inputs& inputs, DataKind kind) {
  return ScaledProduct(problem, inputs, kind).compute();
}

}  // namespace assay::reference
