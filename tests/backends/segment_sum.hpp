// A tiny sparse_lengths_sum on a device, whose indices and lengths a test makes good or bad.
#pragma once

#include <gmock/gmock.h>

#include <array>

#include "assay/op.hpp"
#include "tests/backends/fixtures.hpp"

namespace assay::test {

/// The table is [1, 10, 100]; there are four indices, in two segments.
class SegmentSum {
 public:
  explicit SegmentSum(const host::Context& context)
      : plan_(context.plan(resolve({.op = "sparse_lengths_sum",
                                    .inputs = {dense_tensor("table", DType::f32, {3}),
                                               dense_tensor("index", DType::i64, {4}),
                                               dense_tensor("lengths", DType::i64, {2})},
                                    .outputs = {dense_tensor("y", DType::f32, {2})}}))),
        workspace_(context.allocate(plan_.algorithm().workspace_bytes + 1)) {
    for (host::Buffer& buffer : buffers_) buffer = context.allocate(32);
  }

  void load(const host::Stream& stream, std::array<int64_t, 4> index,
            std::array<int64_t, 2> lengths) const {
    const std::array<float, 3> table = {1, 10, 100};
    stream.write(buffers_[0].at(0), table.data(), sizeof(table));
    stream.write(buffers_[1].at(0), index.data(), sizeof(index));
    stream.write(buffers_[2].at(0), lengths.data(), sizeof(lengths));
  }

  void execute(const host::Stream& stream) const {
    plan_.execute(stream,
                  {buffers_[0].at(0), buffers_[1].at(0), buffers_[2].at(0), buffers_[3].at(0)},
                  workspace_.at(0), workspace_.size());
  }

  void run(const host::Stream& stream, std::array<int64_t, 4> index,
           std::array<int64_t, 2> lengths) const {
    load(stream, index, lengths);
    execute(stream);
  }

  std::array<float, 2> result(const host::Stream& stream) const {
    std::array<float, 2> y{};
    stream.synchronize();
    stream.read(buffers_[3].at(0), y.data(), sizeof(y));
    return y;
  }

  void expect_to_work(const host::Stream& stream) const {
    run(stream, {0, -1, 1, 1}, {3, 1});
    EXPECT_THAT(result(stream), testing::ElementsAre(111, 10));
  }

 private:
  host::Plan plan_;
  host::Buffer workspace_;
  std::array<host::Buffer, 4> buffers_;
};

/// Expects the stream to report this, and only once.
inline void expect_fault(const host::Stream& stream, Status status, const std::string& text) {
  EXPECT_THAT([&] { stream.synchronize(); },
              testing::Throws<Error>(
                  testing::AllOf(testing::Property(&Error::status, status),
                                 testing::Property(&Error::what, testing::HasSubstr(text)))));
  EXPECT_NO_THROW(stream.synchronize());
}

}  // namespace assay::test
