// The small languages of the command line.
#include <gtest/gtest.h>

#include "harness/cases/selection.hpp"
#include "harness/record/printable.hpp"
#include "harness/record/units.hpp"
#include "tests/support/command.hpp"

namespace assay::harness {
namespace {

TEST(Glob, OnlyStarAndQuestionMarkAreWild) {
  EXPECT_TRUE(matches_glob("conv[n=1]", "conv[n=1]"));
  EXPECT_FALSE(matches_glob("conv[n=1]", "convn"));
  EXPECT_TRUE(matches_glob("*a?c*", "x/ab/abc"));
  EXPECT_TRUE(matches_glob("**", ""));
  EXPECT_FALSE(matches_glob("stem", "resnet/stem"));
  EXPECT_FALSE(matches_glob("a?", "a"));
}

TEST(Sizes, TakeBinaryAndDecimalUnits) {
  EXPECT_EQ(parse_bytes("0"), 0);
  EXPECT_EQ(parse_bytes("64MiB"), 64 << 20);
  EXPECT_EQ(parse_bytes("8m"), 8 << 20);
  EXPECT_EQ(parse_bytes("1.5 kB"), 1500);
  for (const char* bad : {"", "-1", "MiB", "1XB", "1Mx", "nan", "1e30"}) {
    EXPECT_EQ(parse_bytes(bad), std::nullopt) << bad;
  }
}

TEST(ShellQuote, AShellReadsBackTheSameWord) {
  for (const std::string word : {"plain", "", "a b", "it's", "x[$n=1]*", "`id`\\\"", "~"}) {
    EXPECT_EQ(test::run_command({"sh", "-c", "printf '<%s>' " + shell_quote(word)}).out,
              concat("<", word, ">"));
  }
}

}  // namespace
}  // namespace assay::harness
