#include "harness/report/repro.hpp"

#include <algorithm>
#include <cctype>

namespace assay::harness {

std::string shell_quote(const std::string& word) {
  const auto is_safe = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("_-+./:,=@").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_safe)) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

std::string repro_command(const Result& result, const RunDescription& run) {
  const RunOptions& options = run.options;
  // Never `tune`, which would write to the tuning file.
  const char* command = !run.is_timed() ? "run" : run.warm ? "bench --warm" : "bench";
  const Case& spec_case = *result.spec_case;
  std::string line = concat(shell_quote(options.program), " ", command, " ",
                            shell_quote(*spec_case.position.file));
  const auto add = [&](std::string_view option, const std::string& value) {
    // After a space, a value that starts with a dash would be read as another option.
    if (!value.empty())
      line += concat(" ", option, value[0] == '-' ? "=" : " ", shell_quote(value));
  };
  add("--filter", spec_case.id);
  if (spec_case.has_tag(large_tag)) add("--tag", std::string(large_tag));
  add("--backend", result.backend->argument);
  if (!options.device.empty()) add("--device", concat(result.backend->device_index));
  if (result.algorithm) {
    add("--algorithm", result.algorithm->name);
    add("--knobs", describe(result.algorithm->knobs));
  } else {
    if (options.algorithm != "*") add("--algorithm", options.algorithm);
    add("--knobs", describe(options.knobs));
    if (options.all_knobs) line += " --all-knobs";
    if (options.no_vendor) line += " --no-vendor";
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
