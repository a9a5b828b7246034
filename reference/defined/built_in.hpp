// Oracles for those of Assay's own ops that are judged as a user's definition is.
#pragma once

#include "reference/defined/lowering.hpp"

namespace assay::reference::defined {

struct BuiltIn {
  /// Adds the op's nodes, and gives a value for each output.
  std::function<std::vector<Value>(Builder&, const Problem&, const std::vector<Value>&)> add;
  /// The input to whose type a kernel may round every step, if any.
  std::string rounds_as;
  /// Optional: an input for the trial of this name, where the derived one will not do.
  std::function<std::optional<Array>(const Problem&, const Tensor&, std::string_view trial,
                                     const Random&)>
      make;
  /// Optional: throws the fault that bad indices call for.
  std::function<void(const Problem&, const Inputs&)> check;
};

Oracle oracle_of(const BuiltIn& op);

}  // namespace assay::reference::defined
