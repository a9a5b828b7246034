#include "backends/common/expr/formulas.hpp"

#include "assay/op.hpp"

namespace assay::backend {

FormulaScope::FormulaScope(const Planning& planning) : planning_(planning) {
  for (size_t index = 0; index < planning.problem.operand_count(); ++index) {
    Tensor tensor = planning.problem.operand(index);
    // An op allows only what is safe in one expression: a result in the place of its own element.
    tensor.alias.clear();
    tensors_[tensor.name] = {tensor, operand_place(planning.problem, tensor.name)};
  }
}

Place FormulaScope::add_temporary(const std::string& name, const Dims& shape) {
  const Tensor tensor{.name = name,
                      .dtype = ordinary_accumulator(planning_.problem),
                      .shape = shape,
                      .alignment = ASSAY_WORKSPACE_ALIGNMENT};
  Place place = workspace_.take(product(shape) * size_of(tensor.dtype));
  tensors_[name] = {tensor, place};
  return place;
}

void FormulaScope::add_leading_axes(const std::string& name, int count) {
  Tensor& tensor = tensors_.at(name).first;
  tensor.shape.insert(tensor.shape.begin(), count, 1);
  tensor.strides.insert(tensor.strides.begin(), count, 0);
}

std::vector<Recipe> FormulaScope::plan(const std::string& formula,
                                       const std::vector<std::string>& inputs,
                                       const std::vector<std::string>& outputs,
                                       const Query& query) const {
  Problem fused{.op = "expr", .attributes = {{"formula", formula}}};
  for (const std::string& name : inputs) fused.inputs.push_back(tensors_.at(name).first);
  for (const std::string& name : outputs) fused.outputs.push_back(tensors_.at(name).first);
  fused = resolve(std::move(fused));

  std::vector<Place> places;
  for (size_t index = 0; index < fused.operand_count(); ++index) {
    places.push_back(tensors_.at(fused.operand(index).name).second);
  }
  return plan_subproblem({fused, query, planning_.device}, places, workspace_.bytes);
}

}  // namespace assay::backend
