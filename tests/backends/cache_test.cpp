#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "assay/disk_cache.hpp"
#include "assay/error.hpp"
#include "assay/files.hpp"
#include "backends/common/runtime/memory_cache.hpp"
#include "backends/common/runtime/shared_library.hpp"
#include "tests/support/temporary_folder.hpp"

namespace assay::test {
namespace {

using backend::MemoryCache;

class DiskCacheTest : public testing::Test {
 protected:
  std::filesystem::path only_entry() const {
    return std::filesystem::directory_iterator(folder / "test")->path();
  }

  TemporaryFolder folder;
  ContextOptions options{.cache_directory = folder.path()};
  DiskCache cache{options, "test", "compiler 1"};
};

TEST_F(DiskCacheTest, FindsABinaryOnlyByItsSourceAndToolchain) {
  const std::string binary("bin\0ary", 7);
  cache.store("source", binary);
  EXPECT_EQ(DiskCache(options, "test", "compiler 1").load("source"), binary);
  EXPECT_EQ(DiskCache(options, "test", "compiler 2").load("source"), std::nullopt);
  EXPECT_EQ(cache.load("source2"), std::nullopt);
}

TEST_F(DiskCacheTest, MissesOnADamagedEntryUntilItIsStoredAgain) {
  cache.store("source", "binary");
  const std::string whole = read_file(only_entry());
  const std::string cut = whole.substr(0, whole.size() - 1);
  for (const std::string& damaged : {std::string(), cut, cut + "?", whole + "!"}) {
    write_file_atomically(only_entry(), damaged);
    EXPECT_EQ(cache.load("source"), std::nullopt) << damaged;
  }
  cache.store("source", "binary");
  EXPECT_EQ(cache.load("source"), "binary");
}

TEST_F(DiskCacheTest, MissesWhenAnotherKeyHasTheFileName) {
  cache.store("first", "binary");
  const std::string first = read_file(only_entry());
  std::filesystem::remove(only_entry());
  cache.store("other", "binary");
  write_file_atomically(only_entry(), first);
  EXPECT_EQ(cache.load("other"), std::nullopt);
}

TEST_F(DiskCacheTest, NeverShowsOneRunAPartOfAnothersEntry) {
  const std::string binary(1 << 16, 'b');
  cache.store("source", binary);
  std::atomic<bool> writing = true;
  const std::jthread other_run([&] {
    const DiskCache other(options, "test", "compiler 1");
    for (int round = 0; round < 20; ++round) other.store("source", binary);
    writing = false;
  });
  int misses = 0;
  while (writing) misses += cache.load("source") == binary ? 0 : 1;
  EXPECT_EQ(misses, 0);
}

TEST_F(DiskCacheTest, TellsAnEarlierRunsEntryFromThatOfARunBeside) {
  EXPECT_FALSE(cache.is_inherited("source"));
  cache.store("source", "");
  const auto now = std::filesystem::file_time_type::clock::now();
  std::filesystem::last_write_time(only_entry(), now);
  EXPECT_FALSE(cache.is_inherited("source"));
  std::filesystem::last_write_time(only_entry(), now - std::chrono::hours(1));
  EXPECT_TRUE(cache.is_inherited("source"));
}

TEST_F(DiskCacheTest, WritesNothingWhenTurnedOff) {
  options.disk_cache = false;
  DiskCache(options, "test", "compiler 1").store("source", "binary");
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(DiskCacheTest, WarnsOnceOfAFolderThatItCannotMake) {
  std::vector<std::string> warnings;
  options.cache_directory = folder.write("a_file", "");
  options.warn = [&](const std::string& warning) { warnings.push_back(warning); };
  const DiskCache blocked(options, "test", "compiler 1");
  blocked.store("one", "binary");
  blocked.store("two", "binary");
  EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("a_file")));
}

TEST(MemoryCacheTest, MakesAValueOnceForAllThreads) {
  MemoryCache<int> cache(8);
  std::atomic<int> made = 0;
  std::vector<std::jthread> threads(8);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] { EXPECT_EQ(*cache.get("key", [&] { return ++made; }), 1); });
  }
  threads.clear();
  EXPECT_EQ(made, 1);
}

TEST(MemoryCacheTest, TriesAgainAfterAFailure) {
  MemoryCache<int> cache(8);
  EXPECT_THROW(cache.get("key", []() -> int { fail(Status::internal_error, "no"); }), Error);
  EXPECT_EQ(*cache.get("key", [] { return 7; }), 7);
}

TEST(MemoryCacheTest, WhenFullKeepsOnlyWhatIsHeld) {
  MemoryCache<int> cache(2);
  const auto held = cache.get("held", [] { return 1; });
  cache.get("idle", [] { return 2; });
  cache.get("new", [] { return 3; });
  EXPECT_EQ(*cache.get("held", [] { return 4; }), 1);
  EXPECT_EQ(*cache.get("idle", [] { return 5; }), 5);
}

TEST(SharedLibraryTest, FallsBackAndNamesWhatIsMissing) {
  const auto says = [](const char* text) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
  };
  EXPECT_THAT([] { return backend::SharedLibrary("libassay_absent.so"); }, says("libassay_absent"));
  const backend::SharedLibrary math("libassay_absent.so",
                                    backend::SharedLibrary("libm.so.6").file());
  EXPECT_EQ(math.function<double(double)>("floor")(2.5), 2);
  EXPECT_THAT([&] { math.function<void()>("absent_function"); }, says("absent_function"));
}

}  // namespace
}  // namespace assay::test
