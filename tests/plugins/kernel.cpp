#include "tests/plugins/kernel.hpp"

#include <unistd.h>

#include <csignal>

#include "reference/products/bilinear.hpp"
#include "tests/plugins/summation.hpp"
#include "tests/plugins/terms.hpp"

namespace assay::test {
namespace {

using reference::Array;
using reference::Operand;

class Kernel {
 public:
  Kernel(Behaviour behaviour, const Problem& problem, const reference::Inputs& inputs)
      : behaviour_(behaviour),
        problem_(problem),
        inputs_(inputs),
        is_conv_(problem.op == "conv"),
        a_(problem, inputs, is_conv_ ? "x" : "a"),
        b_(problem, inputs, is_conv_ ? "w" : "b"),
        y_(problem["y"]),
        epilogue_(problem),
        terms_of_(term_lister(problem)) {}

  void compute(int64_t index, Array& y) const {
    const Dims at = reference::coordinates_of(y_.shape, index);
    std::vector<FactorPair> pairs = pairs_at(at);
    if (std::ssize(pairs) == fatal_terms) misbehave_fatally();
    if (behaviour_ == Behaviour::drops_one_term && index == y.size() / 2 && !pairs.empty()) {
      pairs.erase(pairs.begin() + std::ssize(pairs) / 3);
    }
    const double result =
        finish(at, is_float(a_.tensor().dtype) ? float_sum(pairs) : integer_sum(at, pairs));
    if (is_float(y_.dtype)) return y.set_real(index, result);
    if (wraps()) return y.set_integer(index, static_cast<int64_t>(result));
    const bool away = behaviour_ == Behaviour::rounds_ties_away;
    y.set_real(index, (away ? std::round(result) : std::rint(result)) +
                          static_cast<double>(y_.zero_point()));
  }

 private:
  bool wraps() const { return y_.dtype == DType::i32 && !y_.quantization; }

  /// To the type that the epilogue works in.
  double rounded(double value) const {
    return wraps() || y_.dtype == DType::f64 ? value : static_cast<float>(value);
  }

  void misbehave_fatally() const {
    if (behaviour_ == Behaviour::crashes) std::raise(SIGSEGV);
    while (behaviour_ == Behaviour::hangs) pause();
  }

  std::vector<FactorPair> pairs_at(const Dims& at) const {
    std::vector<FactorPair> pairs;
    for (const auto& [a, b] : terms_of_(at)) {
      const auto weight = static_cast<double>(b_.centred(b));
      if (a >= 0) {
        pairs.push_back({static_cast<double>(a_.centred(a)), weight});
      } else if (behaviour_ == Behaviour::multiplies_padding) {
        pairs.push_back({0, weight});
      } else if (behaviour_ == Behaviour::pads_with_raw_zero) {
        pairs.push_back({-static_cast<double>(a_.tensor().zero_point()), weight});
      }
    }
    return pairs;
  }

  double float_sum(std::span<const FactorPair> pairs) const {
    return scaled_sum(behaviour_, problem_, ordinary_accumulator(problem_), epilogue_.alpha, pairs);
  }

  double integer_sum(const Dims& at, std::span<const FactorPair> pairs) const {
    const DType accumulator =
        behaviour_ == Behaviour::sums_integers_in_f32 ? DType::f32 : DType::f64;
    const double sum = scaled_sum(Behaviour::sums_in_order, problem_, accumulator, 1, pairs);
    const double scale = a_.tensor().scale() * b_.tensor().scale(is_conv_ ? at[1] : at.back());
    return rounded(rounded(sum) * rounded(epilogue_.alpha * scale / y_.scale()));
  }

  double finish(const Dims& at, double result) const {
    const auto add = [&](const char* name, double factor, const Dims& place) {
      if (problem_.find(name) == nullptr) return;
      const Operand addend(problem_, inputs_, name);
      const int64_t index = broadcast_index(addend.tensor().shape, place);
      const double value = rounded(static_cast<double>(addend.centred(index)));
      result =
          rounded(result + rounded(value * rounded(factor * addend.scale(index) / y_.scale())));
    };
    if (epilogue_.side_scale != 0 || behaviour_ == Behaviour::reads_unused_side) {
      add("side", epilogue_.side_scale, at);
    }
    add("bias", 1, is_conv_ ? Dims{at[1]} : at);
    if (wraps()) result = static_cast<int32_t>(static_cast<int64_t>(result));
    if (!epilogue_.relu) return result;
    return behaviour_ == Behaviour::loses_nan ? std::fmax(result, 0) : std::max(result, 0.0);
  }

  Behaviour behaviour_;
  const Problem& problem_;
  const reference::Inputs& inputs_;
  bool is_conv_;
  Operand a_, b_;
  const Tensor& y_;
  reference::Epilogue epilogue_;
  TermLister terms_of_;
};

const Array& packed(const void* address, const Array& b) {
  static const void* last_address = nullptr;
  static Array last;
  const bool seems_same = address == last_address && b.size() == last.size() && b.size() > 0 &&
                          b.dtype() == last.dtype() && b.bits(0) == last.bits(0);
  if (!seems_same) last = b;
  last_address = address;
  return last;
}

}  // namespace

Contract contract_of(Behaviour behaviour, const Problem& problem) {
  const bool tensor_cores = behaviour == Behaviour::sums_like_tensor_cores;
  const bool cuts = tensor_cores || behaviour == Behaviour::sells_bf16_as_tf32;
  return {.operand_bits = cuts && problem.math == Math::tf32 ? tf32_bits : 0,
          .transform =
              behaviour == Behaviour::hides_behind_winograd ? Transform::winograd : Transform::none,
          .truncates = tensor_cores && is_float(problem.inputs.front().dtype),
          .flushes_subnormals =
              behaviour == Behaviour::declares_flushing && may_meet_subnormals(problem)};
}

void run_kernel(Behaviour behaviour, const Problem& problem, std::span<void* const> operands) {
  const auto address = [&](size_t operand) { return static_cast<std::byte*>(operands[operand]); };
  static int runs = 0;
  if (behaviour == Behaviour::gives_up_when_wrong && ++runs >= 3) {
    if (runs > 3) fail(Status::out_of_memory, "gave up");
    return;
  }
  reference::Inputs inputs;
  for (const Tensor& input : problem.inputs) {
    const bool shifted = behaviour == Behaviour::reads_past_end && inputs.empty();
    const std::byte* memory = address(inputs.size()) + (shifted ? size_of(input.dtype) : 0);
    reference::gather(input, memory, inputs.emplace_back(input.dtype, input.element_count()));
  }
  if (behaviour == Behaviour::keeps_packed_b) inputs[1] = packed(operands[1], inputs[1]);
  const Tensor& output = problem["y"];
  std::byte* const memory = address(inputs.size());
  Array y(output.dtype, output.element_count());
  reference::gather(output, memory, y);
  const Kernel kernel(behaviour, problem, inputs);
  for (int64_t index = 0; index < y.size(); ++index) {
    const bool in_last_column = (index + 1) % output.shape.back() == 0;
    if (behaviour != Behaviour::skips_last_column || !in_last_column) kernel.compute(index, y);
  }
  reference::scatter(output, y, memory);

  const int64_t size = size_of(output.dtype);
  if (behaviour == Behaviour::writes_past_end) std::memset(memory + output.span_bytes(), 0, size);
  if (behaviour == Behaviour::writes_before_start) std::memset(memory - size, 0, size);
  if (behaviour == Behaviour::changes_input) *address(0) ^= std::byte{1};
}

}  // namespace assay::test
