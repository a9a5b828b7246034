// Max and average pooling, and their gradients.
#include <memory>

#include "assay/fault.hpp"
#include "reference/windows/pool_windows.hpp"
#include "reference/windows/window_data.hpp"
#include "reference/windows/window_sum.hpp"

namespace assay::reference {
namespace {

/// The estimates outlive the call that makes them.
using SharedWindows = std::shared_ptr<const PoolWindows>;

/// `winner_of(window)` is kept.
template <class WinnerOf>
Expected expect_maxima(const Problem& problem, const Operand& x, const WinnerOf& winner_of) {
  const Tensor& y = problem["y"];
  if (y.dtype != x.tensor().dtype || y.quantization != x.tensor().quantization) {
    return expect_scaled_sum(problem, y, Store::Mode::nearest, [=](int64_t window, double scale) {
      return std::array{term_of(x, winner_of(window), 1, scale)};
    });
  }
  Array ideal(y.dtype, y.element_count());
  parallel_each(ideal.size(),
                [&](int64_t window) { ideal.set_bits(window, x.array().bits(winner_of(window))); });
  if (!is_float(y.dtype)) return {std::move(ideal)};
  return {std::move(ideal), Store(y), [=](int64_t window, const Contract& /*contract*/) {
            return Estimate{.value = x.array().value(winner_of(window))};
          }};
}

std::vector<Expected> expect_max_pool(const Problem& problem, const Inputs& inputs,
                                      DataKind /*kind*/) {
  const Operand x(problem, inputs, "x");
  const auto winner_of = [x, windows = std::make_shared<PoolWindows>(problem)](int64_t window) {
    return windows->winner(window, [&](int64_t element) { return x.array().value(element); });
  };
  // Subnormals tie with zero in a kernel that flushes them.
  const auto estimate_index = [=](int64_t window, const Contract& contract) {
    const int64_t winner = winner_of(window);
    const bool may_tie = contract.flushes_subnormals && x.is_subnormal(winner);
    return Estimate{.value = static_cast<Real>(winner),
                    .also_accepts = may_tie ? AlsoAccepts::anything : AlsoAccepts::none};
  };
  std::vector<Expected> expected;
  for (const Tensor& output : problem.outputs) {
    if (output.name == "y") {
      expected.push_back(expect_maxima(problem, x, winner_of));
      continue;
    }
    Array ideal(output.dtype, output.element_count());
    parallel_each(ideal.size(),
                  [&](int64_t window) { ideal.set_integer(window, winner_of(window)); });
    expected.push_back({std::move(ideal), Store(output), estimate_index});
  }
  return expected;
}

Expected expect_avg_pool(const Problem& problem, const Inputs& inputs, DataKind kind) {
  const Operand x(problem, inputs, "x");
  const Tensor& y = problem["y"];
  const SharedWindows windows = std::make_shared<PoolWindows>(problem);
  if (is_float(y.dtype)) {
    return expect_window_sums(problem, x, kind, [windows](int64_t window, const auto& add) {
      windows->each_tap(window, add);
    });
  }
  // The sum of the stored values less their zero point, which only i64 can wrap, and its divisor.
  const auto fraction_of = [x, windows](int64_t window) {
    uint64_t sum = 0;
    int64_t count = 1;
    windows->each_tap(window, [&](int64_t element, int64_t divisor) {
      sum += static_cast<uint64_t>(x.array().integer(element) - x.zero_point(element));
      count = divisor;
    });
    return std::pair(static_cast<int64_t>(sum), count);
  };
  if (y.quantization) {
    return expect_scaled_sum(problem, y, Store::Mode::nearest, [=](int64_t window, double scale) {
      const auto [sum, count] = fraction_of(window);
      return std::array{
          Term{static_cast<Real>(sum), {x.scale(0), 1, 1}, scale * static_cast<double>(count)}};
    });
  }
  Array ideal(y.dtype, y.element_count());
  parallel_each(ideal.size(), [&](int64_t window) {
    const auto [sum, count] = fraction_of(window);
    ideal.set_integer(window, floored_quotient(sum, count));
  });
  return {std::move(ideal)};
}

/// Throws Status::index_out_of_range for the first index that max_pool could not have given.
void check_winners(const PoolWindows& windows, const Array& indices, int64_t elements) {
  for (int64_t window = 0; window < indices.size(); ++window) {
    const int64_t index = checked_index(indices.integer(window), elements);
    bool found = false;
    int64_t lowest = elements;
    int64_t highest = 0;
    windows.each_tap(window, [&](int64_t element, int64_t /*divisor*/) {
      found = found || element == index;
      lowest = std::min(lowest, element);
      highest = element;
    });
    if (!found) fail_on_data(Status::index_out_of_range, index, lowest, highest);
  }
}

Expected expect_pool_backward(const Problem& problem, const Inputs& inputs, DataKind kind) {
  const SharedWindows windows = std::make_shared<PoolWindows>(problem);
  const int64_t elements = problem["dx"].element_count();
  const Array* indices =
      problem.find("indices") != nullptr ? &inputs[problem.index_of("indices")] : nullptr;
  if (indices != nullptr) check_winners(*windows, *indices, elements);
  return expect_window_sums(
      problem, {problem, inputs, "dy"}, kind, [=](int64_t element, const auto& add) {
        windows->each_window(element, [&](int64_t window, int64_t divisor) {
          if (indices == nullptr || checked_index(indices->integer(window), elements) == element) {
            add(window, divisor);
          }
        });
      });
}

}  // namespace

void define_pool(OracleRegistry& registry) {
  const auto define = [&](const char* op, auto expect) {
    registry[op] = {pool_data_sets,
                    [expect](const Problem& problem, const Inputs& inputs, DataKind kind) {
                      return only(expect(problem, inputs, kind));
                    },
                    PoolWindows::bytes_for};
  };
  registry["max_pool"] = {pool_data_sets, expect_max_pool, PoolWindows::bytes_for};
  define("avg_pool", expect_avg_pool);
  define("max_pool_backward", expect_pool_backward);
  define("avg_pool_backward", expect_pool_backward);
}

}  // namespace assay::reference
