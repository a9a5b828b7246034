// Elementwise functions and casts, on values and their errors.
#include <numbers>

#include "reference/arrays/vector_code.hpp"
#include "reference/bounds/function_error.hpp"
#include "reference/bounds/scalar_functions.hpp"
#include "reference/data/generate.hpp"
#include "reference/defined/builder.hpp"
#include "reference/defined/rounding.hpp"
#include "reference/numbers/exponentials.hpp"

namespace assay::reference::defined {
namespace {

/// Of a result that may come out a whole step away, as a comparison of near ties may.
constexpr double undecided_step = 0.25;

template <class Float>
using Numbers = std::array<Float, block_length>;

/// One element of an operand.
template <class Float>
struct Element {
  Element(const Planes<Float>& planes, int64_t at)
      : value(planes.value[at]), variance(planes.variance[at]), shared(planes.shared[at]) {}
  Float total() const { return variance + std::abs(shared); }
  bool open() const { return is_open(variance); }
  bool is_nan() const { return std::isnan(value); }

  Float value, variance, shared;
};

/// Applies a function of one argument to a block, in place.
template <class Float>
using Unary = void (*)(Float*, int64_t);

template <class Float>
Unary<Float> unary_function(std::string_view name) {
#define EACH(result)                                            \
  [](Float* values, int64_t count) {                            \
    for (Float* end = values + count; values < end; ++values) { \
      const Float x = *values;                                  \
      *values = result;                                         \
    }                                                           \
  }
  constexpr Float ln2 = std::numbers::ln2_v<Float>;
  constexpr Float root_two = std::numbers::sqrt2_v<Float>;
  constexpr Float gelu_slope = 2 * root_two * std::numbers::inv_sqrtpi_v<Float>;
  static const std::map<std::string_view, Unary<Float>> functions{
      {"copy", EACH(x)},
      {"neg", EACH(-x)},
      {"abs", EACH(std::abs(x))},
      {"relu", EACH(x < 0 ? 0 : x)},
      {"square", EACH(x * x)},
      {"sqrt", EACH(std::sqrt(x))},
      {"rsqrt", EACH(1 / std::sqrt(x))},
      {"reciprocal", EACH(1 / x)},
      {"exp", exponentials},
      {"exp2", EACH(std::exp2(x > 1000 && std::isfinite(x) && sizeof x == 8 ? 1000 : x))},
      {"log", EACH(std::log(x))},
      {"log2", EACH(std::log2(x))},
      {"safelog", EACH(x > 0 ? std::log(x) : -50)},
      {"sin", EACH(std::sin(x))},
      {"cos", EACH(std::cos(x))},
      {"erf", EACH(std::erf(x))},
      {"sigmoid", EACH(1 / (1 + std::exp(-x)))},
      {"sigmoid2", EACH(1 / (1 + std::exp2(-x)))},
      {"tanh", EACH(std::tanh(x))},
      {"tanh2", EACH(std::tanh(x * ln2))},
      {"log1p", EACH(std::log1p(x))},
      {"expm1", EACH(std::expm1(x > 700 && std::isfinite(x) && sizeof x == 8 ? 700 : x))},
      {"silu", EACH(x / (1 + std::exp(-x)))},
      {"gelu", EACH(x / 2 * std::erfc(-x / root_two))},
      {"gelu_tanh", EACH(x / (1 + std::exp(-gelu_slope * (x + Float(0.044715L) * x * x * x))))}};
#undef EACH
  return functions.at(name);
}

/// What a kernel that computes in `type` may get wrong in a function of an exact argument.
FunctionError own_error(std::string_view name, DType type, bool is_fast) {
  FunctionError allowed = function_error(name == "silu" ? "sigmoid" : name, is_fast);
  // Where the result is subnormal the exponential may have overflowed, which gives 0.
  if (name.starts_with("sigmoid") || name == "silu") allowed.absolute += format_of(type).min_normal;
  if (name == "silu") return {allowed.ulps + 0.5, allowed.ulps_by_argument, 0, allowed.absolute};
  if (!name.starts_with("gelu")) return allowed;
  // Half of x times a sum that cancels, of 1 and a function whose argument has a few roundings.
  const FunctionError gate = function_error(name == "gelu" ? "erf" : "tanh", is_fast);
  return {2, 0, 0, (gate.ulps + 2) * format_of(type).roundoff + gate.absolute / 2};
}

/// Of a sum, over their weight: underflow may take every one of them. Otherwise 1.
double terms_in(const Graph& graph, const Node& node) {
  if (node.kind == Kind::view || node.kind == Kind::cast || node.function == "copy")
    return terms_in(graph, graph.operand(node, 0));
  return node.kind == Kind::sum ? std::max<double>(node.length * node.constant, 1) : 1;
}

/// Computes a node a block at a time, so that what it works with stays in the first cache.
template <class Float>
class BlockMap {
 public:
  using Result = Unrounded<Float>;
  using Operand = Element<Float>;

