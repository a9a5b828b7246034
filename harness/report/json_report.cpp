#include "harness/report/json_report.hpp"

#include <sys/utsname.h>

#include <array>
#include <cmath>
#include <ctime>
#include <nlohmann/json.hpp>

#include "harness/report/repro.hpp"

namespace assay::harness {
namespace {

using Json = nlohmann::ordered_json;

constexpr int results_format_version = 1;

Json finite_or_null(std::optional<double> value) {
  return value && std::isfinite(*value) ? Json(*value) : Json();
}

Json contract_json(const Contract& contract) {
  return {{"operand_bits", contract.operand_bits == 0 ? Json() : Json(contract.operand_bits)},
          {"accumulator", contract.accumulator ? Json(to_string(*contract.accumulator)) : Json()},
          {"transform", to_string(contract.transform)},
          {"truncates", contract.truncates},
          {"flushes_subnormals", contract.flushes_subnormals},
          {"fixed_point", contract.fixed_point},
          {"deterministic", contract.deterministic},
          {"spreads_non_finite", contract.spreads_non_finite}};
}

Json timing_json(const std::optional<Timing>& measured) {
  const Timing timing = measured.value_or(Timing{});
  Json fields{{"time_us", timing.seconds * 1e6},
              {"noise", timing.noise},
              {"wall_time_us", timing.wall_seconds * 1e6},
              {"samples", timing.samples},
              {"flops_per_second", timing.flops_per_second},
              {"bytes_per_second", timing.bytes_per_second},
              {"limit_share", finite_or_null(timing.limit_share)},
              {"baseline_ratio", finite_or_null(timing.baseline_ratio)}};
  if (!measured) {
    for (Json& field : fields) field = nullptr;
  }
  return fields;
}

Json steps_json(const Result& result) {
  Json steps = Json::array();
  for (const Algorithm& algorithm : result.step_algorithms) {
    steps.push_back({{"op", result.spec_case->steps[steps.size()].problem.op},
                     {"algorithm", algorithm.name},
                     {"knobs", algorithm.knobs},
                     {"contract", contract_json(algorithm.contract)},
                     {"vendor", algorithm.is_vendor()}});
  }
  return steps;
}

Json result_json(const Result& result, const RunDescription& run) {
  const std::optional<Algorithm>& algorithm = result.algorithm;
  Json entry{{"case", result.spec_case->id},
             {"op", result.spec_case->problem.op},
             {"backend", result.backend->label},
             {"device", result.backend->device.name},
             {"algorithm", algorithm ? Json(algorithm->name) : Json()},
             {"knobs", algorithm ? algorithm->knobs : Knobs()},
             {"contract", algorithm ? contract_json(algorithm->contract) : Json()},
             {"vendor", result.is_vendor()},
             {"library", algorithm && result.is_vendor() ? Json(algorithm->library) : Json()},
             {"default", result.is_default},
             {"workspace_bytes", algorithm ? Json(algorithm->workspace_bytes) : Json()},
             {"estimated_time_us", algorithm ? Json(algorithm->estimated_seconds * 1e6) : Json()},
             {"seed", run.options.seed},
             {"problem_hash", problem_hash(result.spec_case->problem)},
             {"status", to_string(result.verdict)},
             {"message", result.message},
             {"error_ratio", finite_or_null(result.error_ratio)},
             {"repro", repro_command(result, run)}};
  if (result.spec_case->is_program()) entry["steps"] = steps_json(result);
  if (!result.replay_file.empty()) entry["replay"] = result.replay_file;
  if (run.is_timed()) entry.update(timing_json(result.timing));
  return entry;
}

std::string utc_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%FT%TZ", ::gmtime_r(&now, &parts));
  return text.data();
}

Json environment_json(const Backends& backends, const RunDescription& run) {
  utsname system{};
  ::uname(&system);
  Json environment{{"assay_version", ASSAY_VERSION},
                   {"command", run.command},
                   {"arguments", run.arguments},
                   {"date", utc_now()},
                   {"system", concat(system.sysname, " ", system.release, " ", system.machine)},
                   {"strict", run.options.strict},
                   {"backends", Json::array()},
                   {"backends_left_out", Json::array()},
                   {"large_cases_left_out", run.large_left_out}};
  if (run.is_timed()) environment["warm"] = run.warm;
  for (const Backend& backend : backends.open) {
    environment["backends"].push_back({{"name", backend.label},
                                       {"version", backend.worker->plugin().version},
                                       {"device", backend.device.name},
                                       {"device_index", backend.device_index},
                                       {"driver", backend.device.driver}});
  }
  for (const auto& [name, reason] : backends.left_out) {
    environment["backends_left_out"].push_back({{"name", name}, {"reason", reason}});
  }
  return environment;
}

}  // namespace

std::string results_json(const Results& results, const Backends& backends,
                         const RunDescription& run) {
  Json document{{"version", results_format_version},
                {"environment", environment_json(backends, run)},
                {"results", Json::array()}};
  for (const Result& result : results) document["results"].push_back(result_json(result, run));
  // A plugin's message need not be valid UTF-8.
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace assay::harness
