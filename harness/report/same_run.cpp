#include "harness/report/same_run.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "assay/error.hpp"
#include "harness/record/printable.hpp"
#include "harness/record/results_file.hpp"

namespace assay::harness {
namespace {

/// What the parts of a run must agree on, by the words that name it in a refusal. Paths and devices
/// may differ between machines.
std::vector<std::pair<std::string, std::string>> run_identity(const RunPart& part) {
  const EnvironmentRecord& environment = part.environment;
  std::set<std::string> backends;
  for (const BackendRecord& backend : environment.backends) {
    backends.insert(concat(backend.name, " ", backend.version));
  }
  auto options = nlohmann::ordered_json::parse(part.selection);
  for (const char* key : {"paths", "cases_hash"}) options.erase(key);
  std::vector<std::pair<std::string, std::string>> identity{
      {"Assay's version", environment.assay_version},
      {"the command", environment.command},
      {"the number of shards", concat(environment.shard.count)},
      {"--seed", concat(environment.seed)},
      {"--strict", environment.strict ? "true" : "false"},
      {"--warm", environment.warm.value_or(false) ? "true" : "false"},
      {"the list of backends", join(backends)}};
  options.emplace("dtypes", nullptr);
  for (const auto& option : options.items()) {
    identity.emplace_back("selection." + option.key(), option.value().dump());
  }
  identity.emplace_back("the hash of the specs' selected cases", environment.selection.cases_hash);
  return identity;
}

}  // namespace

void check_same_run(const RunPart& first, const RunPart& other) {
  const auto others = run_identity(other);
  for (const auto& [what, value] : run_identity(first)) {
    const auto found = std::ranges::find(others, what, [](const auto& one) { return one.first; });
    if (found != others.end() && found->second == value) continue;
    fail(Status::invalid_argument,
         printable(concat(first.name, " and ", other.name, " are of different runs: ", what, " is ",
                          value, " in one and ", found == others.end() ? "absent" : found->second,
                          " in the other")));
  }
}

void check_can_resume(const std::string& file, const EnvironmentRecord& stored,
                      const EnvironmentRecord& now) {
  const auto selection = [](const EnvironmentRecord& environment) {
    return nlohmann::ordered_json::parse(results_text({environment}))["environment"]["selection"]
        .dump();
  };
  check_same_run({file, stored, selection(stored)}, {"this command", now, selection(now)});
  if (stored.shard.index != now.shard.index) {
    fail(Status::invalid_argument, file, " is of shard ", stored.shard.index,
         ", and this is shard ", now.shard.index);
  }
  for (const BackendRecord& backend : now.backends) {
    if (std::ranges::count(stored.backends, backend.plugin_hash, &BackendRecord::plugin_hash) > 0)
      continue;
    fail(Status::invalid_argument, "the plugin ", printable(backend.name), " has changed since ",
         file, " was written; start again without --resume");
  }
}

}  // namespace assay::harness
