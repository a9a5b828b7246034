// The OpenCL backend, planning as the words in ASSAY_POSE say: "gpu" and "wide" as in pose.hpp, and
// "race_check" for kernels that a checker for races accepts.
#include <cstdlib>

#include "backends/opencl/device.hpp"
#include "tests/support/pose.hpp"

namespace assay::test {
namespace {

class PosingDevice final : public opencl::Device {
 public:
  PosingDevice(const ContextOptions& options, std::string pose)
      : opencl::Device(opencl::open_device(options), options),
        pose_(std::move(pose)),
        posed_(posed(opencl::Device::traits(), pose_)) {}

  const backend::DeviceTraits& traits() const override { return posed_; }

  /// A checker reports the plain load that starts ATOMIC_UPDATE's loop, so that starts from 0.
  author::Plan load(std::span<const backend::Launch> launches) override {
    if (pose_.find("race_check") == std::string::npos) return opencl::Device::load(launches);
    constexpr std::string_view plain_load = "*(volatile space u##width*)(word)";
    std::vector<backend::Launch> changed(launches.begin(), launches.end());
    std::vector<std::string> texts(changed.size());
    for (size_t at = 0; at < changed.size(); ++at) {
      std::string& text = texts[at] = changed[at].kernel.text(Runtime::opencl);
      if (const size_t found = text.find(plain_load); found != std::string::npos) {
        text.replace(found, plain_load.size(), "0");
      }
      changed[at].kernel.file = {"race_check", text};
    }
    return opencl::Device::load(changed);
  }

 private:
  std::string pose_;
  backend::DeviceTraits posed_;
};

class PosingBackend final : public author::Backend {
 public:
  std::string name() const override { return "posing"; }
  std::string version() const override { return ASSAY_VERSION; }
  Definer presumed_definer() const override { return Definer::assay; }
  std::vector<DeviceInfo> devices() override { return opencl::device_infos(); }

  std::unique_ptr<author::Device> open(const ContextOptions& options) override {
    const char* const pose = std::getenv("ASSAY_POSE");
    return std::make_unique<PosingDevice>(options, pose == nullptr ? "" : pose);
  }
};

}  // namespace
}  // namespace assay::test

ASSAY_PLUGIN(assay::test::PosingBackend)
