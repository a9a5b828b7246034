// The names of files that are named after a case or a tensor.
#pragma once

#include <string>
#include <string_view>

namespace assay::harness {

/// One name in a path, whatever `text` holds: letters, digits, '_' and '-'. Where that changes the
/// text, a hash of it follows, so that two texts do not meet.
std::string safe_file_name(std::string_view text);

}  // namespace assay::harness
