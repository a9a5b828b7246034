// The conformance suite covers the convolutions' attributes pairwise. This reads the resolved
// problems, so it does not rest on the script that wrote them.
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <set>

#include "assay/ops/conv.hpp"
#include "tests/support/conformance.hpp"

namespace assay::test {
namespace {

using Levels = std::map<std::string, std::vector<std::string>>;
using Traits = std::map<std::string, std::string>;

Levels levels_of(const std::string& op) {
  const std::vector<std::string> no_yes = {"no", "yes"};
  Levels levels = {{"axes", {"1", "2", "3"}},
                   {"filter", {"1", "odd", "even"}},
                   {"stride", {"1", "2", "more"}},
                   {"pad", {"none", "symmetric", "asymmetric", "negative"}},
                   {"dilation", no_yes},
                   {"input_dilation", no_yes},
                   {"flip", no_yes},
                   {"groups", {"one", "several", "depthwise"}},
                   {"layout", {"nchw", "nhwc", "other"}},
                   {"type", {"f64", "f32", "tf32", "f16", "bf16"}},
                   {"alpha", no_yes}};
  if (op != "conv_backward_data") levels["bias"] = no_yes;
  if (op == "conv") {
    levels["type"].emplace_back("integer");
    levels["side"] = {"no", "yes", "in_place"};
    levels["activation"] = {"none", "relu"};
  }
  return levels;
}

std::string no_or_yes(bool holds) { return holds ? "yes" : "no"; }

Traits geometry_traits(const ConvGeometry& geometry) {
  const auto any = [&](auto holds) { return std::ranges::any_of(geometry.axes, holds); };
  Traits traits = {{"axes", concat(geometry.axes.size())},
                   {"filter", "1"},
                   {"stride", "1"},
                   {"pad", "none"},
                   {"dilation", no_or_yes(geometry.volume(&ConvAxis::dilation) > 1)},
                   {"input_dilation", no_or_yes(geometry.volume(&ConvAxis::input_dilation) > 1)},
                   {"flip", no_or_yes(any(&ConvAxis::flip))},
                   {"groups", "one"}};
  const int64_t taps = geometry.volume(&ConvAxis::taps);
  if (taps > 1) traits["filter"] = taps % 2 == 0 ? "even" : "odd";
  if (any([](auto axis) { return axis.stride == 2; })) traits["stride"] = "2";
  if (any([](auto axis) { return axis.stride > 2; })) traits["stride"] = "more";
  if (any([](auto axis) { return axis.pad.before > 0; })) traits["pad"] = "symmetric";
  if (any([](auto axis) { return axis.pad.before != axis.pad.after; }))
    traits["pad"] = "asymmetric";
  if (any([](auto axis) { return axis.pad.before < 0; })) traits["pad"] = "negative";
  if (geometry.groups > 1)
    traits["groups"] = geometry.group_channels() == 1 ? "depthwise" : "several";
  return traits;
}

Traits traits_of(const Problem& problem) {
  Traits traits = geometry_traits(conv_geometry(problem));
  const Tensor& data = problem[problem.op == "conv" ? "x" : "dy"];
  traits["layout"] = "other";
  if (has_layout(data, Layout::nhwc)) traits["layout"] = "nhwc";
  if (has_layout(data, Layout::nchw)) traits["layout"] = "nchw";
  traits["type"] = is_float(data.dtype) ? to_string(data.dtype) : "integer";
  if (problem.math == Math::tf32) traits["type"] = "tf32";
  traits["alpha"] = no_or_yes(problem.attribute<double>("alpha") != 1);
  traits["bias"] = no_or_yes(problem.find("bias") != nullptr || problem.find("dbias") != nullptr);
  if (problem.op == "conv") {
    traits["activation"] = problem.attribute<std::string>("activation");
    traits["side"] = no_or_yes(problem.find("side") != nullptr);
    if (!problem["y"].alias.empty()) traits["side"] = "in_place";
  }
  return traits;
}

/// Every pair of levels of two different factors, as in "axes=1 with flip=yes".
std::set<std::string> pairs_of(const Levels& levels) {
  std::set<std::string> pairs;
  for (auto first = levels.begin(); first != levels.end(); ++first) {
    for (auto second = std::next(first); second != levels.end(); ++second) {
      for (const std::string& a : first->second) {
        for (const std::string& b : second->second) {
          pairs.insert(concat(first->first, "=", a, " with ", second->first, "=", b));
        }
      }
    }
  }
  return pairs;
}

class PairwiseCover : public testing::TestWithParam<std::string> {};

TEST_P(PairwiseCover, Holds) {
  std::set<std::string> unmet = pairs_of(levels_of(GetParam()));
  for (const harness::Case& each : conformance_cases()) {
    if (each.problem.op != GetParam()) continue;
    Levels own;
    for (const auto& [factor, level] : traits_of(each.problem)) own[factor] = {level};
    for (const std::string& pair : pairs_of(own)) unmet.erase(pair);
  }
  EXPECT_THAT(unmet, testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Conformance, PairwiseCover,
                         testing::Values("conv", "conv_backward_data", "conv_backward_filter"),
                         [](const auto& op) { return op.param; });

}  // namespace
}  // namespace assay::test
