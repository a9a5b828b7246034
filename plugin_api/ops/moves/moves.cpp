// Ops that move elements, or whole slices by index, and leave their bits as they are.
#include <algorithm>

#include "plugin_api/src/index_rules.hpp"
#include "plugin_api/src/type_rules.hpp"

namespace assay {
namespace {

/// An attribute with an entry for each axis of x; one integer stands for all.
Dims entry_per_axis(const Problem& problem, const std::string& name) {
  const Tensor& x = problem["x"];
  const Attribute& value = problem.attributes.at(name);
  const auto* list = std::get_if<Dims>(&value);
  Dims entries = list != nullptr ? *list : Dims(x.rank(), std::get<int64_t>(value));
  if (std::ssize(entries) != x.rank()) {
    refuse(name, name, " is ", entries, "; expected an entry for each axis of x ", x.shape);
  }
  return entries;
}

Dims permutation_of(const Problem& problem) {
  const Dims stated = entry_per_axis(problem, "perm");
  const int64_t rank = std::ssize(stated);
  Dims perm;
  for (const int64_t axis : stated) {
    const int64_t from_first = axis < 0 ? axis + rank : axis;
    if (from_first < 0 || from_first >= rank || std::ranges::count(perm, from_first) > 0) {
      refuse("perm", "perm is ", stated, "; expected each axis from 0 to ", rank - 1, " once");
    }
    perm.push_back(from_first);
  }
  return perm;
}

/// What the scales of x become in the operand that its elements move to or from.
std::optional<Quantization> moved_quantization(const Problem& problem) {
  std::optional<Quantization> quantization = problem["x"].quantization;
  if (!quantization || !quantization->per_axis()) return quantization;
  if (problem.op != "transpose") expect_one_scale(&problem["x"]);
  const Dims perm = permutation_of(problem);
  quantization->axis = static_cast<int>(std::ranges::find(perm, quantization->axis) - perm.begin());
  return quantization;
}

void check_moved_types(const Problem& problem) {
  for (const char* name : {"src", "y"}) {
    const Tensor* tensor = problem.find(name);
    if (tensor == nullptr) continue;
    expect_dtype(*tensor, {problem["x"].dtype}, "as x is; use cast to convert");
    if (tensor->quantization != moved_quantization(problem)) {
      refuse(name, name, " and x differ in scale or zero point; use rescale to convert");
    }
  }
}

OpDefinition move_op(std::string name, std::string summary, std::function<void(Problem&)> check) {
  return {
      .name = std::move(name),
      .summary = std::move(summary),
      .inputs = {{"x", "Of any type"}},
      .outputs = {{"y", "Of the type and scale of x"}},
      .suggest_type =
          [](const Problem& problem, Tensor& tensor) {
            if (tensor.name == "index") {
              tensor.dtype = DType::i64;
            } else if (tensor.name != "x") {
              tensor.dtype = problem["x"].dtype;
              tensor.quantization = moved_quantization(problem);
            }
          },
      .infer_shape = [](const Problem& problem, std::string_view) { return problem["x"].shape; },
      .check =
          [check = std::move(check)](Problem& problem) {
            check_moved_types(problem);
            check(problem);
          },
      .flops = [](const Problem&) { return 0.0; }};
}

/// `count` copies of `part`, side by side along `axis`, must lie within x at the offsets.
void check_window(Problem& problem, const Tensor& part, int64_t count, int axis) {
  const Tensor& x = problem["x"];
  if (part.rank() != x.rank()) {
    refuse(part.name, part.name, " is ", part.shape, "; expected the rank of x ", x.shape);
  }
  const Dims offsets = entry_per_axis(problem, "offsets");
  for (int each = 0; each < x.rank(); ++each) {
    const int64_t copies = each == axis ? count : 1;
    const bool starts_inside = offsets[each] >= 0 && offsets[each] <= x.shape[each];
    if (!starts_inside ||
        (copies > 0 && part.shape[each] > (x.shape[each] - offsets[each]) / copies)) {
      refuse("offsets", copies == 1 ? "" : concat(copies, " times "), part.name, " ", part.shape,
             " at the offsets ", offsets, " leaves x ", x.shape, " along axis ", each);
    }
  }
  const Tensor& whole = part.name == "y" ? x : problem["y"];
  const int64_t block = whole.channel_block;
  if (block > 1 && (offsets[1] % block != 0 || part.shape[1] % block != 0)) {
    refuse("offsets", part.name, " ", part.shape, " at the offsets ", offsets, " cuts a block of ",
           block, " channels of ", whole.name, "; use copy to change its layout");
  }
  problem.attributes["offsets"] = offsets;
}

int64_t only_as_much_of_x_as_y(const Problem& problem, const Tensor& tensor) {
  return (tensor.name == "x" ? problem["y"] : tensor).element_count();
}

/// An op that writes `written(problem)` elements over x, which y may take the place of.
OpDefinition writing_over_x(OpDefinition op, int64_t (*written)(const Problem&)) {
  op.outputs.front().may_alias = {"x"};
  op.elements_moved = [written](const Problem& problem, const Tensor& tensor) {
    const bool accumulates =
        problem.attributes.contains("accumulate") && problem.attribute<bool>("accumulate");
    if (problem["y"].alias.empty() || (tensor.name != "x" && tensor.name != "y")) {
      return tensor.element_count();
    }
    return tensor.name == "y" || accumulates ? written(problem) : 0;
  };
  return op;
}

OpDefinition transpose_op() {
  OpDefinition op = move_op("transpose", "Axis i of y is axis perm[i] of x", [](Problem& problem) {
    problem.attributes["perm"] = permutation_of(problem);
  });
  op.attributes = {{"perm", AttributeType::int_per_axis, std::nullopt, "Each axis of x once"}};
  op.infer_shape = [](const Problem& problem, std::string_view) {
    Dims shape;
    for (const int64_t axis : permutation_of(problem)) shape.push_back(problem["x"].shape[axis]);
    return shape;
  };
  return op;
}

OpDefinition extract_op() {
  OpDefinition op = move_op("extract", "A window of x; y states its shape",
                            [](Problem& problem) { check_window(problem, problem["y"], 1, 0); });
  op.attributes = {
      {"offsets", AttributeType::int_per_axis, std::nullopt, "Where the window starts in x"}};
  op.infer_shape = [](const Problem&, std::string_view) { return std::nullopt; };
  op.elements_moved = only_as_much_of_x_as_y;
  return op;
}

OpDefinition insert_op() {
  OpDefinition op = move_op("insert", "x with copies of src written over it", [](Problem& problem) {
    const int64_t count = problem.attribute<int64_t>("count");
    if (count < 0) refuse("count", "count is ", count, "; expected at least 0");
    if (count > 1 && problem["x"].rank() == 0) {
      refuse("count", "count is ", count, ", but x has no axis to lay copies along");
    }
    const int axis = indexed_axis(problem, problem["x"]);
    check_window(problem, problem["src"], count, axis);
    problem.attributes["axis"] = int64_t{axis};
  });
  op.inputs.push_back({"src", "Of the type and rank of x"});
  op.attributes = {
      {"offsets", AttributeType::int_per_axis, std::nullopt, "Where the first copy starts in y"},
      {"count", AttributeType::integer, int64_t{1}, "How many copies"},
      {"axis", AttributeType::integer, int64_t{0}, "Along which the copies lie side by side"}};
  return writing_over_x(op, [](const Problem& problem) {
    return problem["src"].element_count() * problem.attribute<int64_t>("count");
  });
}

OpDefinition gather_op() {
  OpDefinition op = move_op("gather", "Whole slices of x, as numpy.take", [](Problem& problem) {
    expect_indices(problem["index"]);
    expect_no_channel_blocks(problem);
    problem.attributes["axis"] = int64_t{indexed_axis(problem, problem["x"])};
  });
  op.inputs.push_back({"index", "i32 or i64, of any shape, which takes the place of the axis"});
  op.attributes = {{"axis", AttributeType::integer, int64_t{0}, "The axis of x that is indexed"}};
  op.infer_shape = [](const Problem& problem, std::string_view) {
    Dims shape = problem["x"].shape;
    const Dims& index = problem["index"].shape;
    const int axis = indexed_axis(problem, problem["x"]);
    if (!shape.empty()) shape.erase(shape.begin() + axis);
    shape.insert(shape.begin() + axis, index.begin(), index.end());
    return shape;
  };
  op.elements_moved = only_as_much_of_x_as_y;
  return op;
}

void check_scatter_slices(Problem& problem) {
  const Tensor& x = problem["x"];
  const Tensor& index = problem["index"];
  expect_indices(index);
  expect_no_channel_blocks(problem);
  if (index.rank() != 2 || index.shape[1] > x.rank()) {
    refuse("index", "index is ", index.shape, "; expected [M, R] with R at most ", x.rank(),
           ", the rank of x");
  }
  Dims slices(x.shape.begin() + index.shape[1], x.shape.end());
  slices.insert(slices.begin(), index.shape[0]);
  if (problem["src"].shape != slices) {
    refuse("src", "src is ", problem["src"].shape, "; expected ", slices,
           ", a slice of x for each row of index");
  }
  if (problem.attribute<bool>("accumulate") && (x.dtype == DType::boolean || x.quantization)) {
    refuse("x", "x is ", x.quantization ? "quantized" : "bool",
           "; accumulate expects floats or plain integers");
  }
}

OpDefinition scatter_slices_op() {
  OpDefinition op = move_op("scatter_slices", "x with the slices that index addresses replaced",
                            check_scatter_slices);
  op.inputs.push_back({"index", "[M, R], i32 or i64; each row addresses the first R axes of x"});
  op.inputs.push_back({"src", "M slices; of those with one address, the last wins"});
  op.attributes = {{"accumulate", AttributeType::boolean, false, "Adds all slices to x instead"}};
  op.flops = [](const Problem& problem) {
    const bool adds = problem.attribute<bool>("accumulate");
    return adds ? static_cast<double>(problem["src"].element_count()) : 0.0;
  };
  op.combination = Combination::sum;
  return writing_over_x(op, [](const Problem& problem) { return problem["src"].element_count(); });
}

}  // namespace

void define_moves(OpRegistry& registry) {
  for (const OpDefinition& op :
       {transpose_op(), extract_op(), insert_op(), gather_op(), scatter_slices_op()}) {
    registry[op.name] = op;
  }
}

}  // namespace assay
