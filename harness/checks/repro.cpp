#include "harness/checks/repro.hpp"

#include "harness/record/printable.hpp"

namespace assay::harness {
namespace {

/// After a space, a value that starts with a dash would be read as another option.
std::string option_text(std::string_view option, const std::string& value) {
  return value.empty() ? "" : concat(" ", option, value[0] == '-' ? "=" : " ", shell_quote(value));
}

}  // namespace

std::string repro_command(const Candidate& candidate, const RunOptions& options) {
  // Never `tune`, which would write to the tuning file.
  const char* command = !options.is_timed() ? "run" : options.warm ? "bench --warm" : "bench";
  const Case& spec_case = *candidate.spec_case;
  if (options.command == "fuzz" && spec_case.position.file->empty()) {
    // A drawn case is in no file, and its id ends in its number.
    return concat(shell_quote(options.program), " fuzz", options.fuzz_origins, " --first ",
                  spec_case.id.substr(spec_case.id.rfind('/') + 1), " --cases 1",
                  repro_options(candidate, options));
  }
  return concat(
      shell_quote(options.program), " ", command, " ", shell_quote(*spec_case.position.file),
      option_text("--filter", spec_case.parent_id.empty() ? spec_case.id : spec_case.parent_id),
      spec_case.has_tag(abi_tag) ? " --abi" : "",
      spec_case.has_tag(large_tag) ? " --tag large" : "", repro_options(candidate, options));
}

std::string repro_options(const Candidate& candidate, const RunOptions& options) {
  std::string line;
  const auto add = [&](std::string_view option, const std::string& value) {
    line += option_text(option, value);
  };
  add("--backend", candidate.backend->argument);
  const Backend& backend = *candidate.backend;
  // A fault may lie in one card of several.
  const bool is_on_a_twin = backend.device_index != backend.device_indices.front();
  if (!options.devices.empty() || (is_on_a_twin && is_failure(candidate.result.status, false))) {
    add("--device", concat(backend.device_index));
  }
  if (candidate.algorithm && candidate.step_algorithms.empty()) {
    add("--algorithm", candidate.algorithm->name);
    add("--knobs", describe(candidate.algorithm->knobs));
  } else {
    if (options.algorithm != "*") add("--algorithm", options.algorithm);
    add("--knobs", describe(options.knobs));
    if (options.all_knobs) line += " --all-knobs";
    if (options.no_vendor || (candidate.algorithm && !candidate.is_vendor()))
      line += " --no-vendor";
    add("--tuning", options.tuning_file);
    if (options.deterministic) line += " --deterministic";
  }
  add("--seed", concat(options.seed));
  if (options.timeout_seconds) add("--timeout", concat(*options.timeout_seconds));
  if (options.workspace_limit) add("--workspace-limit", concat(*options.workspace_limit));
  add("--cache-dir", options.cache_directory);
  if (options.strict) line += " --strict";
  return line;
}

}  // namespace assay::harness
