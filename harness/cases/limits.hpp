// What a spec may ask for. Each is far above real use, and is checked before the work that it
// bounds.
#pragma once

#include <cstddef>
#include <cstdint>

namespace assay::harness {

inline constexpr size_t max_spec_bytes = size_t{32} << 20;
/// As written, and with aliases expanded.
inline constexpr int64_t max_spec_values = 4'000'000;
/// A text counts as one more value for each that many bytes.
inline constexpr int64_t text_bytes_per_value = 16;
inline constexpr size_t max_sweep_points = 100'000;

// In all the cases of one file, with sweeps expanded.
inline constexpr int64_t max_expanded_cases = 1'000'000;
inline constexpr int64_t max_expanded_values = 50'000'000;
inline constexpr int64_t max_npy_bytes = int64_t{16} << 30;

}  // namespace assay::harness
