// What holds of both GPU backends, seen as a host sees it.
#include <gmock/gmock.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "assay/files.hpp"
#include "tests/backends/fixtures.hpp"
#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/temporary_folder.hpp"

namespace assay::test {
namespace {

using testing::HasSubstr;

auto fails_with(Status status, const std::string& text) {
  return testing::Throws<Error>(testing::AllOf(testing::Property(&Error::status, status),
                                               testing::Property(&Error::what, HasSubstr(text))));
}

class PluginFile : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(file)) GTEST_SKIP() << "this build left the backend out";
  }

  std::filesystem::path file = plugin_path(GetParam());
};

TEST_P(PluginFile, ExportsOnlyTheEntryPoint) {
  const Outcome symbols = run_command({"nm", "--dynamic", "--defined-only", file});
  EXPECT_THAT(symbols.out, testing::MatchesRegex("[0-9a-f]+ T assay_get_plugin\n")) << symbols;
}

TEST_P(PluginFile, NeedsNoDriverOrVendorLibraryToLoad) {
  const Outcome needs = run_command({"readelf", "--dynamic", file});
  ASSERT_THAT(needs.out, HasSubstr("NEEDED")) << needs;
  EXPECT_THAT(needs.out, testing::Not(testing::ContainsRegex("lib(cu|nv|clblast)")));
  EXPECT_EQ(host::Plugin::load(file).name(), GetParam());
}

class PluginDevice : public PluginFile {
 protected:
  void SetUp() override {
    PluginFile::SetUp();
    if (IsSkipped()) return;
    plugin = host::Plugin::load(file);
    try {
      context = plugin.open();
    } catch (const Error& error) {
      if (error.status() != Status::unavailable) throw;
      GTEST_SKIP() << error.what();
    }
    stream = context.create_stream();
  }

  host::Plugin plugin;
  host::Context context;
  host::Stream stream;
  const Problem add = add_problem(DType::f32, {1000});
  const Problem strided_conv =
      conv_problem("conv", DType::f32, Layout::nchw, {2, 16, 14, 16, 3, 2, 1});
};

TEST_P(PluginDevice, RefusesADeviceThatIsNotThere) {
  EXPECT_THAT([&] { plugin.open({.device_index = 1000}); },
              fails_with(Status::unavailable, "1000"));
}

TEST_P(PluginDevice, SurvivesAnAllocationThatIsTooLarge) {
  EXPECT_THAT([&] { context.allocate(uint64_t{1} << 50); },
              fails_with(Status::out_of_memory, "1125899906842624"));
  EXPECT_EQ(context.allocate(64).size(), 64U);
}

