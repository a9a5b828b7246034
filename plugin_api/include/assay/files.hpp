// Whole-file reads, and writes that lose nothing.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace assay {

/// Throws an Error that names the file and the cause.
std::string read_file(const std::filesystem::path& path);

/// Readers see the old content or the new, never a part; a failure leaves the old and throws.
/// A device or a pipe, such as /dev/stdout, is written in place.
void write_file_atomically(const std::filesystem::path& path, std::string_view content);

}  // namespace assay
