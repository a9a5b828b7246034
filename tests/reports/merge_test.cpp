// `assay merge`.
#include "tests/reports/stored_run.hpp"

namespace assay::test {
namespace {

class Merge : public StoredRun {
 protected:
  Json shard(const std::string& which, std::vector<std::string> options = {},
             const std::string& command = "run") const {
    options.insert(options.end(), {"--shard", which});
    return assay(command, spec_, options).json;
  }
  Outcome merge(const std::vector<Json>& shards) const {
    std::vector<std::string> words{"merge", "-o", merged_};
    for (const Json& one : shards) words.push_back(store(concat(words.size(), ".json"), one));
    return run_assay(words);
  }

  std::string spec_ = spec({Scenario::race, Scenario::sound, Scenario::fastest_is_wrong,
                            Scenario::unsupported, Scenario::sound});
  std::string merged_ = folder_ / "merged.json";
};

TEST_F(Merge, ShardsInAnyOrderGiveTheUnshardedRun) {
  const Json whole = shard("1/1");
  const Outcome outcome = merge({shard("3/3"), shard("1/3"), shard("2/3")});
  EXPECT_EQ(outcome.status, 1) << outcome;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("5 cases, 9 results"), HasSubstr("7 pass, 1 fail")));
  const Json merged = load(merged_);
  EXPECT_EQ(merged["results"], whole["results"]);
  for (const char* field : {"shard", "selection", "cases", "backends"}) {
    EXPECT_EQ(merged["environment"].at(field), whole["environment"].at(field));
  }
}

TEST_F(Merge, AShardMayBeEmpty) {
  const std::vector<std::string> one_case{"--filter", "case1"};
  EXPECT_EQ(merge({shard("1/2", one_case), shard("2/2", one_case)}).status, 0);
  EXPECT_EQ(load(merged_)["results"].size(), 1);
}

TEST_F(Merge, MissingAndRepeatedShardsAreRefused) {
  const Json second = shard("2/5");
  expect_refusal(merge({second}), "missing, of 5 shards: 1, 3 to 5");
  expect_refusal(merge({second, shard("1/5"), second}), "shard 2/5 is repeated");
  EXPECT_FALSE(std::filesystem::exists(merged_));
}

TEST_F(Merge, ShardsOfOtherRunsAreRefused) {
  const Json first = shard("1/2");
  expect_refusal(merge({first, shard("2/3")}), "the number of shards is 2 in one and 3");
  expect_refusal(merge({first, shard("2/2", {"--seed", "1"})}), "--seed is 0 in one and 1");
  expect_refusal(merge({first, shard("2/2", {"--no-vendor"})}), "selection.no_vendor");
  expect_refusal(merge({first, shard("2/2", {"--op", "add"})}), "selection.ops");
  expect_refusal(merge({first, shard("2/2", {"--backend", "reference"})}), "list of backends");
  expect_refusal(merge({first, shard("2/2", {}, "bench")}), "the command is run");
  Json later = shard("2/2");
  later["environment"]["assay_version"] = "99.0";
  expect_refusal(merge({first, later}), "Assay's version");

  // The edit is to a case of the other shard, and leaves its problem as it was.
  std::string text = read_file(spec_);
  text.replace(text.find("a: [105]"), 8, "a: {shape: [105], range: [0, 1]}");
  write_file_atomically(spec_, text);
  expect_refusal(merge({first, shard("2/2")}), "the specs' selected cases");
}

TEST_F(Merge, DevicesAndPathsMayDiffer) {
  const Json first = shard("1/2", {}, "bench");
  spec_ = folder_.write("elsewhere.yaml", read_file(spec_));
  EXPECT_EQ(merge({first, shard("2/2", {"--device", "slow"}, "bench")}).status, 1);
  const Json backends = load(merged_)["environment"]["backends"];
  ASSERT_EQ(backends.size(), 2);
  EXPECT_EQ(backends[1]["device"], "Slow Processor");
  EXPECT_EQ(backends[1]["bandwidth"], 1e6);
}

TEST_F(Merge, FieldsOfALaterReleaseSurvive) {
  std::vector<Json> shards{shard("1/2"), shard("2/2")};
  shards[0]["environment"]["rack"] = "a";
  shards[1]["environment"]["rack"] = "b";
  shards[1]["signature"] = {1, 2};
  shards[1]["results"][0]["contract"]["joules"] = 3;
  EXPECT_EQ(merge(shards).status, 1);
  const Json merged = load(merged_);
  EXPECT_EQ(merged.at("signature"), Json({1, 2}));
  EXPECT_EQ(merged["environment"].at("rack"), "a");
  EXPECT_EQ(merged["environment"].at("merged_from").at(1)["environment"].at("rack"), "b");
  EXPECT_EQ(merged["results"].at(3), shards[1]["results"][0]);
}

TEST_F(Merge, NoShardIsReplaced) {
  const std::string file = store("only.json", shard("1/1"));
  expect_refusal(run_assay({"merge", file, "-o", file}), "also uses it");
}

}  // namespace
}  // namespace assay::test