  BlockMap(const Task<Float>& task, const Rounding<Float>& rounding, int64_t first, int64_t count)
      : task_(task),
        node_(task.node),
        rounding_(rounding),
        a_(task.read(0, first)),
        b_(task.read(task.operands.size() - 1, first)),
        to_(task.result.from(first)),
        count_(count) {
    if (!to_.is_exact()) return;
    to_.variance = unused_[0].data();
    to_.shared = unused_[1].data();
  }

  void add(Float sign) const {
    // The terms may be scaled, and so rounded, before they are added.
    const Float terms = !is_float(node_.type) ? 0
                        : node_.may_be_distributed
                            ? 2 * rounding_variance(node_.type) + narrow_variance(node_)
                            : 2 * rounding_variance(node_.type);
    // The rounding of a term that is broadcast is the same for all its copies.
    const auto if_shared = [&](size_t operand) {
      const Node& term = task_.graph.operand(node_, operand);
      return term.kind == Kind::view && term.window.repeats() ? terms : 0;
    };
    combine([=, shared_a = if_shared(0), shared_b = if_shared(1)](
                const Operand& a, const Operand& b, const auto& errors) {
      Result sum = errors(a.value + sign * b.value, Float{1}, sign);
      const Float square_a = a.value * std::abs(a.value),
                  square_b = sign * b.value * std::abs(b.value);
      sum.variance +=
          (terms - shared_a) * std::abs(square_a) + (terms - shared_b) * std::abs(square_b);
      sum.shared = join_shared(sum.shared, join_shared(shared_a * square_a, shared_b * square_b));
      return sum;
    });
  }

  void multiply() const {
    combine([](const Operand& a, const Operand& b, const auto& errors) {
      Result product = errors(a.value * b.value, b.value, a.value);
      // The product of two errors has long tails.
      product.variance += 10 * a.total() * b.total();
      // A kernel may skip a term that a zero masks, NaN or not.
      product.is_open |= ((a.value == 0) & b.is_nan()) | ((b.value == 0) & a.is_nan());
      return product;
    });
  }

  void extreme(Float sign) const {
    each([=](const Operand& a, const Operand& b, int64_t /*at*/) {
      const bool takes_a = (sign * a.value > sign * b.value) | a.is_nan();
      const bool errs_as_a = are_close(a, b) ? a.total() > b.total() : takes_a;
      return Result{takes_a ? a.value : b.value, errs_as_a ? a.variance : b.variance,
                    errs_as_a ? a.shared : b.shared, static_cast<bool>(a.open() | b.open())};
    });
  }

  /// `below`, `equal`, `above` and `unordered` are the results.
  void compare(Float below, Float equal, Float above, Float unordered) const {
    each([=](const Operand& a, const Operand& b, int64_t /*at*/) {
      const Float ordered = a.value < b.value ? below : a.value > b.value ? above : equal;
      const bool undecided = are_close(a, b) | a.open() | b.open();
      return Result{a.is_nan() | b.is_nan() ? unordered : ordered, 0,
                    undecided ? undecided_step : 0};
    });
  }

  void select() const {
    const Planes<Float> chosen = task_.read(1, to_.first);
    const bool has_nan_input = task_.has_nan_input;
    each([=](const Operand& condition, const Operand& b, int64_t at) {
      const Operand a(chosen, at);
      const bool takes_a = condition.value != 0;
      const bool undecided = condition.total() > 0;
      const Float jump = (a.value - b.value) * (a.value - b.value) * undecided_step;
      // A kernel that adds its mask keeps a NaN which the definition drops. One that is open may be
      // the definition's own 0 / 0, which must go, unless an input can have brought it.
      const bool drops_nan = (takes_a & b.is_nan() & (has_nan_input | !b.open())) |
                             (!takes_a & a.is_nan() & (has_nan_input | !a.open()));
      const bool either_open = a.open() | b.open() | !(jump < infinity);
      return Result{takes_a ? a.value : b.value,
                    undecided ? a.variance + b.variance
                    : takes_a ? a.variance
                              : b.variance,
                    undecided ? jump + std::abs(a.shared) + std::abs(b.shared)
                    : takes_a ? a.shared
                              : b.shared,
                    static_cast<bool>(drops_nan | (undecided & either_open) | (takes_a & a.open()) |
                                      (!takes_a & b.open()))};
    });
  }

