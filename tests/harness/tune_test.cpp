// `assay tune`, and runs that use what it stored.
#include "assay/files.hpp"
#include "assay/tuning.hpp"
#include "tests/harness/scripted_run.hpp"

namespace assay::test {
namespace {

class Tune : public ScriptedRun {
 protected:
  std::string file_ = folder_ / "tuning.json";
};

TEST_F(Tune, StoresTheFastestKnobsAndRunsUseThem) {
  const std::string race = spec({Scenario::race});
  const Outcome outcome = assay("tune", race, {"-o", file_});
  ASSERT_EQ(outcome.status, 0) << outcome;
  const TuningEntry entry = read_tuning_file(file_).at(0);
  EXPECT_EQ(
      concat(entry.backend, " ", entry.device, " ", entry.algorithm, " ", describe(entry.knobs)),
      "scripted Fast Card tiled tile=16");
  EXPECT_EQ(entry.time_us, 2 * tick_us);

  const auto default_knobs = [&](const std::string& device) {
    return column(
        assay("run", race, {"--algorithm", "default", "--tuning", file_, "--device", device}),
        "knobs");
  };
  EXPECT_THAT(default_knobs("fast"), ElementsAre(R"({"tile":16})"));
  EXPECT_THAT(default_knobs("slow"), ElementsAre(R"({"tile":8})"));
}

TEST_F(Tune, AWrongAlgorithmIsReportedAndNeverStored) {
  const Outcome outcome = assay("tune", spec({Scenario::fastest_is_wrong}), {"--tuning", file_});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(column(outcome, "algorithm"), ElementsAre("wrong", "quick"));
  EXPECT_EQ(read_tuning_file(file_).at(0).algorithm, "quick");
}

TEST_F(Tune, MergesWithWhatIsStored) {
  assay("tune", spec({Scenario::sound, Scenario::race}), {"-o", file_});
  assay("tune", spec({Scenario::race}), {"-o", file_, "--algorithm", "blas"});
  std::vector<std::string> stored;
  for (const TuningEntry& entry : read_tuning_file(file_)) stored.push_back(entry.algorithm);
  EXPECT_THAT(stored, ::testing::UnorderedElementsAre("plain", "blas"));
}

TEST_F(Tune, ADamagedFileIsRefusedAndLeftAsItIs) {
  folder_.write("tuning.json", "{\"format\": ");
  for (const char* command : {"tune", "run", "bench"}) {
    const Outcome outcome = assay(command, spec({Scenario::sound}), {"--tuning", file_});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("is damaged"));
    EXPECT_EQ(outcome.out, "");
  }
  EXPECT_EQ(read_file(file_), "{\"format\": ");
}

TEST_F(Tune, AStaleEntryIsReportedAndIgnored) {
  const std::string race = spec({Scenario::race});
  assay("tune", race, {"-o", file_});
  std::vector<TuningEntry> entries = read_tuning_file(file_);
  entries.at(0).algorithm = "retired";
  merge_into_tuning_file(file_, entries);
  const Outcome outcome = assay("run", race, {"--tuning", file_});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("stale: retired"));
  EXPECT_EQ(read_tuning_file(file_), entries);
}

TEST_F(Tune, NeedsAFileThatItCanWrite) {
  const std::string sound = spec({Scenario::sound});
  EXPECT_EQ(assay("tune", sound).status, 2);
  const Outcome outcome = assay("tune", sound, {"-o", folder_ / "absent/tuning.json"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.out, "");
}

}  // namespace
}  // namespace assay::test
