// One quick pass over a spec's text, for what the YAML parser would find too late or not name.
#pragma once

#include <string>
#include <string_view>

namespace assay::harness {

/// Takes decoded text. Throws SpecError.
void screen_yaml(std::string_view text, const std::string& file);

}  // namespace assay::harness
