#include "harness/verdict/conclusion.hpp"

namespace assay::harness {
namespace {

/// The inputs, by what the trials may do to them.
struct InputFreedom {
  InputFreedom(const Problem& problem, const std::vector<OperandData>& data) {
    for (size_t index = 0; index < problem.inputs.size(); ++index) {
      const Tensor& input = problem.inputs[index];
      any_is_empty |= input.element_count() == 0;
      const bool holds = is_fixed(problem, input, data[index]);
      any_varies |= !holds;
      if (holds && is_float(input.dtype)) fixed.push_back(input.name);
      if (data[index].range && is_float(input.dtype)) ranged.push_back(input.name);
    }
  }

  bool any_varies = false;
  bool any_is_empty = false;
  std::vector<std::string> fixed, ranged;  ///< Floats alone: integers widen no bound.
};

/// The trials of Assay's own ops reach every result that there can be. A definition's may not.
bool is_defined(const Problem& problem) { return problem.op == "expr" || !find_op(problem); }

std::string cause_and_cure(const Problem& problem, const InputFreedom& inputs) {
  if (!inputs.fixed.empty()) {
    return concat("fixed data gets the worst-case bound. Let the trials vary ", join(inputs.fixed),
                  ", or take shorter sums");
  }
  if (!inputs.ranged.empty()) {
    return concat("the range of ", join(inputs.ranged),
                  " leaves out the data that shows errors. Widen it, best to hold 0");
  }
  if (is_defined(problem)) {
    return "rounding errors in the definition are nearly as large as its result. Write it without "
           "a difference that cancels, give its inputs a range, or check it in parts";
  }
  return "the rounding that this problem and contract allow is nearly as large as the result. "
         "Take shorter sums, a finer output, or a stricter contract";
}

std::string percent(double share) { return concat(std::llround(100 * share), "%"); }

}  // namespace

void weigh_pass(const Problem& problem, const std::vector<OperandData>& data,
                const std::vector<Resolution>& resolutions, Verdict& verdict) {
  const InputFreedom inputs(problem, data);
  std::vector<std::string> doubts;
  for (size_t index = 0; index < resolutions.size(); ++index) {
    const Tensor& output = problem.outputs[index];
    const Resolution& resolution = resolutions[index];
    const bool is_stated = data[problem.inputs.size() + index].values.has_value();
    if (resolution.is_blank() && output.element_count() > 0 && is_defined(problem) &&
        inputs.any_varies && !inputs.any_is_empty && !is_stated) {
      verdict.resolution = reference::infinity;
      doubts.push_back(concat(output.name,
                              " is zero, infinite or NaN in every trial, which shows "
                              "no error. Give the inputs a range in which it is not, or if it "
                              "always is, state its values"));
      continue;
    }
    verdict.resolution = std::max(verdict.resolution, resolution.value());
    if (resolution.is_conclusive()) continue;
    doubts.push_back(concat(output.name, " would pass with every element ", "off by ",
                            resolution.value() < 1 ? percent(resolution.value()) : "its whole size",
                            ": ", cause_and_cure(problem, inputs)));
  }
  verdict.passed = doubts.empty();
  verdict.inconclusive = !verdict.passed;
  verdict.message = join(doubts, "; ");
}

}  // namespace assay::harness
