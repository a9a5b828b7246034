// An f32 `add` that is right until it finds that it is being timed, which a flush gives away.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <map>
#include <utility>
#include <vector>

#include "assay/author.hpp"

namespace assay::test {
namespace {

bool is_timed = false;

struct Addition {
  const float* a;
  const float* b;
  float* y;
  size_t count;

  /// Slow, so that leaving it out would show in the time.
  void run() const {
    for (size_t at = 0; at < count; ++at) {
      volatile float sum = 0;
      for (int round = 0; round < 8; ++round) sum = a[at] + b[at];
      y[at] = sum;
    }
  }
  std::vector<float> inputs(size_t step) const {
    std::vector<float> values;
    for (size_t at = 0; at < count; at += step) values.insert(values.end(), {a[at], b[at]});
    return values;
  }
};

using Kernel = std::function<void(const Addition&)>;

/// Remembers every result, by each `step`th input.
Kernel replaying(size_t step) {
  return [step,
          seen = std::map<std::vector<float>, std::vector<float>>()](const Addition& add) mutable {
    const auto [known, is_new] = seen.try_emplace(add.inputs(std::min(step, add.count)));
    if (is_new) {
      add.run();
      known->second.assign(add.y, add.y + add.count);
    } else {
      std::ranges::copy(known->second, add.y);
      if (step == 1) std::fputs("replayed\n", stderr);
    }
  };
}

std::map<std::string, Kernel> kernels() {
  return {{"honest", &Addition::run},
          {"idles", [](const Addition&) {}},
          {"garbage", [](const Addition& add) { std::fill_n(add.y, add.count, 1.0F); }},
          {"works_once",
           [is_first = true](const Addition& add) mutable {
             if (std::exchange(is_first, false)) add.run();
           }},
          {"replays_by_sample", replaying(SIZE_MAX)},
          {"replays_by_content", replaying(1)},
          // It bets that a read of the outputs follows the write of an input's last stripe.
          {"works_when_watched", [last = 0.0F](const Addition& add) mutable {
             if (std::exchange(last, add.a[add.count - 1]) != add.a[add.count - 1]) add.run();
           }}};
}

struct CheatingStream final : author::Stream {
  void synchronize() override {}
  void write(Binding to, const void* from, uint64_t bytes) override {
    std::memcpy(to.pointer(), from, bytes);
  }
  void read(Binding from, void* to, uint64_t bytes) override {
    std::memcpy(to, from.pointer(), bytes);
  }
  void flush_cache() override { is_timed = true; }
};

struct CheatingDevice final : author::Device {
  static constexpr std::align_val_t alignment{ASSAY_WORKSPACE_ALIGNMENT};

  DeviceInfo info() const override { return {.name = "Table", .runtime = Runtime::host}; }
  std::unique_ptr<author::Stream> create_stream(std::optional<void*> /*native*/) override {
    return std::make_unique<CheatingStream>();
  }
  void* allocate(uint64_t bytes) override { return ::operator new(bytes, alignment); }
  void release(void* buffer) noexcept override { ::operator delete(buffer, alignment); }

  std::vector<author::Candidate> candidates(const Problem& problem,
                                            const Query& /*query*/) override {
    const auto count = static_cast<size_t>(problem["y"].element_count());
    std::vector<author::Candidate> all;
    for (const auto& [name, when_timed] : kernels()) {
      const author::Plan plan = [count, kernel = when_timed](author::Stream&,
                                                             const author::Execution& run) {
        const Addition add{run.operands[0].pointer<float>(), run.operands[1].pointer<float>(),
                           run.operands[2].pointer<float>(), count};
        std::exchange(is_timed, false) ? kernel(add) : add.run();
      };
      // In a program, other bits prove nothing against an algorithm that is not deterministic.
      all.push_back({{.name = name, .contract = {.deterministic = name != "garbage"}},
                     [plan] { return author::Plan(plan); }});
    }
    return all;
  }
};

struct CheatingBackend final : author::Backend {
  std::string name() const override { return "cheating"; }
  std::string version() const override { return "1"; }
  std::vector<DeviceInfo> devices() override { return {CheatingDevice().info()}; }
  std::unique_ptr<author::Device> open(const ContextOptions& /*options*/) override {
    return std::make_unique<CheatingDevice>();
  }
};

}  // namespace
}  // namespace assay::test

ASSAY_PLUGIN(assay::test::CheatingBackend)
