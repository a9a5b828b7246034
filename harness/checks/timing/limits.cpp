#include "harness/checks/timing/limits.hpp"

#include <algorithm>

#include "harness/executor/warnings.hpp"

namespace assay::harness {
namespace {

constexpr double probe_timeout_seconds = 120;
/// Winograd saves up to this factor of the multiplications.
constexpr double most_credible_share = 4;

std::optional<MeasuredRate> probed(Backend& backend, const request::MeasureLimit& probe) {
  return backend.limits->rate(backend.device_index, probe, [&]() -> std::optional<MeasuredRate> {
    try {
      return backend.worker->measure_limit(probe, probe_timeout_seconds);
    } catch (const std::runtime_error& error) {
      // A probe is not under test, so its failure costs only the figure.
      warn_once(concat(backend.label, ": cannot measure a limit: ", error.what()));
      return std::nullopt;
    }
  });
}

std::optional<double> limit(Backend& backend, const request::MeasureLimit& probe) {
  const auto rate = probed(backend, probe);
  return rate ? std::optional(rate->per_second) : std::nullopt;
}

/// A probe is long, and so shares a busy CPU with other programs where a short kernel need not.
std::optional<double> most_credible_rate(Backend& backend, const request::MeasureLimit& probe) {
  const auto rate = probed(backend, probe);
  if (!rate) return std::nullopt;
  const double wait = backend.device.kind == DeviceKind::gpu ? 0 : rate->host_wait;
  return most_credible_share * rate->per_second * (1 + wait);
}

/// The roofline: the longer of moving the bytes and doing the arithmetic.
std::optional<double> least_op_seconds(Backend& backend, const Case& spec_case) {
  const Problem& problem = spec_case.problem;
  const Cost cost = spec_case.cost();
  const auto bandwidth = limit(backend, {.limit = Limit::bandwidth});
  if (!bandwidth) return std::nullopt;
  const double moving = cost.bytes / *bandwidth;
  // No device is limited by less than an operation per byte, so the probe can be spared.
  if (cost.flops <= cost.bytes) return moving;
  const auto arithmetic =
      limit(backend, {Limit::arithmetic, problem.operand(0).dtype, problem.math});
  if (arithmetic) return std::max(moving, cost.flops / *arithmetic);
  // An unknown rate for narrow operands is at least that of f32, which may do to rule it out.
  if (size_of(problem.operand(0).dtype) > 4) return std::nullopt;
  const auto at_least = limit(backend, {Limit::arithmetic, DType::f32, Math::strict});
  return at_least && cost.flops / *at_least <= moving ? std::optional(moving) : std::nullopt;
}

/// An op in place need not touch all of its input, nor a user's op, which may gather from it.
double unavoidable_bytes(const Case& op) {
  const Problem& problem = op.problem;
  const auto is_in_place = [](const Tensor& output) { return !output.alias.empty(); };
  if (std::ranges::any_of(problem.outputs, is_in_place)) return 0;
  if (find_op(problem) != nullptr) return op.cost().bytes;
  double bytes = 0;
  for (const Tensor& output : problem.outputs) bytes += reference::array_bytes(output);
  return bytes;
}

bool outruns_arithmetic(Backend& backend, const Case& op, double flops_per_second) {
  bool is_known = false;
  // Each probe takes time, so the faster units are asked only once the op's own is outrun.
  for (const DType dtype : {op.problem.operand(0).dtype, DType::f32, DType::f16, DType::i8}) {
    const auto rate = most_credible_rate(backend, {Limit::arithmetic, dtype, op.problem.math});
    if (rate ? flops_per_second <= *rate : !is_known) return false;
    is_known = true;
  }
  return true;
}

}  // namespace

std::optional<double> least_seconds(Backend& backend, const Case& spec_case) {
  double total = 0;
  for (const Case& operation : spec_case.operations()) {
    const auto seconds = least_op_seconds(backend, operation);
    if (!seconds) return std::nullopt;
    total += *seconds;
  }
  return total;
}

bool is_too_fast(const Candidate& candidate, double seconds, bool is_cold) {
  const auto outruns_device = [&](const Case& op) {
    Backend& backend = *candidate.backend;
    const auto bandwidth = most_credible_rate(backend, {.limit = Limit::bandwidth});
    // A program's later steps find their inputs in the cache.
    const bool starts_cold = is_cold && &op == candidate.spec_case->operations().data();
    if (starts_cold && bandwidth && unavoidable_bytes(op) / seconds > *bandwidth) return true;
    const Cost cost = op.cost();
    return cost.flops > cost.bytes &&
           candidate.algorithm.value().contract.transform != Transform::fft &&
           outruns_arithmetic(backend, op, cost.flops / seconds);
  };
  return std::ranges::any_of(candidate.spec_case->operations(), outruns_device);
}

}  // namespace assay::harness
