#include "harness/fuzz/formula.hpp"

#include "assay/tensor.hpp"
#include "harness/fuzz/dice.hpp"
#include "reference/bounds/scalar_functions.hpp"

namespace assay::harness {
namespace {

/// One valid case: a few assignments over inputs that broadcast to one shape.
class RandomExpression : Dice {
 public:
  explicit RandomExpression(const std::string& name) : Dice(name), shape_(below(5)) {
    for (int64_t& extent : shape_) extent = one_of<int64_t>({1, 2, 3, 4, 5, 8, 9});
    if (shape_.empty()) return;
    shape_[below(std::ssize(shape_))] = one_of<int64_t>({7, 32, 33, 130});
    for (int64_t axis = 0; axis < std::ssize(shape_); ++axis) {
      if (chance(3)) axes_.push_back(axis);
    }
  }

  Keys keys() {
    std::string formula = "t = " + term(2);
    formula += " + " + input(shape_, any_dtype()) + "; ";
    has_t_ = true;
    formula += "y = " + term(3);
    Keys outputs = Keys().add("y", tensor(shape_, any_dtype()));
    if (chance(2)) outputs.add("t", tensor(shape_, any_dtype()));
    if (!axes_.empty() && chance(2)) {
      formula += "; r = " + reduction(1);
      outputs.add("r", Keys().add("dtype", "f32"));
    }
    const int64_t round_bits = chance(5) ? below(12) : -1;
    return operation_keys("expr",
                          {{"formula", formula}, {"round_bits", round_bits}, {"seed", below(1000)}},
                          inputs_, outputs);
  }

 private:
  static std::string call(std::string_view function, const std::vector<std::string>& arguments) {
    return concat(function, "(", join(arguments), ")");
  }

  std::string any_dtype() {
    if (chance(16)) return "f64";
    if (chance(16)) return one_of({"f8e4m3", "f8e5m2"});
    return chance(4) ? one_of({"i64", "i32", "i16", "i8", "u8", "bool"})
                     : one_of({"f32", "f32", "f32", "f16", "bf16"});
  }

  /// Dense, or transposed with gaps and an offset.
  Keys tensor(const Dims& shape, const std::string& dtype) {
    Keys keys = Keys().add("dtype", dtype).add("shape", shape);
    if (!chance(3)) return keys;
    Dims strides;
    int64_t stride = 1;
    for (const int64_t extent : shape) {
      strides.push_back(stride);
      stride = stride * extent + below(2);
    }
    return keys.add("strides", strides).add("offset", below(4));
  }

  std::string input(const Dims& shape, const std::string& dtype) {
    std::string name = concat("x", inputs_.entries.size());
    inputs_.add(name, tensor(shape, dtype));
    return name;
  }

  std::string indexed() {
    const int64_t axis = below(std::ssize(shape_));
    Dims others = shape_;
    if (chance(2)) {
      others.erase(others.begin() + axis);
      return concat("onehot(", input(others, "i64"), ", ", shape_[axis], ", ", axis, ")");
    }
    others[axis] = 1 + below(6);
    const std::string table = input(others, any_dtype());
    return concat("take(", table, ", ", input({shape_[axis]}, "i32"), ", ", axis, ")");
  }

  std::string leaf() {
    if (has_t_ && chance(3)) return "t";
    if (inputs_.entries.size() > 12 || chance(4))
      return one_of({"2", "-3", "0.37", "1e-2", "rand()"});
    if (!shape_.empty() && chance(5)) return indexed();
    Dims shape(shape_.begin() + (chance(3) ? below(std::ssize(shape_) + 1) : 0), shape_.end());
    for (int64_t& extent : shape) extent = chance(4) ? 1 : extent;
    return input(shape, any_dtype());
  }

  std::string reduction(int depth) {
    const std::string function =
        one_of({"reduce_sum", "reduce_mean", "reduce_max", "reduce_min", "argmax", "argmin"});
    return concat(function, "(t * ", term(depth), ", ", axes_, ")");
  }

  std::string term(int depth) {
    if (depth == 0 || chance(8)) return leaf();
    if (has_t_ && !axes_.empty() && chance(4)) return reduction(depth - 1);
    if (chance(12))
      return call("cast", {term(depth - 1), one_of({"f16", "f8e4m3", "i32", "u8", "i4"})});
    const reference::ScalarFunction* function =
        chance(2)
            ? reference::find_scalar_function(one_of({"add", "sub", "mul"}))
            : &reference::scalar_functions()[below(std::ssize(reference::scalar_functions()))];
    std::vector<std::string> arguments(function->arity);
    for (std::string& argument : arguments) argument = term(depth - 1);
    return call(function->name, arguments);
  }

  Dims shape_;
  Dims axes_;
  Keys inputs_;
  bool has_t_ = false;
};

}  // namespace

Keys random_expression(const std::string& seed) { return RandomExpression(seed).keys(); }

}  // namespace assay::harness
