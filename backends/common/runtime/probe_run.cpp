#include "backends/common/runtime/probe_run.hpp"

#include <algorithm>
#include <limits>
#include <random>

namespace assay::backend {
namespace {

/// Zeros would flatter the device: they draw less power, so its clock stays higher.
void write_noise(author::Stream& stream, Binding to, uint64_t bytes) {
  constexpr uint64_t most_words = 1 << 20;
  std::vector<uint64_t> noise(std::min(most_words, bytes / sizeof(uint64_t) + 1));
  std::ranges::generate(noise, std::mt19937_64(bytes));
  const uint64_t chunk = noise.size() * sizeof(uint64_t);
  for (uint64_t done = 0; done < bytes; done += chunk) {
    stream.write(to + done, noise.data(), std::min(chunk, bytes - done));
  }
}

}  // namespace

double run_probe(const Probe& probe, RecipeDevice& device, author::Stream& stream) {
  constexpr int timed_runs = 5;
  const author::Plan plan = device.load({&probe.launch, 1});
  const OwnedBuffer workspace = device.own(probe.workspace_bytes);
  const author::Execution execution{.workspace = {workspace.get()}};
  write_noise(stream, execution.workspace, probe.workspace_bytes);

  // All runs are queued behind the warm-up, so that the device never waits for the host.
  plan(stream, execution);
  std::vector<std::unique_ptr<author::Event>> marks;
  marks.push_back(stream.record_event());
  for (int run = 0; run < timed_runs; ++run) {
    plan(stream, execution);
    marks.push_back(stream.record_event());
  }
  double best = std::numeric_limits<double>::infinity();
  for (int run = 0; run < timed_runs; ++run) {
    best = std::min(best, marks[run + 1]->seconds_since(*marks[run]));
  }
  if (best <= 0) fail(Status::unsupported, "the device's clock is too coarse to time a probe");
  return probe.work / best;
}

}  // namespace assay::backend
