// docs/ops.md says what the op definitions say.
#include <gmock/gmock.h>

#include "assay/files.hpp"
#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/temporary_folder.hpp"

namespace assay::test {
namespace {

TEST(OpManual, IsCurrent) {
  const Outcome outcome = run_assay({"ops", "--markdown", source_path("docs/ops")});
  ASSERT_EQ(outcome.status, 0) << outcome;
  EXPECT_TRUE(outcome.out == read_file(source_path("docs/ops.md")))
      << "docs/ops.md is out of date; run: build/bin/assay ops --markdown docs/ops > docs/ops.md";
}

TEST(OpManual, LinksAnOpToItsFamilysPage) {
  const TemporaryFolder folder;
  folder.write("pages/moves.md", "");
  folder.write("pages/elementwise.md", "");
  const Outcome outcome = run_assay({"ops", "copy", "--markdown", folder / "pages/"});
  EXPECT_THAT(outcome.out, testing::HasSubstr("See [pages/elementwise.md](pages/elementwise.md)."));
  EXPECT_THAT(outcome.out, testing::HasSubstr("| input | `x` |"));
}

}  // namespace
}  // namespace assay::test
