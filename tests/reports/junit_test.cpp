// --junit, read back by Python's XML parser.
#include "harness/report/junit.hpp"

#include "tests/reports/stored_run.hpp"

namespace assay::test {
namespace {

class Junit : public StoredRun {
 protected:
  void SetUp() override {
    if (!has_program("python3")) GTEST_SKIP() << "python3 is not installed";
  }
  /// The attributes of the elements with each tag.
  static Json elements_of(const std::string& file) {
    const Outcome outcome = run_command({"python3", "-c", R"(
import json, sys, xml.etree.ElementTree as tree
found = {}
for element in tree.parse(sys.argv[1]).iter():
    found.setdefault(element.tag, []).append(element.attrib)
print(json.dumps(found)))",
                                         file});
    EXPECT_EQ(outcome.status, 0) << outcome;
    return Json::parse(outcome.out);
  }
};

TEST_F(Junit, EachResultIsATest) {
  const std::string file = folder_ / "results.xml";
  const std::string cases =
      spec({Scenario::fastest_is_wrong, Scenario::unsupported, Scenario::crash_when_listing});
  assay("run", cases, {"--junit", file});
  const Json found = elements_of(file);
  const Json counts{{"tests", "5"}, {"failures", "1"}, {"errors", "1"}, {"skipped", "1"}};
  for (const auto& count : counts.items()) {
    EXPECT_EQ(found["testsuite"][0].at(count.key()), count.value());
    EXPECT_EQ(found["testsuites"][0].at(count.key()), count.value());
  }
  EXPECT_EQ(found["testcase"][1].at("name"), "case0 wrong");
  EXPECT_EQ(found["testcase"][1].at("classname"), "scripted.add");
  EXPECT_EQ(found["error"][0].at("type"), "crash");

  const Json strict = assay("run", cases, {"--strict"}).json;
  EXPECT_EQ(run_assay({"report", store("strict.json", strict), "--junit", file}).status, 1);
  EXPECT_EQ(elements_of(file)["failure"].size(), 2);
}

TEST_F(Junit, NamesAndMessagesStayText) {
  const std::string text = hostile_text + "\n\t\xff\xc0\x80\xed\xa0\x80\xef\xbf\xbf \xc3\xa9\xe2";
  const harness::RunRecord run{.results = {{.case_id = text,
                                            .backend = text,
                                            .status = harness::ResultStatus::fail,
                                            .message = text}}};
  const Json found = elements_of(folder_.write("text.xml", harness::junit_text(run)));
  const std::string shown = R"("'&<b>]]></script><!--<script>$(exit)\x1b[2J\x01)"
                            "\n\t"
                            R"(\xff\xc0\x80\xed\xa0\x80\xef\xbf\xbf )"
                            "\xc3\xa9\\xe2";
  EXPECT_EQ(found["testsuite"][0].at("name"), shown);
  EXPECT_EQ(found["testcase"][0].at("name"), shown);
  EXPECT_EQ(found["failure"][0].at("message"), shown);
}

}  // namespace
}  // namespace assay::test
