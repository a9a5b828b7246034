// The shard of a task in a Slurm job array.
#include "tests/reports/stored_run.hpp"

namespace assay::test {
namespace {

class SlurmArray : public StoredRun {
 protected:
  /// `array` is the first task, the last, the step and the count.
  Outcome task(int id, const std::array<int, 4>& array, const std::string& option = "-q") const {
    const auto variable = [](const char* name, int value) {
      return concat("SLURM_ARRAY_TASK_", name, "=", value);
    };
    return run_command({"env", variable("ID", id), variable("MIN", array[0]),
                        variable("MAX", array[1]), variable("STEP", array[2]),
                        variable("COUNT", array[3]), assay_binary(), "run", "--backend",
                        "reference", option, "--json", file_of(id),
                        spec(std::vector(7, Scenario::sound))});
  }
  std::string file_of(int id) const { return folder_ / concat(id, ".json"); }
};

TEST_F(SlurmArray, ItsTasksRunEachCaseOnce) {
  for (const int id : {10, 12, 14}) {
    const Outcome outcome = task(id, {10, 14, 2, 3});
    EXPECT_THAT(outcome.err,
                HasSubstr(concat("shard ", id / 2 - 4, "/3, from the Slurm job array")));
  }
  const Outcome merged =
      run_assay({"merge", file_of(10), file_of(12), file_of(14), "-o", folder_ / "all.json"});
  EXPECT_THAT(merged.out, HasSubstr("7 cases, 7 results")) << merged;
}

TEST_F(SlurmArray, MayBeAListOfEvenlySpacedTasks) {
  // For --array=1,3,5,7 Slurm gives a step of 1.
  EXPECT_THAT(task(5, {1, 7, 1, 4}).err, HasSubstr("shard 3/4"));
  EXPECT_THAT(task(5, {5, 5, 1, 1}).err, HasSubstr("shard 1/1"));
}

TEST_F(SlurmArray, YieldsToTheOption) {
  EXPECT_THAT(task(0, {0, 3, 1, 4}, "--shard=1/1").out, HasSubstr("7 cases"));
}

TEST_F(SlurmArray, IsRefusedWithGaps) {
  expect_refusal(task(2, {1, 7, 1, 3}), "not evenly spaced from 1 to 7; give --shard");
  expect_refusal(task(1, {1, 8, 1, 4}), "not evenly spaced from 1 to 8");
}

}  // namespace
}  // namespace assay::test
