// The page of --html.
#include "tests/reports/stored_run.hpp"

namespace assay::test {
namespace {

class HtmlReport : public StoredRun {
 protected:
  std::string page_of(const Json& results) const {
    const Outcome outcome = run_assay({"report", store("run.json", results), "--html", page_});
    EXPECT_LE(outcome.status, 1) << outcome;
    return read_file(page_);
  }
  static size_t count_in(const std::string& text, const std::string& part) {
    size_t count = 0;
    for (size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1))
      ++count;
    return count;
  }
  Json bench() const {
    return assay("bench", spec({Scenario::race, Scenario::fastest_is_wrong, Scenario::unsupported}),
                 {"--html", page_})
        .json;
  }

  std::string page_ = folder_ / "report.html";
};

TEST_F(HtmlReport, HasEverySectionAndIsTheSameFromAStoredRun) {
  const Json results = bench();
  const std::string live = read_file(page_);
  for (const char* heading : {"Support", "Failures", "Not checked", "Roofline", "Timings"}) {
    EXPECT_THAT(live, HasSubstr(concat("<h2>", heading, "</h2>")));
  }
  EXPECT_THAT(live, HasSubstr("title=\"1 passed, 1 failed, 1 not checked\">1/3<"));
  EXPECT_THAT(live, AllOf(HasSubstr("class=\"error-map\""), HasSubstr("<circle class=\"own\"")));
  EXPECT_EQ(page_of(results), live);
}

TEST_F(HtmlReport, NeedsNoOtherFile) {
  const std::string page = page_of(bench());
  EXPECT_EQ(count_in(page, "href="), count_in(page, "href=\"data:"));
  EXPECT_THAT(page, AllOf(Not(HasSubstr("src=")), Not(HasSubstr("url("))));
}

TEST_F(HtmlReport, KeepsEveryNameAndMessageAsText) {
  Json flat = bench().flatten();
  for (const auto& field : flat.items()) {
    if (field.value().is_string() && !field.key().ends_with("/status"))
      field.value() = hostile_text;
  }
  const std::string page = page_of(flat.unflatten());
  EXPECT_THAT(page, HasSubstr("&quot;'&amp;&lt;b&gt;]]&gt;&lt;/script&gt;"));
  EXPECT_EQ(count_in(page, "<script"), 1);
  EXPECT_THAT(page, AllOf(Not(HasSubstr("<b>")), Not(HasSubstr("<!--")), Not(HasSubstr("\x1b"))));
}

TEST_F(HtmlReport, LeavesOutWhatARunLacks) {
  const std::string page = page_of(assay("run", spec({Scenario::sound})).json);
  EXPECT_EQ(count_in(page, "<h2>"), 2);
}

TEST_F(HtmlReport, StaysSmallWhenEverythingFails) {
  Json results = assay("run", spec({Scenario::fastest_is_wrong})).json;
  Json failure = results["results"][0];
  failure["status"] = "fail";
  results["results"] = std::vector<Json>(1000, failure);
  const std::string page = page_of(results);
  EXPECT_EQ(count_in(page, "<article>"), 300);
  EXPECT_THAT(page, HasSubstr("700 more"));
}

}  // namespace
}  // namespace assay::test
