// A spec's bytes, as any editor saves them, made into the one form that the parser gets.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "harness/cases/node.hpp"

namespace assay::harness {

/// Up to `bytes` of a file or a pipe, however long it is. Throws an Error.
std::string read_start_of_file(const std::filesystem::path& path, size_t bytes);

/// UTF-8 with no byte-order mark, in which a line feed ends every line. Throws SpecError.
std::string decode_source(std::string_view bytes, const std::string& file);

/// Of the byte at `offset` in decoded text.
Position position_in(std::string_view text, size_t offset, const std::string& file);

}  // namespace assay::harness
