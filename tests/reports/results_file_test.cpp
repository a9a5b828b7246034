// The results file: what it keeps, and which files are refused.
#include "harness/record/results_file.hpp"

#include "tests/reports/stored_run.hpp"

namespace assay::test {
namespace {

using ResultsFile = StoredRun;

TEST_F(ResultsFile, AStoredRunPrintsAsTheLiveOneDid) {
  const Outcome live =
      assay("bench", spec({Scenario::race, Scenario::fastest_is_wrong, Scenario::unsupported}));
  const Outcome stored = run_assay({"report", store("run.json", live.json)});
  EXPECT_EQ(stored.status, 1);
  EXPECT_EQ(stored.out, live.out);
}

TEST_F(ResultsFile, VersionOneOpensWhole) {
  const std::string file = source_path("tests/data/results/version1.json");
  const Json stored = load(file).flatten();
  const Json rewritten =
      Json::parse(harness::results_text(harness::read_results_file(file))).flatten();
  for (const auto& field : stored.items()) {
    EXPECT_EQ(rewritten.value(field.key(), Json("lost")), field.value()) << field.key();
  }
  EXPECT_THAT(run_assay({"report", file}).out, HasSubstr("17 pass, 2 fail, 0 crash"));
}

TEST_F(ResultsFile, TheHashesOfVersionOneStillStandForItsCases) {
  const std::string today = folder_ / "today.json";
  run_assay({"run", source_path("tests/data/results/version1.yaml"), "--backend", plugin_,
             "--backend", "reference", "--json", today});
  EXPECT_THAT(run_assay({"compare", source_path("tests/data/results/version1.json"), today}).out,
              HasSubstr("0 missing, 0 edited"));
}

TEST_F(ResultsFile, DamagedForeignAndLaterFilesAreRefused) {
  const Json good = assay("run", spec({Scenario::sound})).json;
  const auto with = [&](const char* place, const Json& value) {
    Json document = good;
    document[Json::json_pointer(place)] = value;
    return document.dump();
  };
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "it is empty"},
           {good.dump().substr(0, 300), "its JSON is cut short"},
           {"cases: []", "invalid JSON at byte 1"},
           {"[1e999]", "out of range"},
           {std::string(100000, '['), "nested too deeply"},
           {"[]", "is not a results file"},
           {R"({"format": "assay-tuning", "version": 1, "entries": []})", "is not a results file"},
           {with("/version", 2), "has version 2, from a later release"},
           {with("/results/0/case", nullptr), "results[0].case is not a string"},
           {with("/results/0/time_us", "fast"), "results[0].time_us is not a number"},
           {with("/results/0/status", "flaky"), "'flaky', which this release does not know"},
           {with("/environment/shard/index", -1), "environment.shard.index is not an integer"}}) {
    const std::string file = folder_.write("bad.json", text);
    expect_refusal(run_assay({"report", file}), message);
  }
  expect_refusal(run_assay({"compare", folder_ / "absent.json", folder_ / "bad.json"}), "absent");
  expect_refusal(run_assay({"merge", folder_ / "bad.json", "-o", folder_ / "out.json"}),
                 "bad.json");
}

}  // namespace
}  // namespace assay::test
