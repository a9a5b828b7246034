// Problems and algorithms, between C++ and the classes of assay.backend.
#pragma once

#include <nanobind/nanobind.h>

#include "assay/algorithm.hpp"

namespace assay::python {

namespace nb = nanobind;

/// Of a resolved problem.
nb::object to_python(const Problem& problem);
/// All that a built-in op can have, in order. Empty for another op, or if they can have any names.
std::vector<std::string> input_names(const std::string& op);
Algorithm algorithm_from(nb::handle algorithm);

}  // namespace assay::python

/// Attributes hold these as pairs of numbers.
template <>
struct nanobind::detail::type_caster<assay::IntPair> {
  NB_TYPE_CASTER(assay::IntPair, const_name("tuple[int, int]"))

  bool from_python(handle pair, uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    return (isinstance<nanobind::tuple>(pair) || isinstance<list>(pair)) && len(pair) == 2 &&
           try_cast(pair[0], value.before) && try_cast(pair[1], value.after);
  }
  static handle from_cpp(assay::IntPair pair, rv_policy /*policy*/,
                         cleanup_list* /*cleanup*/) noexcept {
    return make_tuple(pair.before, pair.after).release();
  }
};
