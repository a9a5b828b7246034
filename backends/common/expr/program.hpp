// An expression as the statements of expr_steps.cl, before anything is known of a device.
#pragma once

#include <string>
#include <vector>

#include "backends/common/recipe.hpp"

namespace assay::backend::fused {

/// A linear function of an element's coordinates: an offset in an operand, or else a count.
struct View {
  Tensor tensor;
  enum class Use { count, read, write } use = Use::count;
  int64_t element_bytes = size_of(tensor.dtype);
  int64_t pitch = 0;  ///< Of a `take`: the stride of the axis that its index addresses.

  bool operator==(const View&) const = default;
};

/// One statement, which sets the value that `value_name` gives for its number.
struct Step {
  enum class Kind { let, count, load, take, draw, reduce, store };
  Kind kind = Kind::let;
  std::string type;       ///< In the kernel.
  int64_t bytes = 0;      ///< Of that type; of a reduction, the most that its total can take.
  std::string arguments;  ///< Those that follow the value and the view.
  std::vector<int> operands;
  int view = -1;
  std::string reduction;  ///< The op and its operand's type, for expr_totals.cl.

  bool operator==(const Step&) const = default;
};

/// Memory that the kernel is given.
struct Buffer {
  std::string name, type;
  Place place;
};

struct Program {
  std::vector<Step> steps;  ///< Each after its operands; no load follows a store. May be empty.
  std::vector<View> views;
  std::vector<Buffer> buffers;  ///< In order of first use: the problem's names play no part.
  Dims integers;                ///< Constants, which are arguments of the kernel.
  std::vector<double> reals;
  DType real = DType::f32;
  bool fixed_point = false;

  Dims shape;  ///< With no extent of 0.
  /// The reduced axes are swept, or all of them if nothing is reduced.
  std::vector<int> kept_axes, swept_axes;
  bool reduces = false;
  int64_t largest_index = 0;  ///< Of any element or offset.
};

inline std::string value_name(size_t step) { return concat("v", step); }
inline std::string operand_name(size_t number) { return concat("operand", number); }

Program program_of(const Problem& problem);

}  // namespace assay::backend::fused
