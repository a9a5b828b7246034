#include "reference/scatter/gradient.hpp"

#include "reference/scatter/outcome.hpp"
#include "reference/scatter/terms.hpp"

namespace assay::reference::scatter_ops {
namespace {

/// For each term, `first` times all the other terms.
template <class Factor, class FactorAt, class Visit>
void each_product_of_others(int64_t count, Factor first, const FactorAt& factor_at,
                            const Visit& visit) {
  thread_local std::vector<Factor> before;
  before.assign(count, first);
  for (int64_t term = 1; term < count; ++term)
    before[term] = before[term - 1] * factor_at(term - 1);
  Factor after = before[0];
  for (int64_t term = count - 1; term >= 0; --term) {
    const bool is_last = term == count - 1;
    visit(term, is_last ? before[term] : before[term] * after);
    after = is_last ? factor_at(term) : after * factor_at(term);
  }
}

/// Hands one slot's dy to its terms.
struct SlotGradient {
  const Terms& terms;
  const Array& dy;
  int64_t slot;
  Outcomes& dx;
  Outcomes& dsrc;

  bool is_real() const { return is_float(dy.dtype()); }
  void set(int64_t term, const Outcome& outcome) const {
    (terms.is_x(term) ? dx : dsrc).set(terms.element(term), outcome);
  }
  void set_integer(int64_t term, uint64_t bits) const {
    (terms.is_x(term) ? dx : dsrc).ideal().set_bits(terms.element(term), bits);
  }

  void give_share(int64_t term, int64_t sharers) const {
    if (!is_real()) return set_integer(term, floored_quotient(dy.integer(slot), sharers));
    set(term, divided({dy.real(slot)}, sharers, accumulator_of(dy.dtype())));
  }

  void share_among_best(Reduce reduce) const {
    const Real best = terms.value(terms.best(reduce));
    int64_t ties = 0;
    for (int64_t term = 0; term < terms.size(); ++term) ties += terms.value(term) == best ? 1 : 0;
    for (int64_t term = 0; term < terms.size(); ++term) {
      if (std::isnan(best)) {
        // As in PyTorch. A NaN that is merely kept may as well pass dy on.
        const bool is_kept = terms.size() == 1 && terms.is_x(term);
        set(term,
            {.value = best, .also_accepts = is_kept ? AlsoAccepts::anything : AlsoAccepts::none});
      } else if (terms.value(term) == best) {
        give_share(term, ties);
      } else if (!std::isfinite(dy.real(slot))) {
        set(term, {.also_accepts = AlsoAccepts::nan});  // A kernel may multiply dy by a mask.
      }
    }
  }

  void multiply_by_others() const {
    if (!is_real()) {
      return each_product_of_others<uint64_t>(
          terms.size(), dy.integer(slot), [&](int64_t term) { return terms.integer(term); },
          [&](int64_t term, uint64_t product) { set_integer(term, product); });
    }
    // A kernel may multiply by the term and divide by it again, even if it is the only one.
    constexpr double more_roundings = 7;
    each_product_of_others(
        terms.size(), Product(dy.real(slot)),
        [&](int64_t term) { return Product(terms.real(term)); },
        [&](int64_t term, const Product& product) {
          set(term, product.outcome(accumulator_of(dy.dtype()), more_roundings));
        });
  }

  void share(Reduce reduce) const {
    if (reduce == Reduce::assign) return give_share(terms.size() - 1, 1);
    if (reduce == Reduce::mul) return multiply_by_others();
    if (reduce == Reduce::min || reduce == Reduce::max) return share_among_best(reduce);
    for (int64_t term = 0; term < terms.size(); ++term) {
      give_share(term, reduce == Reduce::mean ? terms.size() : 1);
    }
  }
};

bool shares_round(const Geometry& geometry) { return geometry.reduce > Reduce::add; }

}  // namespace

double gradient_bytes(const Problem& problem) {
  const Geometry geometry(problem);
  const int64_t factors = geometry.reduce == Reduce::mul ? geometry.entries[geometry.axis] : 0;
  return geometry.sorting_bytes() +
         static_cast<double>(geometry.lines_at_once()) * table_bytes<Product>(factors) +
         Outcomes::bytes_for(problem["dx"], shares_round(geometry)) +
         Outcomes::bytes_for(problem["dsrc"], shares_round(geometry));
}

std::vector<Expected> expect_gradients(const Problem& problem, const Inputs& inputs,
                                       DataKind /*kind*/) {
  const Geometry geometry(problem);
  const Array& x = inputs[problem.index_of("x")];
  const Array& src = inputs[problem.index_of("src")];
  const Array& dy = inputs[problem.index_of("dy")];
  const bool rounds = shares_round(geometry);
  Outcomes dx(problem["dx"], rounds);
  Outcomes dsrc(problem["dsrc"], rounds);
  for_each_slot(geometry, inputs[problem.index_of("index")], [&](int64_t slot, Sources sources) {
    const Terms terms(geometry, &x, slot, src, sources);
    SlotGradient{terms, dy, slot, dx, dsrc}.share(geometry.reduce);
  });
  std::vector<Expected> expected = only(std::move(dx).expected());
  expected.push_back(std::move(dsrc).expected());
  if (problem.outputs.front().name != "dx") std::swap(expected[0], expected[1]);
  return expected;
}

}  // namespace assay::reference::scatter_ops
