#include "harness/gtest/case_outcome.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>
#include <vector>

#include "assay/text.hpp"

namespace assay::gtest {
namespace {

struct Tally {
  std::vector<std::string> failures;
  std::vector<std::string> omissions;
  bool has_pass = false;
  bool has_own_kernel = false;
  double resolution = 0;
  std::vector<std::string> trials;
  std::set<std::string> contracts;
};

std::string text_at(const nlohmann::json& result, const char* key) {
  const nlohmann::json& value = result.at(key);
  return value.is_null() ? "" : value.get<std::string>();
}

void count_result(const nlohmann::json& result, bool strict, Tally& tally) {
  const std::string status = text_at(result, "status");
  const std::string algorithm = text_at(result, "algorithm");
  const std::string line =
      concat(text_at(result, "case"), ": ", status, algorithm.empty() ? "" : " with ", algorithm,
             " on ", text_at(result, "device"), ": ", text_at(result, "message"));
  const bool is_omitted = status == "unsupported" || status == "skipped";
  tally.has_own_kernel |= !is_omitted && result.at("vendor") == false;
  if (status == "pass" || (status == "xpass" && !strict)) {
    tally.has_pass = true;
    const nlohmann::json& resolution = result.at("resolution");  // Null if it is infinite.
    tally.resolution =
        resolution.is_null() ? INFINITY : std::max(tally.resolution, resolution.get<double>());
    result.at("trials").get_to(tally.trials);
    const std::string contract = text_at(result.at("contract"), "summary");
    if (!contract.empty()) tally.contracts.insert(contract);
  } else if (status == "xfail" || (is_omitted && !strict)) {
    tally.omissions.push_back(line);
  } else {
    tally.failures.push_back(concat(line, "\nrepro: ", text_at(result, "repro")));
  }
}

Outcome outcome_of(const std::string& id, const Tally& tally, const Options& options) {
  if (!tally.failures.empty()) return {Outcome::Kind::fail, join(tally.failures, "\n\n")};
  if (options.require_own_kernel && !tally.has_own_kernel) {
    return {Outcome::Kind::fail, concat(id, ": none of the plugin's own kernels takes it")};
  }
  if (!tally.has_pass) return {Outcome::Kind::skip, join(tally.omissions, "\n")};
  Outcome pass{.properties = {{"resolution", concat(tally.resolution)},
                              {"trials", join(tally.trials, "; ")}}};
  if (!tally.contracts.empty()) pass.properties["contract"] = join(tally.contracts, "; ");
  return pass;
}

}  // namespace

std::map<std::string, Outcome> outcomes_in(const std::string& results_file,
                                           const Options& options) {
  const nlohmann::json document = nlohmann::json::parse(results_file);
  const bool strict = document.at("environment").at("strict");
  std::map<std::string, Tally> tallies;
  for (const nlohmann::json& result : document.at("results")) {
    count_result(result, strict, tallies[text_at(result, "case")]);
  }
  std::map<std::string, Outcome> outcomes;
  for (const auto& [id, tally] : tallies) outcomes[id] = outcome_of(id, tally, options);
  return outcomes;
}

}  // namespace assay::gtest
