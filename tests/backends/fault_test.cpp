// Bad indices and lengths, as a host hears of them from every backend.
#include "tests/backends/segment_sum.hpp"
#include "tests/support/paths.hpp"

namespace assay::test {
namespace {

class Faults : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    const std::filesystem::path file = plugin_path(GetParam());
    if (!std::filesystem::exists(file)) GTEST_SKIP() << "this build left the backend out";
    try {
      context = host::Plugin::load(file).open();
    } catch (const Error& error) {
      if (error.status() != Status::unavailable) throw;
      GTEST_SKIP() << error.what();
    }
    stream = context.create_stream();
    sum = std::make_unique<SegmentSum>(context);
  }

  host::Context context;
  host::Stream stream;
  std::unique_ptr<SegmentSum> sum;
};

TEST_P(Faults, GiveTheIndexAndItsRange) {
  for (const int64_t index : {int64_t{3}, int64_t{-4}, int64_t{1} << 32, INT64_MIN}) {
    sum->run(stream, {0, 1, index, 2}, {2, 2});
    expect_fault(stream, Status::index_out_of_range,
                 concat("index ", index, " is outside [-3, 2]"));
    sum->expect_to_work(stream);
  }
}

TEST_P(Faults, GiveTheFirstBadLengthAndItsRange) {
  const std::vector<std::pair<std::array<int64_t, 2>, std::string>> cases = {
      {{-1, 5}, "length -1 is outside [0, 4]"},
      {{5, -1}, "length 5 is outside [0, 4]"},
      {{1, 2}, "length 2 is outside [3, 3]"},
      {{3, 2}, "length 2 is outside [1, 1]"}};
  for (const auto& [lengths, message] : cases) {
    sum->run(stream, {0, 1, 2, 2}, lengths);
    expect_fault(stream, Status::invalid_lengths, message);
    sum->expect_to_work(stream);
  }
}

TEST_P(Faults, KeepTheFirstThroughLaterWork) {
  sum->run(stream, {7, 0, 0, 0}, {2, 2});
  sum->run(stream, {8, 0, 0, 0}, {2, 2});
  sum->run(stream, {0, 0, 0, 0}, {2, 2});
  expect_fault(stream, Status::index_out_of_range, "index 7 ");
}

TEST_P(Faults, StayOnTheirOwnStream) {
  sum->run(stream, {7, 0, 0, 0}, {2, 2});
  SegmentSum(context).expect_to_work(context.create_stream());
  expect_fault(stream, Status::index_out_of_range, "index 7 ");
}

TEST_P(Faults, EndWithAStreamThatNobodyAsked) {
  {
    const host::Stream abandoned = context.create_stream();
    sum->run(abandoned, {7, 0, 0, 0}, {2, 2});
    sum->load(abandoned, {0, 0, 0, 0}, {2, 2});  // A write waits, but collects no fault.
  }
  sum->expect_to_work(stream);
}

TEST_P(Faults, HaveARecordOnEachOfManyStreams) {
  std::vector<host::Stream> streams(70);
  for (host::Stream& each : streams) {
    each = context.create_stream();
    sum->run(each, {7, 0, 0, 0}, {2, 2});
    expect_fault(each, Status::index_out_of_range, "index 7 ");
  }
}

INSTANTIATE_TEST_SUITE_P(Backends, Faults, testing::Values("reference", "opencl", "cuda"),
                         [](const auto& test) { return std::string(test.param); });

}  // namespace
}  // namespace assay::test
