// Gathers and scatters along an axis: each slot is worked out alone, from the list of its terms.
#include "reference/scatter/data.hpp"
#include "reference/scatter/gradient.hpp"
#include "reference/scatter/outcome.hpp"
#include "reference/scatter/terms.hpp"

namespace assay::reference {
namespace scatter_ops {
namespace {

std::vector<Expected> expect_gathered(const Problem& problem, const Inputs& inputs,
                                      DataKind /*kind*/) {
  const Array& x = inputs[problem.index_of("x")];
  Array y(x.dtype(), problem["y"].element_count());
  for_each_slot(Geometry(problem), inputs[problem.index_of("index")],
                [&](int64_t slot, Sources readers) {
                  for (const int64_t reader : readers) y.set_bits(reader, x.bits(slot));
                });
  return only({std::move(y)});
}

/// The sum of a mean wraps at 64 bits, whatever the type.
uint64_t reduce_integers(const Terms& terms, Reduce reduce) {
  uint64_t total = reduce == Reduce::mul ? 1 : 0;
  for (int64_t term = 0; term < terms.size(); ++term) {
    total = reduce == Reduce::mul ? total * terms.integer(term) : total + terms.integer(term);
  }
  return reduce == Reduce::mean ? floored_quotient(static_cast<int64_t>(total), terms.size())
                                : total;
}

Outcome reduce_floats(const Terms& terms, Reduce reduce, const FloatFormat& format,
                      bool is_random) {
  if (reduce == Reduce::mul) {
    Product product;
    for (int64_t term = 0; term < terms.size(); ++term)
      product = product * Product(terms.real(term));
    return product.outcome(format);
  }
  Sum sum;
  for (int64_t term = 0; term < terms.size(); ++term) sum.add(terms.real(term));
  return divided(sum.outcome(format, is_random), reduce == Reduce::mean ? terms.size() : 1, format);
}

bool picks_one_term(Reduce reduce) {
  return reduce == Reduce::assign || reduce == Reduce::min || reduce == Reduce::max;
}

double scattered_bytes(const Problem& problem) {
  const Geometry geometry(problem);
  return geometry.sorting_bytes() +
         Outcomes::bytes_for(problem.outputs.front(), !picks_one_term(geometry.reduce));
}

/// Also for the gradient of a gather, which adds dy to zeros.
std::vector<Expected> expect_scattered(const Problem& problem, const Inputs& inputs,
                                       DataKind kind) {
  const Geometry geometry(problem);
  const Reduce reduce = geometry.reduce;
  const Tensor& output = problem.outputs.front();
  const Array* x = problem.find("x") != nullptr ? &inputs[problem.index_of("x")] : nullptr;
  const size_t source = problem.index_of(x != nullptr ? "src" : "dy");
  const bool is_random =
      kind == DataKind::random && problem.operand(source).has_distinct_addresses();
  const bool picks = picks_one_term(reduce);
  const FloatFormat format = accumulator_of(output.dtype);

  Outcomes y(output, !picks);
  for_each_slot(geometry, inputs[problem.index_of("index")], [&](int64_t slot, Sources sources) {
    const Terms terms(geometry, x, slot, inputs[source], sources);
    if (picks) {
      const int64_t term = reduce == Reduce::assign ? terms.size() - 1 : terms.best(reduce);
      y.ideal().set_bits(slot, terms.array(term).bits(terms.element(term)));
    } else if (is_float(output.dtype)) {
      y.set(slot, reduce_floats(terms, reduce, format, is_random));
    } else {
      y.ideal().set_bits(slot, reduce_integers(terms, reduce));
    }
  });
  return only(reduce == Reduce::assign ? Expected{std::move(y.ideal())} : std::move(y).expected());
}

}  // namespace
}  // namespace scatter_ops

void define_scatter(OracleRegistry& registry) {
  using namespace scatter_ops;
  registry["gather_elements"] = {data_sets, expect_gathered, [](const Problem& problem) {
                                   return Geometry(problem).sorting_bytes();
                                 }};
  registry["gather_elements_backward"] =
      registry["scatter_elements"] = {data_sets, expect_scattered, scattered_bytes};
  registry["scatter_elements_backward"] = {data_sets, expect_gradients, gradient_bytes};
}

}  // namespace assay::reference