TEST_P(PluginDevice, FillsExactlyTheBytesAskedFor) {
  std::vector<uint8_t> expected(100'000, 1);
  std::fill(expected.begin() + 3, expected.end() - 6, 2);
  const host::Buffer buffer = context.allocate(expected.size());
  stream.fill(buffer.at(0), 1, expected.size());
  stream.fill(buffer.at(3), 2, expected.size() - 9);
  std::vector<uint8_t> got(expected.size());
  stream.read(buffer.at(0), got.data(), got.size());
  EXPECT_EQ(got, expected);
}

TEST_P(PluginDevice, FillsBytesFarIntoABuffer) {
  const uint64_t largest = plugin.devices().front().max_allocation_bytes;
  const uint64_t size = std::min(largest, (uint64_t{1} << 32) + 50'000);
  std::vector<uint8_t> bytes(100'000, 1);
  const host::Buffer buffer = context.allocate(size);
  const Binding tail = buffer.at(size - bytes.size());
  stream.write(tail, bytes.data(), bytes.size());
  stream.fill(tail + 3, 2, 60'000);
  stream.fill(tail + 70'000, 3, 4096);
  std::fill_n(bytes.begin() + 3, 60'000, 2);
  std::fill_n(bytes.begin() + 70'000, 4096, 3);
  std::vector<uint8_t> got(bytes.size());
  stream.read(tail, got.data(), got.size());
  EXPECT_EQ(got, bytes);
}

TEST_P(PluginDevice, RefusesABrokenPromise) {
  const host::Plan plan = context.plan(add);
  const BoundProblem bound(context, add);
  std::vector<Binding> operands = bound.operands();
  operands[1].offset += 4;
  EXPECT_THAT([&] { plan.execute(stream, operands); },
              fails_with(Status::invalid_argument, "b is not aligned"));
  operands[1] = operands[2];
  EXPECT_THAT([&] { plan.execute(stream, operands); },
              fails_with(Status::invalid_argument, "overlaps"));
}

TEST_P(PluginDevice, SaysHowMuchWorkspaceIsMissing) {
  const auto algorithms = context.algorithms(strided_conv, {.no_vendor = true});
  const Algorithm hungriest = std::ranges::max(algorithms, {}, &Algorithm::workspace_bytes);
  ASSERT_GT(hungriest.workspace_bytes, 1U);
  const host::Plan plan = context.plan(strided_conv, {hungriest.name, hungriest.knobs});
  const host::Buffer memory = context.allocate(4 << 20);
  const std::vector operands{memory.at(1 << 20), memory.at(2 << 20), memory.at(3 << 20)};
  EXPECT_THAT([&] { plan.execute(stream, operands, memory.at(0), 1); },
              fails_with(Status::workspace_too_small, concat(hungriest.workspace_bytes, " bytes")));
}

TEST_P(PluginDevice, OffersOnlyWhatKeepsWithinTheWorkspaceLimit) {
  const host::Context frugal = plugin.open({.workspace_limit = 0});
  for (const Problem& problem : {strided_conv, matmul_problem(DType::f32, 1000, 1000, 1000)}) {
    EXPECT_THAT(frugal.algorithms(problem, {.all_knobs = true}),
                testing::Each(testing::Field(&Algorithm::workspace_bytes, 0U)));
  }
}

TEST_P(PluginDevice, ListsItsOwnKernelsFirstAndPlansOne) {
  for (const Problem& problem : {strided_conv, matmul_problem(DType::f32, 1000, 1000, 1000)}) {
    const std::vector<Algorithm> listed = context.algorithms(problem);
    EXPECT_TRUE(std::ranges::is_sorted(listed, {}, &Algorithm::is_vendor));
    EXPECT_FALSE(listed.front().is_vendor());
    EXPECT_EQ(context.plan(problem).algorithm(), listed.front());
  }
}

TEST_P(PluginDevice, RebuildsEveryVendorPlanFromItsKnobs) {
  int rebuilt = 0;
  for (const Problem& problem :
       {matmul_problem(DType::f32, 40, 24, 56),
        conv_problem("conv", DType::f32, Layout::nchw, {1, 16, 8, 24, 1, 1, 1})}) {
    for (const Algorithm& listed : context.algorithms(problem, {.all_knobs = true})) {
      if (!listed.is_vendor()) continue;
      const host::Context fresh = plugin.open();
      const host::Stream fresh_stream = fresh.create_stream();
      const host::Plan plan = fresh.plan(problem, {listed.name, listed.knobs});
      EXPECT_EQ(plan.algorithm().contract, listed.contract);
      BoundProblem bound(fresh, problem);
      bound.execute(plan, fresh_stream);
      EXPECT_THAT(bound.result(fresh_stream),
                  testing::Pointwise(testing::FloatNear(0.01F), bound.expected()))
          << listed.name << " " << describe(listed.knobs);
      ++rebuilt;
    }
  }
  if (rebuilt == 0) GTEST_SKIP() << "no vendor library is installed";
}

TEST_P(PluginDevice, RunsOnePlanFromSeveralThreads) {
  const host::Plan plan = context.plan(add);
  std::vector<std::jthread> threads(4);
  for (int seed = 0; std::jthread & thread : threads) {
    thread = std::jthread([&, own_seed = seed++] {
      const host::Stream own = context.create_stream();
      for (int round = 0; round < 50; ++round) {
        BoundProblem bound(context, add, own_seed * 50 + round);
        bound.execute(plan, own);
        EXPECT_EQ(bound.result(own), bound.expected());
      }
    });
  }
}

TEST_P(PluginDevice, StartsNothingWhileAStreamIsHeld) {
  const host::Plan plan = context.plan(add);
  BoundProblem bound(context, add);
  const host::Stream onlooker = context.create_stream();
  ASSERT_TRUE(stream.hold(true));
  ASSERT_TRUE(stream.flush_cache());
  const host::Event start = stream.record_event().value_or(host::Event());
  bound.execute(plan, stream);
  const host::Event stop = stream.record_event().value_or(host::Event());
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  EXPECT_NE(bound.result(onlooker), bound.expected());
  stream.hold(false);
  EXPECT_GT(stop.seconds_since(start), 0);
  EXPECT_EQ(bound.result(stream), bound.expected());
}

TEST_P(PluginDevice, MeasuresItsLimits) {
  EXPECT_GT(stream.measure_limit(Limit::bandwidth, DType::f32, Math::strict), 0);
  EXPECT_GT(stream.measure_limit(Limit::arithmetic, DType::f32, Math::strict), 0);
}

TEST_P(PluginDevice, ReusesAStoredKernelAndRebuildsADamagedOne) {
  const TemporaryFolder cache;
  const auto run_in_fresh_context = [&] {
    const host::Context fresh = plugin.open({.cache_directory = cache.path()});
    const host::Stream fresh_stream = fresh.create_stream();
    BoundProblem bound(fresh, add);
    bound.execute(fresh.plan(add), fresh_stream);
    EXPECT_EQ(bound.result(fresh_stream), bound.expected());
  };
  run_in_fresh_context();
  run_in_fresh_context();
  const auto entry = std::filesystem::directory_iterator(cache / GetParam())->path();
  const auto written = std::filesystem::last_write_time(entry);
  run_in_fresh_context();
  EXPECT_EQ(std::filesystem::last_write_time(entry), written);

  const std::string damaged = read_file(entry).substr(0, std::filesystem::file_size(entry) - 100);
  write_file_atomically(entry, damaged);
  run_in_fresh_context();
  EXPECT_NE(read_file(entry), damaged);
}

const auto backend_name = [](const auto& test) { return std::string(test.param); };
INSTANTIATE_TEST_SUITE_P(Backends, PluginFile, testing::Values("opencl", "cuda"), backend_name);
INSTANTIATE_TEST_SUITE_P(Backends, PluginDevice, testing::Values("opencl", "cuda"), backend_name);

}  // namespace
}  // namespace assay::test