  /// For a function that jumps, and never falls. `step_at` gives the height of its jumps.
  template <class Function, class StepAt>
  void stairs(const Function& function, const StepAt& step_at) const {
    each([&](const Operand& x, const Operand&, int64_t /*at*/) {
      const Float reach = margin * std::sqrt(x.total());
      Result result{function(x.value), 0, 0, x.open()};
      if (reach == 0) return result;
      const Float low = function(x.value - reach), high = function(x.value + reach);
      if (low == high) return result;
      result.is_open |= std::isnan(low) != std::isnan(high);
      const Float step = step_at(x.value);
      result.variance = x.variance;
      result.shared = join_shared(x.shared, std::copysign(undecided_step * step * step, x.value));
      return result;
    });
  }

  /// Follows the function to both ends of the margin, which a slope at the value would not do for
  /// an exponential of a wide error.
  void unary(Unary<Float> function, const FunctionError& allowed, bool has_pole,
             bool is_wave) const {
    const bool keeps_sign = task_.graph.operand(node_, 0).is_nonnegative;
    // Below this, underflow may have left nothing of the argument.
    const FloatFormat narrow = format_of(task_.graph.operand(node_, 0).narrow);
    const Float least =
        8 * terms_in(task_.graph, task_.graph.operand(node_, 0)) *
        std::max(narrow.min_subnormal,
                 format_of(node_.narrow == DType::f64 ? DType::f64 : DType::f32).min_normal);
    const Float ulp = is_float(node_.type) ? 2 * format_of(node_.type).roundoff : 0;
    Numbers<Float> middle, low, high, reach;
    for (int64_t at = 0; at < count_; ++at) {
      const Operand x(a_, at);
      reach[at] = x.open() ? 0 : margin * std::sqrt(x.total());
      middle[at] = x.value;
      // However wide its error, a sum of squares or of exponentials does not pass through zero.
      const bool stays_above =
          keeps_sign & (x.value > least) & (x.value - reach[at] < x.value / 16);
      low[at] = stays_above ? x.value / 16 : x.value - reach[at];
      high[at] = x.value + reach[at];
    }
    Numbers<Float> crosses_pole;
    for (int64_t at = 0; at < count_; ++at) {
      crosses_pole[at] = has_pole & (reach[at] > 0) & (low[at] <= 0) & (high[at] >= 0) ? 1 : 0;
      low[at] = keeps_sign & (low[at] < 0) ? 0 : low[at];
    }
    function(middle.data(), count_);
    if (!task_.operands[0].is_exact()) {
      function(low.data(), count_);
      function(high.data(), count_);
    }
    each([&, allowed](const Operand& x, const Operand&, int64_t at) {
      const Float y = middle[at];
      const Float moved = std::max(std::abs(high[at] - y), std::abs(low[at] - y));
      const Float secant = is_wave & (reach[at] > 1) ? 1 : moved / reach[at];
      const Float gain = reach[at] > 0 ? secant * secant : 0;
      // A function's error need not average out. As two typical errors, it passes if it never does.
      const Float own = allowed.at(x.value, y, ulp) / 2;
      const bool undefined = (crosses_pole[at] > 0) | (std::isnan(gain) & !std::isnan(y)) |
                             (std::isnan(y) & !x.is_nan());
      return Result{y, gain * x.variance,
                    join_shared(gain * (high[at] < low[at] ? -x.shared : x.shared),
                                std::copysign(own * own, y)),
                    static_cast<bool>(x.open() | undefined)};
    });
  }

