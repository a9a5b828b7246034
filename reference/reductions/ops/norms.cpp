// The norms and their gradients: in f32, but for the roundings that their statements name.
#include "reference/defined/built_in.hpp"

namespace assay::reference {

void define_norms(OracleRegistry& registry) {
  const auto add = [](defined::Builder& builder, const Problem& problem,
                      const std::vector<defined::Value>& inputs) {
    return add_norm(builder, problem, inputs, true);
  };
  for (const char* op : {"rms_norm", "layer_norm", "rms_norm_backward", "layer_norm_backward"}) {
    registry[op] = defined::oracle_of({add});
  }
}

}  // namespace assay::reference
