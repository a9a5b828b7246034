// Sums of products, on values and their errors: each kind of error is one more product.
#include "reference/arrays/vector_code.hpp"
#include "reference/defined/rounding.hpp"
#include "reference/products/bilinear.hpp"
#include "reference/products/gemm.hpp"

namespace assay::reference::defined {
namespace {

/// A factor, and tables of the same size that are worked out from it.
template <class Float>
class Factor {
 public:
  Factor(const Planes<Float>& planes, int64_t size, Buffer<Float>& table)
      : planes_(planes), size_(size), table_(table) {
    if (std::ssize(table) < size) table = Buffer<Float>(size);
    Float sum = 0, variance = 0;
#pragma omp simd reduction(+ : sum)
    for (int64_t at = 0; at < size; ++at) sum += 0 * planes.value[at];
    const int64_t inexact = planes.is_exact() ? 0 : size;
#pragma omp simd reduction(+ : variance)
    for (int64_t at = 0; at < inexact; ++at) variance += planes.variance[at];
    has_non_finite_ = std::isnan(sum);
    has_open_ = is_open(variance);
  }
  bool is_exact() const { return planes_.is_exact(); }
  bool has_non_finite() const { return has_non_finite_; }
  bool has_open() const { return has_open_; }
  const Float* values() const { return planes_.value; }

  /// `entry(value, variance, shared)` of each element. It lasts until the next table is made.
  template <class Entry>
  const Float* table(const Entry& entry) const {
    const Planes<Float> x = planes_;
    Float* to = table_.data();
    const int64_t size = size_;
    if (is_exact()) {
      ASSAY_INDEPENDENT_ITERATIONS
      for (int64_t at = 0; at < size; ++at) to[at] = entry(x.value[at], Float{0}, Float{0});
    } else {
      ASSAY_INDEPENDENT_ITERATIONS
      for (int64_t at = 0; at < size; ++at)
        to[at] = entry(x.value[at], x.variance[at], x.shared[at]);
    }
    return to;
  }
  /// `by_square` times each element's square, plus `by_error` times its whole variance.
  const Float* squares(Float by_square, Float by_error) const {
    return table([=](Float value, Float variance, Float shared) {
      const Float entry = by_square * value * value + by_error * (variance + std::abs(shared));
      return entry < infinity ? entry : 0;
    });
  }
  const Float* finite_values() const {
    if (!has_non_finite_) return values();
    return table([](Float value, Float, Float) { return std::abs(value) < infinity ? value : 0; });
  }
  const Float* shared_errors() const {
    return table([](Float, Float, Float shared) { return signed_root(shared); });
  }
  /// 1 where the next element is open or not finite.
  const Float* before_non_finite() const {
    table([](Float value, Float variance, Float) {
      return std::isfinite(value) && !is_open(variance) ? 0.0 : 1.0;
    });
    std::shift_left(table_.data(), table_.data() + size_, 1);
    return table_.data();
  }
  Float largest() const {
    const Float* finite = finite_values();
    Float most = 0;
    for (int64_t at = 0; at < size_; ++at) most = std::max(most, std::abs(finite[at]));
    return most;
  }

 private:
  Planes<Float> planes_;
  int64_t size_;
  Buffer<Float>& table_;
  bool has_non_finite_, has_open_;
};

template <class Float>
class ProductSums {
 public:
  ProductSums(const Task<Float>& task, const Apply<Float>& apply, const Factor<Float>& a,
              const Factor<Float>& b, const Planes<Float>& to, int64_t count)
      : task_(task), apply_(apply), a_(a), b_(b), to_(to), count_(count) {}