  /// The same for a function of two arguments. `ulps` gives its own error.
  template <class Function, class Ulps>
  void binary(const Function& function, const Ulps& ulps) const {
    combine([&](const Operand& a, const Operand& b, const auto& errors) {
      const Float y = function(a.value, b.value);
      const auto secant = [&](const Operand& x, const auto& at) -> Float {
        const Float reach = margin * std::sqrt(x.total());
        if (reach == 0 || x.open()) return 0;
        const Float low = at(x.value - reach) - y, high = at(x.value + reach) - y;
        return std::copysign(std::max(std::abs(low), std::abs(high)), high - low) / reach +
               0 * (low + high);
      };
      const Float by_a = secant(a, [&](Float x) { return function(x, b.value); });
      const Float by_b = secant(b, [&](Float x) { return function(a.value, x); });
      Result result = errors(y, by_a, by_b);
      const Float own = ulps(a.value, b.value) * y;
      result.shared = join_shared(result.shared, own * std::abs(own));
      result.is_open |= (std::isfinite(y) && !std::isfinite(by_a + by_b)) ||
                        (std::isinf(y) && std::isfinite(a.value + b.value));
      return result;
    });
  }

  /// Calls `rule(first operand, last operand, place in the block)`.
  template <class Rule>
  void each(const Rule& rule) const {
    const Planes<Float> a = a_, b = b_, to = to_;
    const Rounding<Float> rounding = rounding_;
    const int64_t count = count_;
    ASSAY_INDEPENDENT_ITERATIONS
    for (int64_t at = 0; at < count; ++at)
      rounding.store(rule(Operand(a, at), Operand(b, at), at), to, at);
  }

 private:
  static bool are_close(const Operand& a, const Operand& b) {
    const Float total = a.total() + b.total();
    return (total > 0) & ((a.value - b.value) * (a.value - b.value) <= margin * margin * total);
  }

  /// `rule` gets the operands, and `errors(value, slope by a, slope by b)`, which carries theirs.
  template <class Rule>
  void combine(const Rule& rule) const {
    const auto run = [&]<bool are_related> {
      each([&](const Operand& a, const Operand& b, int64_t /*at*/) {
        return rule(a, b, [&](Float value, Float by_a, Float by_b) {
          const Float own_a = by_a * by_a * a.variance, own_b = by_b * by_b * b.variance;
          const Float shared_a = by_a * std::abs(by_a) * a.shared;
          const Float shared_b = by_b * std::abs(by_b) * b.shared;
          const bool undefined = std::isnan(value) & !a.is_nan() & !b.is_nan();
          Result result{value, own_a + own_b, join_shared(shared_a, shared_b),
                        static_cast<bool>(a.open() | b.open() | undefined)};
          if constexpr (are_related) {
            result.variance += 2 * std::sqrt(own_a * own_b);
            result.shared +=
                std::copysign(2 * std::sqrt(std::abs(shared_a * shared_b)), result.shared);
          }
          return result;
        });
      });
    };
    node_.has_related_operands ? run.template operator()<true>() : run.template operator()<false>();
  }

