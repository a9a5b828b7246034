// `assay support` reports what plugins answer.
#include <map>
#include <set>

#include "assay/op.hpp"
#include "tests/harness/scripted_run.hpp"

namespace assay::test {
namespace {

using SupportCommand = ScriptedRun;

TEST_F(SupportCommand, CountsThePluginsAnswers) {
  const std::string file =
      spec({Scenario::crash_when_listing, Scenario::race, Scenario::unsupported});
  const Outcome outcome = assay("support", file, {"--backend", "reference", "--no-vendor"});
  ASSERT_EQ(outcome.status, 0) << outcome;
  const nlohmann::json& entries = outcome.json.at("support");
  ASSERT_EQ(entries.size(), 2U);
  EXPECT_EQ(entries[0].at("support"), "some");
  EXPECT_EQ(entries[0].at("algorithms"), nlohmann::json({"atomic", "tiled"}));
  EXPECT_EQ(entries[1].at("support"), "yes");
  EXPECT_THAT(outcome.out, HasSubstr("add some\n  add on f32, 1 of 3; case0: crash"));
  EXPECT_THAT(assay("support", spec({Scenario::unsupported})).out, HasSubstr("add   no\n"));
}

TEST_F(SupportCommand, HasEveryOpByDefault) {
  const Outcome outcome = run_assay_json({"support", "--backend", "reference"});
  ASSERT_EQ(outcome.status, 0) << outcome;
  std::map<std::string, std::set<std::string>> types;
  for (const auto& entry : outcome.json.at("support")) {
    EXPECT_EQ(entry.at("support"), "yes") << entry;
    types[entry.at("op")].insert((entry.at("quantized") ? "q" : "") +
                                 entry.at("dtype").get<std::string>());
  }
  for (const auto& [name, op] : all_ops()) EXPECT_TRUE(types.contains(name)) << name;
  EXPECT_THAT(types["matmul"], testing::IsSupersetOf({"f64", "f16", "i8", "qi8"}));
  EXPECT_THAT(types["dequantize"], testing::Contains("qi8"));
  EXPECT_THAT(types["select"], testing::IsSupersetOf({"f32", "i8"}));
}

}  // namespace
}  // namespace assay::test