  void compute() const {
    const Node& node = task_.node;
    const auto terms = static_cast<double>(node.length);
    const Accumulation adding(node, task_.contract, task_.kind, terms);
    for (Float* plane : {to_.value, to_.variance, to_.shared}) std::fill_n(plane, count_, 0);
    apply_(a_.values(), b_.values(), to_.value);

    // Each factor may be scaled, and rounded once more, before it is multiplied.
    const double by_squares = adding.own_by_squares + adding.own_by_magnitudes * terms +
                              adding.cut_by_squares + rescaling(0) + rescaling(1);
    apply_(a_.squares(by_squares, 1), b_.squares(1, 0), to_.variance);
    if (!b_.is_exact()) apply_(a_.squares(1, 10), b_.squares(0, 1), to_.variance);
    if (!a_.is_exact()) apply_(a_.shared_errors(), b_.finite_values(), to_.shared);
    std::vector<Float> shared_by_b(b_.is_exact() ? 0 : count_);
    if (!b_.is_exact()) apply_(a_.finite_values(), b_.shared_errors(), shared_by_b.data());
    for (size_t at = 0; at < shared_by_b.size(); ++at) {
      to_.shared[at] = std::copysign(std::hypot(to_.shared[at], shared_by_b[at]),
                                     to_.shared[at] + shared_by_b[at]);
    }
    mark_open();

    // Terms of one sign that are small beside their sum lose a part of a rounding each.
    const Float drift =
        std::pow(terms * adding.roundoff / 8, 2) + adding.shared_by_sum + adding.cut_by_sum;
    const Float own = adding.own_by_sum;
    const Float mixed = transform_variance();
    const Rounding<Float> rounding(node, task_.contract);
    const Planes<Float> to = to_;
    const int64_t count = count_;
    ASSAY_INDEPENDENT_ITERATIONS
    for (int64_t at = 0; at < count; ++at) {
      const Float sum = to.value[at], coherent = to.shared[at];
      rounding.store({sum, to.variance[at] + own * sum * sum + mixed,
                      join_shared(coherent * std::abs(coherent), drift * sum * std::abs(sum)),
                      is_open(to.variance[at])},
                     to, at);
    }
  }

 private:
  double rescaling(size_t factor) const {
    // A factor's own type is no licence to round it where the intermediates must be wide.
    const bool narrows = narrow_variance(task_.node) > 0;
    return narrows ? narrow_variance(task_.graph.operand(task_.node, factor)) : 0;
  }

  /// A transform mixes neighbouring outputs; see transform_bound.
  Float transform_variance() const {
    if (task_.contract.transform == Transform::none) return 0;
    const auto terms = static_cast<Float>(task_.node.length);
    Float size = 0;
    for (int64_t at = 0; at < count_; ++at) {
      if (std::isfinite(to_.value[at])) size = std::max(size, std::abs(to_.value[at]));
    }
    size += a_.largest() * b_.largest();
    return terms * std::pow(16 * format_of(task_.node.type).roundoff * size, 2);
  }

  /// Instructions for 16 bits multiply pairs of channels. An odd one out is paired with the next
  /// pixel and a weight of zero, as oneDNN does, which adds nothing unless that pixel is not
  /// finite.
  bool pads_its_pairs() const {
    const Problem* step = task_.node.step.get();
    return step != nullptr && (step->op == "conv" || step->op == "conv_backward_data") &&
           size_of(step->inputs.front().dtype) == 2 &&
           step->inputs.front().shape[1] / step->attribute<int64_t>("groups") % 2 == 1;
  }

  /// Sums with an open term are open. So is a NaN that only comes of infinities, or of a NaN times
  /// zero: a kernel may skip what a mask has made zero.
  void mark_open() const {
    const bool has_non_finite = a_.has_non_finite() || b_.has_non_finite();
    if (!has_non_finite && !a_.has_open() && !b_.has_open()) return;
    const auto where = [](const auto& test) {
      return
          [test](Float value, Float variance, Float) { return test(value, variance) ? 1.0 : 0.0; };
    };
    const auto any = where([](Float, Float) { return true; });
    const auto open = where([](Float, Float variance) { return is_open(variance); });
    const auto nan = where([](Float value, Float) { return std::isnan(value); });
    const auto not_zero = where([](Float value, Float) { return value != 0; });
    std::vector<Float> open_terms(count_), nan_terms(count_);
    if (a_.has_open()) apply_(a_.table(open), b_.table(any), open_terms.data());
    if (b_.has_open()) apply_(a_.table(any), b_.table(open), open_terms.data());
    if (a_.has_non_finite()) apply_(a_.table(nan), b_.table(not_zero), nan_terms.data());
    if (b_.has_non_finite()) apply_(a_.table(not_zero), b_.table(nan), nan_terms.data());
    std::vector<Float> padding_terms(count_);
    if (pads_its_pairs()) apply_(a_.before_non_finite(), b_.table(any), padding_terms.data());
    const Contract& contract = task_.contract;
    const bool spreads =
        has_non_finite && (contract.spreads_non_finite || contract.transform != Transform::none);
    for (int64_t at = 0; at < count_; ++at) {
      if (spreads || open_terms[at] > 0 || (std::isnan(to_.value[at]) && nan_terms[at] == 0) ||
          (padding_terms[at] > 0 && !std::isnan(to_.value[at]))) {
        to_.variance[at] = infinity;
      }
    }
  }

