// A plugin with three simulated cards, which notes how the workers that share them behave.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <chrono>
#include <cstring>
#include <map>
#include <thread>

#include "assay/author.hpp"
#include "assay/descriptor.hpp"
#include "tests/harness/crowd.hpp"

namespace assay::test {
namespace {

constexpr std::align_val_t card_alignment{ASSAY_WORKSPACE_ALIGNMENT};

Crowd& map_crowd(const std::string& folder) {
  const Descriptor file(::open((folder + "/crowd").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (!file || ::ftruncate(file.get(), sizeof(Crowd)) != 0) fail(Status::unavailable, "no crowd");
  return *static_cast<Crowd*>(
      ::mmap(nullptr, sizeof(Crowd), PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0));
}

struct Tick final : author::Event {
  double seconds_since(author::Event& start) override {
    return std::chrono::duration<double>(time - static_cast<Tick&>(start).time).count();
  }
  std::chrono::steady_clock::time_point time = std::chrono::steady_clock::now();
};

struct CardStream final : author::Stream {
  explicit CardStream(Card& its_card) : card(&its_card) {}

  /// Lasts long enough for workers to overlap, if they are allowed to.
  void work() const {
    ++card->working;
    std::this_thread::sleep_for(std::chrono::microseconds(200));
    if (card->timing > (is_timing ? 1 : 0) || (is_timing && card->working > 1)) {
      ++card->disturbed_timings;
    }
    --card->working;
  }
  void toggle_timing() {
    is_timing = !is_timing;
    card->timing += is_timing ? 1 : -1;
  }

  void synchronize() override {}
  void write(Binding to, const void* from, uint64_t bytes) override {
    work();
    std::memcpy(to.pointer(), from, bytes);
  }
  void read(Binding from, void* to, uint64_t bytes) override {
    work();
    std::memcpy(to, from.pointer(), bytes);
  }
  std::unique_ptr<author::Event> record_event() override {
    toggle_timing();
    return std::make_unique<Tick>();
  }
  double measure_limit(Limit /*limit*/, DType /*dtype*/, Math /*math*/) override {
    ++card->probes;
    toggle_timing();
    work();
    toggle_timing();
    return 1e9;
  }

  Card* card;
  bool is_timing = false;
};

DeviceInfo card_info(uint32_t index) {
  return {.name = index < 2 ? "Twin Card" : "Odd Card",
          .kind = DeviceKind::gpu,
          .runtime = Runtime::host,
          .memory_bytes = card_bytes};
}

struct CardDevice final : author::Device {
  explicit CardDevice(const ContextOptions& options)
      : index(options.device_index),
        crowd(&map_crowd(options.cache_directory)),
        card(&crowd->cards.at(index)) {
    card->taken_bytes += context_bytes;
  }
  CardDevice(const CardDevice&) = delete;
  CardDevice& operator=(const CardDevice&) = delete;
  ~CardDevice() override { card->taken_bytes -= context_bytes; }

  DeviceInfo info() const override { return card_info(index); }
  std::unique_ptr<author::Stream> create_stream(std::optional<void*> /*native*/) override {
    return std::make_unique<CardStream>(*card);
  }
  void* allocate(uint64_t bytes) override {
    const auto size = static_cast<int64_t>(bytes);
    if ((card->taken_bytes += size) > card_bytes) {
      card->taken_bytes -= size;
      ++card->refused_allocations;
      fail(Status::out_of_memory, "the card is full");
    }
    void* buffer = ::operator new(bytes, card_alignment);
    sizes[buffer] = size;
    return buffer;
  }
  void release(void* buffer) noexcept override {
    card->taken_bytes -= sizes.extract(buffer).mapped();
    ::operator delete(buffer, card_alignment);
  }

  std::vector<author::Candidate> candidates(const Problem& problem,
                                            const Query& /*query*/) override {
    const int64_t count = problem["y"].element_count();
    if (count == meeting_length) {
      ++crowd->at_the_meeting;
      while (crowd->at_the_meeting < 2) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    const author::Plan add = [=, this](author::Stream& stream, const author::Execution& run) {
      ++card->executions;
      static_cast<CardStream&>(stream).work();
      for (int64_t at = 0; at < count; ++at) {
        run.operands[2].pointer<float>()[at] =
            run.operands[0].pointer<float>()[at] + run.operands[1].pointer<float>()[at];
      }
    };
    return {{{.name = "add"}, [=] { return author::Plan(add); }}};
  }

  uint32_t index;
  Crowd* crowd;
  Card* card;
  std::map<void*, int64_t> sizes;
};

struct CrowdedBackend final : author::Backend {
  std::string name() const override { return "crowded"; }
  std::string version() const override { return "1"; }
  std::vector<DeviceInfo> devices() override { return {card_info(0), card_info(1), card_info(2)}; }
  std::unique_ptr<author::Device> open(const ContextOptions& options) override {
    return std::make_unique<CardDevice>(options);
  }
};

}  // namespace
}  // namespace assay::test

ASSAY_PLUGIN(assay::test::CrowdedBackend)
