#include "plugin_api/src/spatial_attributes.hpp"

#include <algorithm>

namespace assay {
namespace {

/// With extents under 2^56 too, this keeps every coordinate that a kernel forms within 64 bits.
constexpr int64_t max_reach = int64_t{1} << 56;

Dims per_axis(const Problem& problem, const char* name, size_t axes) {
  const Attribute& value = problem.attributes.at(name);
  if (const auto* flag = std::get_if<bool>(&value)) return Dims(axes, *flag ? 1 : 0);
  if (const auto* number = std::get_if<int64_t>(&value)) return Dims(axes, *number);
  const Dims& list = std::get<Dims>(value);
  if (list.size() != axes) {
    refuse(name, name, " ", list, " has ", list.size(),
           " entries; expected one number, or one for each of the ", axes, " spatial axes");
  }
  return list;
}

}  // namespace

size_t spatial_axis_count(const Tensor& x) {
  if (x.rank() < 3 || x.rank() > 5) {
    refuse(x.name, x.name, " has the shape ", x.shape, "; expected N, C and 1 to 3 spatial axes");
  }
  return x.shape.size() - 2;
}

Dims per_axis_within(const Problem& problem, const char* name, size_t axes, int64_t least,
                     int64_t most) {
  Dims values = per_axis(problem, name, axes);
  for (const int64_t value : values) {
    if (value < least || value > most) {
      refuse(name, name, " is ", value, "; expected ", least, " to ", most);
    }
  }
  return values;
}

int64_t dilated_extent(int64_t count, int64_t step, const char* attribute) {
  if (count == 0) return 0;
  if (count - 1 > max_reach / step) {
    refuse(attribute, "an extent of ", count, " overflows with ", attribute, " ", step);
  }
  return (count - 1) * step + 1;
}

IntPair padding_of(const Problem& problem, size_t index, size_t axes, int64_t input, int64_t window,
                   int64_t stride) {
  const Attribute& value = problem.attributes.at("pad");
  IntPair pad{};
  if (std::holds_alternative<std::string>(value)) {
    const int64_t total =
        std::max<int64_t>((ceil_div(input, stride) - 1) * stride + window - input, 0);
    return {total / 2, total - total / 2};
  }
  if (const auto* pairs = std::get_if<IntPairs>(&value)) {
    if (pairs->size() != axes) {
      refuse("pad", "pad has ", pairs->size(), " pairs; expected one for each of the ", axes,
             " spatial axes");
    }
    pad = (*pairs)[index];
  } else {
    pad.before = pad.after = per_axis(problem, "pad", axes)[index];
  }
  for (const int64_t side : {pad.before, pad.after}) {
    if (side < -max_reach || side > max_reach) refuse("pad", "a pad of ", side, " overflows");
  }
  return pad;
}

}  // namespace assay
