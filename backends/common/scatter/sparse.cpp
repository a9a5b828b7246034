// The scatter that touches only the slots that are hit.
#include "backends/common/scatter/algorithms.hpp"

namespace assay::backend::scatter {

std::vector<Recipe> sparse_scatter(const Lines& lines, const Reduction& reduction,
                                   const DeviceTraits& device) {
  // The work on a line grows with the square of its entries.
  constexpr int64_t longest_line = 256;
  constexpr int64_t least_slots_per_entry = 16;
  if (lines.length > longest_line || lines.length * least_slots_per_entry > lines.extent) return {};

  // A slot that is hit moves a sector each way, and comparing two indices costs about a byte.
  const auto entries = static_cast<double>(lines.count() * lines.length);
  const double bytes = lines.entry_bytes() + entries * static_cast<double>(64 + lines.length);
  return {{{.name = "sparse",
            .estimated_seconds = estimate_seconds(device, 0, 1, bytes, 0.9),
            .contract = {.deterministic = true}},
           {line_launch({"scatter_sparse", kernel_text::scatter_sparse_cl}, lines, reduction,
                        lines.entries(), device)}}};
}

}  // namespace assay::backend::scatter
