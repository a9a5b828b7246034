// The values of options that are more than a string. Each throws an Error that names its option.
#pragma once

#include <cstdint>
#include <string>

#include "assay/algorithm.hpp"
#include "harness/cases/selection.hpp"
#include "harness/executor/backends.hpp"
#include "harness/import/given_shapes.hpp"

namespace assay::cli {

uint64_t parse_seed(const std::string& text);
uint64_t parse_count(std::string_view option, const std::string& text, int64_t least);
double parse_seconds(std::string_view option, const std::string& text);
/// A share of the time, from "10%" or "0.1".
double parse_slowdown(const std::string& text);
uint64_t parse_workspace_limit(const std::string& text);
std::vector<std::string> parse_dtypes(const std::vector<std::string>& names);
Knobs parse_knobs(const std::string& text);
std::map<std::string, int64_t> parse_extents(const std::string& text);
void parse_shape(const std::string& text, importer::GivenShapes& shapes);
uint64_t parse_jobs(const std::string& text);
Math parse_math(const std::string& text);
harness::Baseline parse_baseline(const std::string& text);
void parse_shard(const std::string& text, harness::Selection& selection);
/// Takes this task's shard, if the process is a task of a Slurm job array.
void take_slurm_shard(harness::Selection& selection);

}  // namespace assay::cli
