// cumsum.
#include "reference/defined/built_in.hpp"

namespace assay::reference {

void define_cumsum(OracleRegistry& registry) {
  const auto add = [](defined::Builder& builder, const Problem& problem,
                      const std::vector<defined::Value>& inputs) {
    return std::vector{add_scan(builder, problem, inputs.front())};
  };
  registry["cumsum"] = defined::oracle_of({add});
}

}  // namespace assay::reference
