// Somebody else's lock delays a run at most.
#include <sys/stat.h>
#include <unistd.h>

#include "assay/file_lock.hpp"
#include "assay/tuning.hpp"
#include "harness/executor/devices.hpp"
#include "tests/harness/scripted_run.hpp"

namespace assay::test {
namespace {

class Locks : public ScriptedRun {
 protected:
  std::filesystem::path timing_lock() const {
    const std::vector<DeviceInfo> card{{.name = "Fast Card", .kind = DeviceKind::gpu}};
    return folder_ /
           concat("assay-timing-", ::getuid(), "-", harness::place_of(card, 0).identity, ".lock");
  }
  Outcome tune(std::vector<std::string> prefix) const {
    prefix.insert(prefix.end(), {"env", "TMPDIR=" + folder_.path().string(), assay_binary(), "tune",
                                 spec({Scenario::sound, Scenario::race}), "--backend", plugin_,
                                 "-o", folder_ / "tuning.json"});
    return run_command(prefix);
  }
};

TEST_F(Locks, OnTheOutputsFolderOrTheTimingFileCostNoResult) {
  const FileLock held(timing_lock(), 0);
  const Outcome outcome = tune({"flock", folder_.path(), "timeout", "-s", "KILL", "60"});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.err, HasSubstr("another run may disturb these times"));
  EXPECT_EQ(read_tuning_file(folder_ / "tuning.json").size(), 2);
}

TEST_F(Locks, TheWaitEndsAtASignal) {
  const FileLock held(timing_lock(), 0);
  const Outcome outcome = tune({"timeout", "--preserve-status", "2"});
  EXPECT_NE(outcome.status, 0);
  EXPECT_THAT(outcome.err, Not(HasSubstr("another run")));
}

TEST_F(Locks, APipeInTheirPlaceIsNotWaitedFor) {
  ASSERT_EQ(::mkfifo(timing_lock().c_str(), 0600), 0);
  EXPECT_EQ(tune({"timeout", "-s", "KILL", "60"}).status, 0);
}

TEST(TimingLock, GoesByTheDeviceAndNotByItsIndex) {
  const DeviceInfo one{.name = "Card", .kind = DeviceKind::gpu, .uuid = "1"};
  const DeviceInfo twin{.name = "Card", .kind = DeviceKind::gpu, .uuid = "2"};
  const DeviceInfo plain{.name = "Plain", .kind = DeviceKind::gpu};
  using harness::place_of;
  EXPECT_EQ(place_of({one, twin}, 1).identity, place_of({twin}, 0).identity);
  EXPECT_NE(place_of({one, twin}, 0).identity, place_of({twin}, 0).identity);
  EXPECT_EQ(place_of({one, plain}, 1).identity, place_of({plain}, 0).identity);
}

}  // namespace
}  // namespace assay::test