  const Task<Float>& task_;
  const Apply<Float>& apply_;
  const Factor<Float>& a_;
  const Factor<Float>& b_;
  Planes<Float> to_;
  int64_t count_;
};

template <class Float>
void compute_sums(const Task<Float>& task, const Apply<Float>& apply, const Planes<Float>& a,
                  int64_t a_size, const Planes<Float>& b, int64_t b_size, const Planes<Float>& to,
                  int64_t count) {
  ProductSums<Float>(task, apply, {a, a_size, task.scratch[0]}, {b, b_size, task.scratch[1]}, to,
                     count)
      .compute();
}

/// Rows of a softmax's weights. The greatest of each is off by no more than the others are
/// together, however uncertain its score. `room` holds the errors if that changes any.
template <class Float>
Planes<Float> with_leaders_held(Planes<Float> weights, int64_t rows, int64_t length,
                                std::vector<Float>& room) {
  constexpr Float least = weight_slack / margin;
  const int64_t size = rows * length;
  const auto total = [&](int64_t at) {
    return weights.variance[at] + std::abs(weights.shared[at]);
  };
  for (int64_t first = 0; first < size; first += length) {
    const int64_t leader =
        std::max_element(weights.value + first, weights.value + first + length) - weights.value;
    const Float stated = std::sqrt(total(leader));
    Float held = least;
    // Twice, since each moves the result by the difference of two values.
    for (int64_t at = first; at < first + length && held < stated; ++at)
      held += at == leader ? 0 : 2 * std::sqrt(total(at));
    if (!(held < stated) || is_open(stated)) continue;
    if (room.empty()) {
      room.assign(weights.variance, weights.variance + size);
      room.insert(room.end(), weights.shared, weights.shared + size);
      weights.variance = room.data();
      weights.shared = room.data() + size;
    }
    for (Float* plane : {weights.variance, weights.shared})
      plane[leader] *= (held / stated) * (held / stated);
  }
  return weights;
}

template <class Float>
void compute_products(const Task<Float>& task) {
  const Node& node = task.node;
  if (node.step) {
    const Bilinear form = oracle_for(node.step->op).bilinear(*node.step);
    const auto& apply = std::get<const Apply<Float>&>(std::tie(form.apply, form.apply_wide));
    return compute_sums(task, apply, task.operands[0], task.graph.operand(node, 0).size,
                        task.operands[1], task.graph.operand(node, 1).size, task.result,
                        task.count);
  }
  const int64_t m = node.matrices.m, n = node.matrices.n, k = node.length;
  const int64_t end = (task.result.first + task.count) / n;
  for (int64_t row = task.result.first / n, rows = 0; row < end; row += rows) {
    rows = std::min(end, (row / m + 1) * m) - row;
    const Apply<Float> apply = [=](const Float* a, const Float* b, Float* sums) {
      multiply_add(Gemm<Float>{rows, n, k, a, k, b, n, sums, n});
    };
    Planes<Float> a = task.operands[0].from(row * k);
    std::vector<Float> room;
    if (k > 0 && task.graph.operand(node, 0).sums_to_one == k && !a.is_exact())
      a = with_leaders_held(a, rows, k, room);
    compute_sums(task, apply, a, rows * k,
                 task.operands[1].from(node.matrices.b_batch(row / m) * k * n), k * n,
                 task.result.from(row * n), rows * n);
  }
}

ASSAY_VECTOR_CODE void products_in_vectors(const Task<double>& task) { compute_products(task); }
void products_in_vectors(const Task<Real>& task) { compute_products(task); }

}  // namespace

template <class Float>
void compute_product(const Task<Float>& task) {
  products_in_vectors(task);
}

template void compute_product(const Task<double>&);
template void compute_product(const Task<Real>&);

}  // namespace assay::reference::defined
