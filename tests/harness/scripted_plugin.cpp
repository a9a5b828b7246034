// A plugin whose behaviour and timings are scripted, for tests of the harness around the verdict.
// Its clock is simulated, so that no test depends on how fast the machine is. The harness holds it
// to the wall clock, so `synchronize` really waits that long.
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <thread>
#include <utility>

#include "assay/author.hpp"
#include "tests/harness/scenario.hpp"

namespace assay::test {
namespace {

constexpr std::align_val_t buffer_alignment{ASSAY_WORKSPACE_ALIGNMENT};
constexpr double flushed_cache_penalty = 2;

bool release_crashes = false;
bool context_crashes = false;
std::filesystem::path cache_folder;

struct ClockReading final : author::Event {
  explicit ClockReading(double time) : seconds(time) {}
  double seconds_since(author::Event& start) override {
    return seconds - static_cast<ClockReading&>(start).seconds;
  }
  double seconds;
};

struct ScriptedStream final : author::Stream {
  void synchronize() override {
    std::this_thread::sleep_until(busy_until);
    if (poisoned) fail(Status::device_error, "the context is poisoned");
    if (std::exchange(index_fault, false)) fail(Status::index_out_of_range, "index 7 of 3");
  }
  void write(Binding to, const void* from, uint64_t bytes) override {
    std::memcpy(to.pointer(), from, bytes);
  }
  void read(Binding from, void* to, uint64_t bytes) override {
    std::memcpy(to, from.pointer(), bytes);
  }
  std::unique_ptr<author::Event> record_event() override {
    return std::make_unique<ClockReading>(clock);
  }
  void flush_cache() override { flushed = true; }
  double measure_limit(Limit /*limit*/, DType /*dtype*/, Math /*math*/) override { return 1e6; }

  void work(double seconds) {
    using std::chrono::steady_clock;
    clock += seconds;
    busy_until = std::max(busy_until, steady_clock::now()) +
                 std::chrono::ceil<steady_clock::duration>(std::chrono::duration<double>(seconds));
  }