  const Task<Float>& task_;
  const Node& node_;
  const Rounding<Float>& rounding_;
  Planes<Float> a_, b_, to_;
  int64_t count_;
  std::array<Numbers<Float>, 2> unused_;  ///< Takes the errors of an exact node, which are 0.
};

template <class Float, class Visit>
void each_block(const Task<Float>& task, const Visit& visit) {
  const Rounding<Float> rounding(task.node, task.contract);
  for (int64_t done = 0; done < task.count; done += block_length) {
    visit(BlockMap<Float>(task, rounding, task.result.first + done,
                          std::min(block_length, task.count - done)));
  }
}

/// The maps that the scores of an attention go through, and so must be vector code.
template <class Float>
bool compute_common_map(const Task<Float>& task) {
  const std::string& name = task.node.function;
  const auto run = [&](const auto& visit) { return each_block(task, visit), true; };
  using Block = BlockMap<Float>;
  if (name == "add" || name == "sub") {
    return run([sign = name == "add" ? 1 : -1](const Block& block) { block.add(sign); });
  }
  if (name == "mul") return run([](const Block& block) { block.multiply(); });
  if (name == "select") return run([](const Block& block) { block.select(); });
  if (name == "max" || name == "min") {
    return run([sign = name == "max" ? 1 : -1](const Block& block) { block.extreme(sign); });
  }
  if (is_comparison(name)) {
    const auto holds_for = [&](std::initializer_list<std::string_view> names) {
      return is_among(name, names) ? 1 : 0;
    };
    const std::array results{holds_for({"lt", "le", "ne"}), holds_for({"eq", "le", "ge"}),
                             holds_for({"gt", "ge", "ne"}), holds_for({"ne"})};
    return run(
        [=](const Block& block) { block.compare(results[0], results[1], results[2], results[3]); });
  }
  if (is_among(name, {"sign", "floor", "round", "is_finite", "pow", "div"})) return false;
  const Unary<Float> function = unary_function<Float>(name);
  const FunctionError allowed =
      own_error(name, task.node.type, task.contract.fast_math && task.node.type == DType::f32);
  const bool has_pole = is_among(name, {"reciprocal", "rsqrt", "log", "log2"});
  const bool is_wave = name == "sin" || name == "cos";
  return run([&](const Block& block) { block.unary(function, allowed, has_pole, is_wave); });
}

ASSAY_VECTOR_CODE bool compute_in_vectors(const Task<double>& task) {
  return compute_common_map(task);
}
bool compute_in_vectors(const Task<Real>& task) { return compute_common_map(task); }

template <class Float>
void compute_rare_map(const Task<Float>& task) {
  using Operand = Element<Float>;
  const Node& node = task.node;
  const bool is_fast = task.contract.fast_math && node.type == DType::f32;
  each_block(task, [&](const BlockMap<Float>& block) {
    if (node.function == "sign") {
      block.stairs([](Float x) { return Float(x > 0) - Float(x < 0); }, [](Float) { return 2; });
    } else if (node.function == "floor") {
      block.stairs([](Float x) { return std::floor(x); }, [](Float) { return 1; });
    } else if (node.function == "round") {
      block.stairs([](Float x) { return std::rint(x); }, [](Float) { return 1; });
    } else if (node.function == "is_finite") {
      block.each([](const Operand& x, const Operand&, int64_t /*at*/) {
        return Unrounded<Float>{Float(std::isfinite(x.value)), 0, x.open() ? undecided_step : 0};
      });
    } else if (node.function == "pow") {
      block.binary([](Float x, Float y) { return std::pow(x, y); },
                   [&](Float x, Float y) {
                     return power_ulps(x, y, is_fast) * format_of(node.type).roundoff;
                   });
    } else {
      block.binary([](Float x, Float y) { return y == 0 ? 0 : std::trunc(x / y); },
                   [](Float, Float) { return 0; });
    }
  });
}

}  // namespace

template <class Float>
void compute_map(const Task<Float>& task) {
  if (!compute_in_vectors(task)) compute_rare_map(task);
  const Node& node = task.node;
  if (!is_among(node.function, {"add", "sub", "mul", "div", "square", "neg", "abs"}) ||
      is_float(node.type))
    return;
  // Integers wrap, and may have more bits on the way than a Float has.
  const auto on_integers = find_scalar_function(node.function)->on_integers;
  const Float* first = task.operands.front().from(task.result.first).value;
  const Float* last = task.operands.back().from(task.result.first).value;
  for (int64_t at = 0; at < task.count; ++at) {
    const std::array whole{static_cast<int64_t>(first[at]), static_cast<int64_t>(last[at])};
    task.result.value[at] = static_cast<Float>(wrap_to(node.type, on_integers(whole.data())));
  }
}

template <class Float>
void compute_cast(const Task<Float>& task) {
  const DType dtype = task.node.dtype;
  const bool wraps = task.node.function == "wrap";
  const Tensor target{.dtype = dtype};
  const Store fp8(target,
                  task.node.function == "overflow" ? Store::Mode::overflow : Store::Mode::nearest);
  const auto convert = [&](Float x) -> Float {
    if (is_fp8(dtype)) return fp8(0, x);
    if (wraps) return wrap_to(dtype, static_cast<int64_t>(x));
    if (dtype == DType::f32 && x == static_cast<float>(x)) return x;
    return round_to(dtype, is_float(dtype) ? x : std::trunc(x) + 0);
  };
  const auto step_at = [=](Float x) -> Float {
    return is_float(dtype) ? gap_beside(dtype, static_cast<double>(x), x > 0) : 1;
  };
  each_block(task, [&](const BlockMap<Float>& block) { block.stairs(convert, step_at); });
}

template void compute_map(const Task<double>&);
template void compute_map(const Task<Real>&);
template void compute_cast(const Task<double>&);
template void compute_cast(const Task<Real>&);

}  // namespace assay::reference::defined
