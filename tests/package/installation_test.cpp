// What a user does with an installed Assay, which is moved first to a path with a space.
#include <gmock/gmock.h>

#include "assay/files.hpp"
#include "assay/text.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/temporary_folder.hpp"

namespace assay::test {
namespace {

using testing::HasSubstr;

std::string output_of(const std::vector<std::string>& command) {
  const Outcome outcome = run_command(command);
  EXPECT_EQ(outcome.status, 0) << join(command, " ") << "\n" << outcome;
  return outcome.out;
}

class Installed : public testing::Test {
 protected:
  void SetUp() override {
    output_of({CMAKE_PROGRAM, "--install", BUILD_DIR, "--prefix", folder / "first"});
    rename(folder / "first", prefix);
  }

  void build(const std::filesystem::path& source, std::vector<std::string> options,
             const std::string& target = "all") const {
    options.insert(options.begin(),
                   {CMAKE_PROGRAM, "-S", source, "-B", binary, "-DCMAKE_BUILD_TYPE=None"});
    output_of(options);
    output_of({CMAKE_PROGRAM, "--build", binary, "--target", target});
  }
  std::string ctest() const {
    return output_of({CTEST_PROGRAM, "--test-dir", binary, "--no-tests=error"});
  }

  const TemporaryFolder folder;
  const std::filesystem::path prefix = folder / "my tools";
  const std::filesystem::path program = prefix / "bin/assay";
  const std::filesystem::path examples = prefix / "share/doc/assay/examples";
  const std::filesystem::path binary = folder / "build";
};

TEST_F(Installed, FindsItsPluginsAndSpecsThroughALink) {
  create_symlink(program, folder / "link");
  EXPECT_THAT(output_of({folder / "link", "run", "--backend", "reference", "--op", "neg"}),
              HasSubstr("abi/neg/threads"));
}

TEST_F(Installed, BuildsAKernelInOneFile) {
  EXPECT_THAT(output_of({program, "run", "--op", "softmax", "--cache-dir", folder / "cache",
                         "--backend", examples / "one_file/softmax.cpp"}),
              HasSubstr("abi/softmax/threads"));
}

TEST_F(Installed, GivesAnotherProjectItsTests) {
  build(source_path("tests/package/user"),
        {"-DCMAKE_PREFIX_PATH=" + prefix.string(), "-DASSAY_EXAMPLES=" + examples.string()});
  EXPECT_THAT(ctest(), testing::ContainsRegex("Mine.abi/[a-z]+/threads [. ]* Passed"));
}

TEST_F(Installed, IsNotNeededByAProjectThatFindsABuildTree) {
  build(source_path("tests/package/user"),
        {"-DCMAKE_PREFIX_PATH=" BUILD_DIR, "-DASSAY_EXAMPLES=" + examples.string()});
  EXPECT_THAT(ctest(), testing::ContainsRegex("Mine.abi/[a-z]+/threads [. ]* Passed"));
}

TEST_F(Installed, BuildsItsExamples) {
  build(examples, {"-DCMAKE_PREFIX_PATH=" + prefix.string()}, "dlopen_host");
  EXPECT_EQ(output_of({binary / "hosts/dlopen_host", prefix / "lib/assay/libassay_reference.so"}),
            "11 22 33\n");
}

TEST_F(Installed, BuildsAPluginThroughPkgConfig) {
  output_of({program, "new-plugin", folder / "mine", "--kind", "cpu"});
  const std::string compile =
      R"(cd "$0" && eval c++ -std=c++20 -shared -fPIC plugin.cpp -o mine.so )"
      R"sh("$(pkg-config --cflags --libs assay-author)")sh";
  output_of({"env", "PKG_CONFIG_PATH=" + (prefix / "lib/pkgconfig").string(), "sh", "-c", compile,
             folder / "mine"});
  output_of({program, "run", "--strict", folder / "mine/spec.yaml", "--backend",
             folder / "mine/mine.so"});
}

TEST_F(Installed, GivesTheVerdictAsALibraryAsTheBuildTreeDoes) {
  for (const std::string& root : {prefix.string(), std::string(BUILD_DIR)}) {
    build(examples / "verdict", {"-DAssay_DIR=" + root + "/lib/cmake/Assay"});
    EXPECT_THAT(output_of({binary / "kernels_test"}), HasSubstr("[  PASSED  ] 2 tests"));
  }
}

TEST_F(Installed, GivesTheVerdictThroughPkgConfig) {
  const std::string compile = R"(cd "$0" && eval c++ -std=c++20 kernels_test.cpp -o kernels_test )"
                              R"sh("$(pkg-config --cflags --libs assay-verdict gtest_main)")sh";
  output_of({"env", "PKG_CONFIG_PATH=" + (prefix / "lib/pkgconfig").string(), "sh", "-c", compile,
             examples / "verdict"});
  EXPECT_THAT(output_of({examples / "verdict/kernels_test"}), HasSubstr("[  PASSED  ] 2 tests"));
}

TEST_F(Installed, WritesNoPluginOverAUsersFiles) {
  const Outcome outcome = run_command({program, "new-plugin", prefix / "bin", "--kind", "cpu"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("is not empty"));
}

TEST_F(Installed, IsNotNeededByAProjectThatHasTheSource) {
  build(source_path("tests/package/user"),
        {"-DASSAY_SOURCE=" + source_path("").string(), "-DASSAY_EXAMPLES=" + examples.string()},
        "mine");
  output_of({program, "run", examples / "c99/spec.yaml", "--backend", binary / "libmine.so"});
}

class NewPlugin : public Installed, public testing::WithParamInterface<std::string> {};

TEST_P(NewPlugin, BuildsAndPasses) {
  const std::string backend = GetParam() == "cpu" ? "reference" : GetParam();
  if (!exists(plugin_path(backend))) GTEST_SKIP() << why_skipped(backend);
  output_of({program, "new-plugin", folder / "my-kernel", "--kind", GetParam()});
  build(folder / "my-kernel", {"-DCMAKE_CUDA_ARCHITECTURES=80", "--no-warn-unused-cli"});
  EXPECT_TRUE(exists(binary / "libmy_kernel.so"));
  if (const std::string why = why_skipped(backend); !why.empty())
    GTEST_SKIP() << "built, but " << why;
  EXPECT_THAT(ctest(), HasSubstr("100% tests passed"));
}

INSTANTIATE_TEST_SUITE_P(Of, NewPlugin, testing::Values("cpu", "opencl", "cuda"),
                         [](const auto& kind) { return kind.param; });

}  // namespace
}  // namespace assay::test
