// copy: every bit arrives, NaN payloads included.
#include "reference/scaled_data.hpp"

namespace assay::reference {

void define_copy(OracleRegistry& registry) {
  registry["copy"] = {[](const Problem& problem) { return scaled_data_sets(problem, 1); },
                      [](const Problem& /*problem*/, const Inputs& inputs, DataKind /*kind*/) {
                        return only({.ideal = inputs.front()});
                      }};
}

}  // namespace assay::reference
