// The values of options that are more than a string. Each throws an Error that names its option.
#pragma once

#include <cstdint>
#include <string>

#include "assay/algorithm.hpp"
#include "harness/runner/selection.hpp"

namespace assay::cli {

uint64_t parse_seed(const std::string& text);
uint64_t parse_count(std::string_view option, const std::string& text, int64_t least);
double parse_seconds(std::string_view option, const std::string& text);
uint64_t parse_workspace_limit(const std::string& text);
Knobs parse_knobs(const std::string& text);
void parse_shard(const std::string& text, harness::Selection& selection);

}  // namespace assay::cli
