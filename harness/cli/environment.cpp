#include "harness/cli/environment.hpp"

#include <fmt/chrono.h>
#include <sys/utsname.h>

namespace assay::cli {

harness::EnvironmentRecord environment_of(const Arguments& arguments,
                                          const harness::SelectedCases& selected) {
  const harness::RunOptions& options = arguments.options;
  const harness::Selection& selection = arguments.selection;
  utsname system{};
  ::uname(&system);
  return {.assay_version = ASSAY_VERSION,
          .command = options.command,
          .arguments = arguments.words,
          .date = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
          .system = concat(system.sysname, " ", system.release, " ", system.machine),
          .seed = options.seed,
          .strict = options.strict,
          .warm = options.is_timed() ? std::optional(options.warm) : std::nullopt,
          .shard = {selection.shard, selection.shard_count},
          .selection = {.paths = arguments.paths,
                        .filters = selection.filters,
                        .ops = selection.ops,
                        .tags = selection.tags,
                        .dtypes = selection.dtypes,
                        .algorithm = options.algorithm,
                        .knobs = options.knobs,
                        .all_knobs = options.all_knobs,
                        .no_vendor = options.no_vendor,
                        .deterministic = options.deterministic,
                        .workspace_limit = options.workspace_limit,
                        .baseline = options.baseline ? std::optional(options.baseline->algorithm)
                                                     : std::nullopt,
                        .cases_hash = hex(selected.hash)},
          .large_cases_left_out = selected.large_left_out};
}

}  // namespace assay::cli