  double clock = 0;
  std::chrono::steady_clock::time_point busy_until;
  int64_t executions = 0;
  bool flushed = false;
  bool poisoned = false;
  bool index_fault = false;
};

/// What an algorithm does after it has added correctly.
using Twist = std::function<void(ScriptedStream&, const author::Execution&)>;

struct Script {
  Algorithm algorithm;
  double warm_ticks = 1;
  Twist twist;
  void (*on_destroy)() = [] {};
};

float* output_of(const author::Execution& execution) {
  return execution.operands[2].pointer<float>();
}

void hang(ScriptedStream& /*stream*/, const author::Execution& /*execution*/) {
  std::fprintf(stderr, "hanging %d\n", ::getpid());
  while (true) ::pause();
}

void spoil(ScriptedStream& /*stream*/, const author::Execution& execution) {
  output_of(execution)[0] += 1000;
}

std::vector<Script> mishaps() {
  const auto with = [](Algorithm algorithm, Twist twist) {
    return Script{.algorithm = std::move(algorithm), .twist = std::move(twist)};
  };
  return {{{"first"}},
          with({"segfault"}, [](auto&, auto&) { std::raise(SIGSEGV); }),
          with({"exit"}, [](auto&, auto&) { ::_exit(7); }),
          with({"hang"}, hang),
          with({"poison"}, [](auto& stream, auto&) { stream.poisoned = true; }),
          with({"print"}, [](auto&, auto&) { std::puts("chatter from a kernel"); }),
          with({.name = "wrong", .knobs = {{"tile", 4}}}, spoil),
          with({.name = "overrun", .workspace_bytes = 64},
               [](auto&, const author::Execution& run) { run.workspace.pointer<char>()[67] = 0; }),
          with({.name = "underrun", .workspace_bytes = 64},
               [](auto&, const author::Execution& run) { run.workspace.pointer<char>()[-2] = 0; }),
          with({.name = "stale_workspace", .workspace_bytes = 64},
               [](auto&, const author::Execution& run) {
                 output_of(run)[0] += *run.workspace.pointer<float>();
               }),
          with({"goes_back"}, [](auto&, auto&) { fail(Status::unsupported, "not after all"); }),
          {{.name = "narrow", .contract = {.accumulator = DType::f16}}},
          {{"last"}}};
}

std::vector<Script> race() {
  return {
      {{.name = "tiled", .knobs = {{"tile", 8}}}, 8},
      {{.name = "tiled", .knobs = {{"tile", 16}}}, 1},
      {{.name = "atomic", .workspace_bytes = 2048, .contract = {.deterministic = false}}, 2},
      {{.name = "blas", .library = "blas 1", .knobs = {{"engine", 0}}}, 16},
      {{.name = "blas", .library = "blas 1", .knobs = {{"engine", 1}}, .left_out = "engine 2"}, 4}};
}

std::vector<Script> scripts_for(Scenario scenario) {
  switch (scenario) {
    case Scenario::mishaps: return mishaps();
    case Scenario::hang: return {{{"hang"}, 1, hang}};
    case Scenario::crash_when_listing: std::abort();
    case Scenario::unsupported: fail(Status::unsupported, "not this length");
    case Scenario::race: return race();
    case Scenario::fastest_is_wrong: return {{{"slow"}, 4}, {{"wrong"}, 1, spoil}, {{"quick"}, 2}};
    case Scenario::wrong_vendor:
      return {{{"own"}, 4}, {{"wrong", "lib 1"}, 1, spoil}, {{"right", "lib 1"}, 2}};
    case Scenario::understated_time:
      return {{{"elsewhere"}, 1, [](auto&, auto&) {
                 std::this_thread::sleep_for(std::chrono::milliseconds(20));
               }}};
    case Scenario::busy_host:
      return {{{"delayed"}, 1, [](auto& stream, auto&) {
                 if (++stream.executions <= 20) {
                   std::this_thread::sleep_for(std::chrono::milliseconds(3));
                 }
               }}};
    case Scenario::index_fault:
      return {{{"faults"}, 1, [](auto& stream, auto&) { stream.index_fault = true; }},
              {{"scribbles"}, 1, [](auto& stream, const author::Execution& run) {
                 stream.index_fault = true;
                 output_of(run)[-1] = 0;
               }}};
    case Scenario::wrong_timers:
      return {
          {{"too_fast"},
           0.25,
           [](auto& stream, auto&) { stream.clock -= tick_seconds * 0.25 * 0.999; }},
          {{"too_slow"}, 0.25, [](auto& stream, auto&) { stream.clock += tick_seconds * 250; }}};
    case Scenario::bad_clean_up:
      return {{{"first"}},
              {{"plan_crashes"}, 1, {}, [] { std::abort(); }},
              {{"plan_hangs"}, 1, {}, [] { ::sleep(1000); }},
              {{"release_crashes"}, 1, [](auto&, auto&) { release_crashes = true; }},
              {{"last"}}};
    case Scenario::bad_context:
      return {{{"plain"}, 1, [](auto&, auto&) { context_crashes = true; }}};
    case Scenario::no_memory:
      return {{{"greedy"}, 1, [](auto&, auto&) { fail(Status::out_of_memory, "no room"); }}};
    case Scenario::slow:
      std::fputs("slow\n", stderr);
      while (!exists(cache_folder / "go")) ::usleep(10'000);
      return {{{"plain"}}};
    default: return {{{"plain"}}};
  }
}

author::Plan plan_of(const Script& script, int64_t count) {
  const std::shared_ptr<void> life(nullptr, [end = script.on_destroy](void*) { end(); });
  return [script, count, life](author::Stream& any_stream, const author::Execution& execution) {
    auto& stream = static_cast<ScriptedStream&>(any_stream);
    for (int64_t index = 0; index < count; ++index) {
      output_of(execution)[index] = execution.operands[0].pointer<float>()[index] +
                                    execution.operands[1].pointer<float>()[index];
    }
    const bool cold = std::exchange(stream.flushed, false);
    stream.work(tick_seconds * script.warm_ticks * (cold ? flushed_cache_penalty : 1));
    if (script.twist) script.twist(stream, execution);
  };
}

/// A dense matmul that is right each time, but starts its sums at another term in each execution.
author::Candidate shuffled_matmul(const Problem& problem, Algorithm algorithm) {
  const int64_t depth = problem["b"].shape[0];
  const int64_t columns = problem["b"].shape[1];
  const int64_t count = problem["y"].element_count();
  const author::Plan plan = [=](author::Stream& stream, const author::Execution& execution) {
    const int64_t first = ++static_cast<ScriptedStream&>(stream).executions;
    for (int64_t index = 0; index < count; ++index) {
      float sum = 0;
      for (int64_t step = 0; step < depth; ++step) {
        const int64_t term = (first + step) % depth;
        sum += execution.operands[0].pointer<float>()[index / columns * depth + term] *
               execution.operands[1].pointer<float>()[term * columns + index % columns];
      }
      output_of(execution)[index] = sum;
    }
  };
  return {std::move(algorithm), [=] { return author::Plan(plan); }};
}

DeviceInfo scripted_device(uint32_t index) {
  return {.name = index == 0 ? "Slow Processor" : "Fast Card",
          .driver = "1",
          .kind = index == 0 ? DeviceKind::cpu : DeviceKind::gpu,
          .runtime = Runtime::host,
          .memory_bytes = 2 << 20,
          .max_allocation_bytes = 1 << 20};
}

struct ScriptedDevice final : author::Device {
  explicit ScriptedDevice(uint32_t device_index) : index(device_index) {}
  ~ScriptedDevice() override {
    if (context_crashes) std::abort();
  }
  DeviceInfo info() const override { return scripted_device(index); }
  std::unique_ptr<author::Stream> create_stream(std::optional<void*> /*native*/) override {
    return std::make_unique<ScriptedStream>();
  }
  void* allocate(uint64_t bytes) override { return ::operator new(bytes, buffer_alignment); }
  void release(void* buffer) noexcept override {
    if (release_crashes) std::abort();
    ::operator delete(buffer, buffer_alignment);
  }
  std::vector<author::Candidate> candidates(const Problem& problem,
                                            const Query& /*query*/) override {
    if (problem.op == "matmul") {
      return {shuffled_matmul(problem, {.name = "honest", .contract = {.deterministic = false}}),
              shuffled_matmul(problem, {.name = "boastful"})};
    }
    const int64_t count = problem["y"].element_count();
    std::vector<author::Candidate> all;
    for (const Script& script : scripts_for(static_cast<Scenario>(count))) {
      all.push_back({script.algorithm, [=] { return plan_of(script, count); }});
    }
    return all;
  }
  uint32_t index;
};

struct ScriptedBackend final : author::Backend {
  std::string name() const override { return "scripted"; }
  std::string version() const override { return "1"; }
  std::vector<DeviceInfo> devices() override { return {scripted_device(0), scripted_device(1)}; }
  std::unique_ptr<author::Device> open(const ContextOptions& options) override {
    cache_folder = options.cache_directory;
    return std::make_unique<ScriptedDevice>(options.device_index);
  }
};

}  // namespace
}  // namespace assay::test

ASSAY_PLUGIN(assay::test::ScriptedBackend)
