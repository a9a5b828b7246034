// Quantities as people read and type them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace assay::harness {

/// As in "1.5 GiB".
std::string format_bytes(uint64_t bytes);
/// As in "12.3 us".
std::string format_seconds(double seconds);
/// As in "51.5 T".
std::string format_rate(double per_second);
/// As in "1 case" and "2 cases".
std::string counted(size_t count, std::string_view noun);

/// Takes "1024", "64MiB", "1.5GB" and "8M", which is binary.
std::optional<uint64_t> parse_bytes(std::string_view text);

}  // namespace assay::harness
