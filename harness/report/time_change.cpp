#include "harness/report/time_change.hpp"

#include <algorithm>

namespace assay::harness {
namespace {

/// A driver's own threads keep each other waiting for less than this.
constexpr double busy_host_wait = 0.2;

}  // namespace

double typical_host_wait(const RunRecord& run) {
  double sum = 0;
  double count = 0;
  for (const Result& result : run.results) {
    sum += result.timing.host_wait.value_or(0);
    count += result.timing.host_wait ? 1 : 0;
  }
  return count == 0 ? 0 : sum / count;
}

std::optional<Change::Kind> time_change(const Timing& earlier, const Timing& later,
                                        double max_slowdown, double host_wait) {
  const double ratio = later.time_us.value() / earlier.time_us.value();
  const double factor = std::max(ratio, 1 / ratio);
  if (factor <= 1 + max_slowdown) return std::nullopt;

  const double wait =
      earlier.host_wait || later.host_wait
          ? std::max({host_wait, earlier.host_wait.value_or(0), later.host_wait.value_or(0)})
          : 0;
  const bool is_busy = wait > busy_host_wait;
  const double noise = earlier.noise.value_or(0) + later.noise.value_or(0);
  // Besides the wait, other programs take caches and a core's second thread: up to half the speed.
  const double explained = (1 + 2 * noise) * (is_busy ? 2 * (1 + wait) : 1);
  // Disturbance only adds time, so the fastest samples of a true change differ too.
  const double fastest_ratio =
      ratio * later.fastest_share.value_or(1) / earlier.fastest_share.value_or(1);
  const bool fastest_agree = (ratio > 1 ? fastest_ratio : 1 / fastest_ratio) <= 1 + max_slowdown;

  if (factor > explained && !fastest_agree)
    return ratio > 1 ? Change::Kind::slower : Change::Kind::faster;
  if (ratio < 1 || (fastest_agree && (is_busy || factor < 1.5))) return std::nullopt;
  return Change::Kind::inconclusive;
}

}  // namespace assay::harness
