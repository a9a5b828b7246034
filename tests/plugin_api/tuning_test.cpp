// Tuning files: writing and merging them, and what a context makes of them.
#include "assay/tuning.hpp"

#include <thread>

#include "assay/files.hpp"
#include "tests/plugin_api/menu.hpp"
#include "tests/support/temporary_folder.hpp"

namespace assay::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

constexpr std::string_view untuned_menu = "vendor, atomic, tiled tile=16, plain";

/// Picks what the plugin would not have guessed.
TuningEntry tuned_add(int64_t extent = 4) {
  const DeviceInfo device = menu_plugin().devices().front();
  return {.backend = "menu",
          .device = device.name,
          .driver = device.driver,
          .problem = canonical_text(resolve(add_of({extent}))),
          .algorithm = "tiled",
          .knobs = {{"tile", 8}},
          .time_us = 1.5};
}

class Tuning : public testing::Test {
 protected:
  host::Context open() {
    return menu_plugin().open({.tuning_file = file, .warn = [this](const std::string& text) {
                                 warnings.push_back(text);
                               }});
  }

  TemporaryFolder folder;
  std::filesystem::path file = folder / "tuning.json";
  std::vector<std::string> warnings;
};

TEST_F(Tuning, AMergeReplacesOnlyTheSameKey) {
  TuningEntry other_driver = tuned_add();
  other_driver.driver = "older";
  merge_into_tuning_file(file, {tuned_add(), tuned_add(5), other_driver});
  TuningEntry retuned = tuned_add();
  retuned.knobs["tile"] = 16;
  merge_into_tuning_file(file, {retuned});
  EXPECT_THAT(read_tuning_file(file), UnorderedElementsAre(retuned, tuned_add(5), other_driver));
}

TEST_F(Tuning, WritersAtOnceLoseNothing) {
  constexpr int writer_count = 8;
  std::vector<std::thread> writers;
  for (int writer = 0; writer < writer_count; ++writer) {
    writers.emplace_back(
        [this, entry = tuned_add(writer)] { merge_into_tuning_file(file, {entry}); });
  }
  for (std::thread& writer : writers) writer.join();
  EXPECT_THAT(read_tuning_file(file), testing::SizeIs(writer_count));
}

TEST_F(Tuning, AVersion1FileOpensAndKeepsFieldsOfLaterReleases) {
  folder.write("tuning.json", R"({"format": "assay-tuning", "version": 1, "entries": [
      {"backend": "b", "device": "d", "driver": "1", "problem": "p", "algorithm": "a",
       "library": "", "knobs": {"split": 2}, "time_us": 3.5, "later_field": true}]})");
  EXPECT_THAT(read_tuning_file(file),
              ElementsAre(TuningEntry{"b", "d", "1", "p", "a", "", {{"split", 2}}, 3.5}));
  merge_into_tuning_file(file, {tuned_add()});
  EXPECT_THAT(read_file(file), HasSubstr("later_field"));
}

TEST_F(Tuning, AFileThatCannotBeReadIsReportedAndLeftAsItIs) {
  const std::map<std::string, std::string> complaints = {
      {"", "damaged"},
      {R"({"format": "assay-tuning", "version": 1, "entr)", "damaged"},
      {R"({"format": "assay-tuning", "version": 1, "entries": [{"backend": 3}]})", "damaged"},
      {R"({"format": "assay-tuning", "version": 2, "entries": []})", "version 2"},
      {R"({"format": "other"})", "not a tuning file"}};
  for (const auto& [content, complaint] : complaints) {
    folder.write("tuning.json", content);
    const auto is_reported = FailsWith(Status::invalid_argument, file.string(), complaint);
    EXPECT_THAT([&] { merge_into_tuning_file(file, {tuned_add()}); }, is_reported);
    EXPECT_THAT([&] { open(); }, is_reported);
    EXPECT_EQ(read_file(file), content);
  }
}

TEST_F(Tuning, AMissingFileIsReported) {
  EXPECT_THAT([&] { open(); }, testing::ThrowsMessage<Error>(HasSubstr(file.string())));
}

TEST_F(Tuning, AContextPutsTheStoredChoiceFirstForThatProblemOnly) {
  merge_into_tuning_file(file, {tuned_add()});
  const host::Context context = open();
  EXPECT_EQ(menu_of(context), "tiled tile=8, vendor, atomic, plain");
  EXPECT_EQ(context.plan(add_of({4})).algorithm().knobs, tuned_add().knobs);
  EXPECT_EQ(menu_of(context, {.algorithm = "plain"}), "plain");
  EXPECT_EQ(menu_of(context, {}, add_of({5})), untuned_menu);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Tuning, AnotherDevicesEntryIsIgnored) {
  TuningEntry entry = tuned_add();
  entry.device = "another";
  merge_into_tuning_file(file, {entry});
  EXPECT_EQ(menu_of(open()), untuned_menu);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Tuning, AnotherDriversEntryIsReportedAsStale) {
  TuningEntry entry = tuned_add();
  entry.driver = "older";
  merge_into_tuning_file(file, {entry});
  EXPECT_EQ(menu_of(open()), untuned_menu);
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("stale"), HasSubstr("older"))));
  EXPECT_THAT(read_tuning_file(file), ElementsAre(entry));
}

TEST_F(Tuning, KnobsThatAreNoLongerOfferedAreReportedAsStale) {
  TuningEntry entry = tuned_add();
  entry.knobs["tile"] = 32;
  merge_into_tuning_file(file, {entry});
  EXPECT_EQ(menu_of(open()), untuned_menu);
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("stale"), HasSubstr("tile=32"))));
}

}  // namespace
}  // namespace assay::test
