#include "harness/record/known_failures.hpp"

#include <algorithm>

#include "assay/files.hpp"
#include "harness/cases/selection.hpp"
#include "harness/cases/yaml.hpp"

namespace assay::harness {
namespace {

constexpr int64_t known_failures_version = 1;

std::vector<ResultStatus> read_statuses(const Node& written) {
  std::vector<ResultStatus> excusable;
  std::vector<std::string> names;
  for (const ResultStatus status : all_statuses) {
    if (is_failure(status, true)) names.push_back(to_string(excusable.emplace_back(status)));
  }
  if (written.items.empty()) return {excusable[read_choice(written, "status", names)]};
  std::vector<ResultStatus> statuses;
  for (const NodePtr& item : written.items)
    statuses.push_back(excusable[read_choice(*item, "status", names)]);
  return statuses;
}

std::string read_nonblank(const Node& value, const char* key) {
  const std::string& text = read_text(value, key);
  if (text.find_first_not_of(" \t\n") == std::string::npos)
    reject(value.position, key, " is empty");
  return text;
}

/// One for each of its cases.
std::vector<KnownFailure> read_known_failure(const Node& keys) {
  read_map(keys, "a known failure");
  check_keys(keys, "key", {"case", "backend", "algorithm", "device", "driver", "status", "reason"});
  const auto text_of = [&](const char* key, bool is_required) -> std::string {
    const Node* value = keys.find(key);
    if (value == nullptr && is_required) reject(keys.position, "this entry has no '", key, "'");
    return value == nullptr ? "*" : read_nonblank(*value, key);
  };
  const Node* cases = keys.find("case");
  const bool has_list = cases != nullptr && !cases->items.empty();
  KnownFailure known{has_list ? "" : text_of("case", true),
                     text_of("backend", false),
                     text_of("algorithm", false),
                     text_of("device", false),
                     text_of("driver", false),
                     text_of("reason", true)};
  if (const Node* statuses = keys.find("status")) known.statuses = read_statuses(*statuses);
  if (!has_list) return {known};
  std::vector<KnownFailure> each;
  for (const NodePtr& glob : cases->items) {
    each.emplace_back(known).case_id = read_nonblank(*glob, "case");
  }
  return each;
}

bool is_listed(const KnownFailure& known, const Result& result) {
  return (result.status == ResultStatus::pass ||
          std::ranges::count(known.statuses, result.status) > 0) &&
         matches_glob(known.case_id, result.case_id) &&
         matches_glob(known.backend, result.backend) &&
         matches_glob(known.algorithm, result.algorithm.value_or("")) &&
         matches_glob(known.device, result.device) && matches_glob(known.driver, result.driver);
}

}  // namespace

std::vector<KnownFailure> read_known_failures(const std::string& file) {
  std::vector<KnownFailure> known;
  for (const NodePtr& document : parse_yaml(read_file(file), file)) {
    if (document->is_null()) continue;
    if (!document->is_map()) {
      reject_value(*document, "the file", "a map with the key 'known_failures'");
    }
    const Node* version = document->find("version");
    if (version != nullptr && read_integer(*version, "version") != known_failures_version) {
      reject_value(*version, "version",
                   concat(known_failures_version, ", which this release reads"));
    }
    check_keys(*document, "key", {"version", "known_failures"});
    const Node* entries = document->find("known_failures");
    if (entries == nullptr || entries->is_null()) continue;
    if (!entries->is_list()) reject_value(*entries, "known_failures", "a list");
    for (const NodePtr& entry : entries->items) {
      std::ranges::move(read_known_failure(*entry), std::back_inserter(known));
    }
  }
  return known;
}

void mark_known_failures(const std::vector<KnownFailure>& known, bool strict,
                         std::vector<Result>& results) {
  for (Result& result : results) {
    result.status = result.outcome();
    result.known_failure.reset();
    const bool failed = is_failure(result.status, strict);
    if (!failed && result.status != ResultStatus::pass) continue;
    const auto entry = std::ranges::find_if(
        known, [&](const KnownFailure& one) { return is_listed(one, result); });
    if (entry == known.end() && !result.timing.unchecked_time_us) continue;
    result.known_failure = {result.status, entry != known.end()
                                               ? entry->reason
                                               : "it is only the peer, and a vendor's"};
    result.status = failed ? ResultStatus::xfail : ResultStatus::xpass;
  }
}

}  // namespace assay::harness
