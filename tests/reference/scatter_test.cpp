// The oracle of the gathers and scatters along an axis.
#include <gmock/gmock.h>

#include "reference/oracle.hpp"
#include "tests/reference/problems.hpp"

namespace assay::test {
namespace {

using reference::Array;

/// Along the one axis of x.
Problem line_scatter(const std::string& reduce, int64_t slots, int64_t entries,
                     DType dtype = DType::f32, bool include_self = true, bool backward = false) {
  std::vector<Tensor> inputs = {
      {"x", dtype, {slots}}, {"index", DType::i64, {entries}}, {"src", dtype, {entries}}};
  const Attributes attributes = {
      {"axis", int64_t{0}}, {"reduce", reduce}, {"include_self", include_self}};
  if (!backward) return make_problem("scatter_elements", inputs, {{"y", dtype}}, attributes);
  inputs.push_back({"dy", dtype, {slots}});
  return make_problem("scatter_elements_backward", inputs, {{"dx", dtype}, {"dsrc", dtype}},
                      attributes);
}

reference::Inputs scatter_inputs(const Problem& problem, const reference::DataSet& set) {
  reference::Inputs inputs;
  for (const Tensor& input : problem.inputs)
    inputs.push_back(set.make(input, reference::Random(1)));
  return inputs;
}

/// What a sequential kernel does to a slot for each entry.
using SlotStep = std::function<double(double slot, double term, int64_t position)>;

/// The data sets that such a kernel fails.
std::vector<std::string> sets_failed_by(const Problem& problem, const SlotStep& step,
                                        const Contract& contract = {}) {
  const reference::Oracle& oracle = reference::oracle_for(problem.op);
  std::vector<std::string> failed;
  for (const reference::DataSet& set : oracle.data_sets(problem)) {
    const reference::Inputs inputs = scatter_inputs(problem, set);
    Array y = inputs[0];
    for (int64_t position = 0; position < inputs[1].size(); ++position) {
      const int64_t slot = (inputs[1].integer(position) + y.size()) % y.size();
      y.set_real(slot, step(y.real(slot), inputs[2].real(position), position));
    }
    const auto expected = oracle.expect(problem, inputs, set.kind);
    bool passed = true;
    for (int64_t slot = 0; slot < y.size(); ++slot) {
      passed = passed && reference::check_element(expected[0], y, slot, contract).passed;
    }
    if (!passed) failed.push_back(set.name);
  }
  return failed;
}

double add_to_slot(double slot, double term, int64_t /*position*/) { return slot + term; }

TEST(ScatterOracle, PassesSequentialKernels) {
  for (const int64_t entries : {60, 20000}) {
    EXPECT_THAT(sets_failed_by(line_scatter("add", 40, entries), add_to_slot), testing::IsEmpty());
    EXPECT_THAT(sets_failed_by(line_scatter("mul", 40, entries),
                               [](double slot, double term, int64_t) { return slot * term; }),
                testing::IsEmpty());
  }
}

TEST(ScatterOracle, CatchesOneLostUpdateAmongMany) {
  const auto lost = testing::IsSupersetOf({"exact", "equal indices"});
  EXPECT_THAT(sets_failed_by(line_scatter("add", 3, 20000),
                             [](double slot, double term, int64_t position) {
                               return position == 777 ? slot : slot + term;
                             }),
              lost);
  EXPECT_THAT(sets_failed_by(line_scatter("mul", 3, 20000),
                             [](double slot, double term, int64_t position) {
                               return position == 777 ? slot : slot * term;
                             }),
              lost);
}

TEST(ScatterOracle, CatchesRoundingTo16BitsAtEachStep) {
  EXPECT_THAT(sets_failed_by(line_scatter("add", 40, 200, DType::f16), add_to_slot),
              testing::Contains("real"));
}

TEST(ScatterOracle, PassesFlushingOnlyIfDeclared) {
  const auto flushing = [](double slot, double term, int64_t) {
    const auto flushed = [](double value) { return std::abs(value) < 0x1p-126 ? 0 : value; };
    return flushed(flushed(slot) + flushed(term));
  };
  const Problem problem = line_scatter("add", 40, 200);
  EXPECT_THAT(sets_failed_by(problem, flushing), testing::Contains("subnormal"));
  EXPECT_THAT(sets_failed_by(problem, flushing, {.flushes_subnormals = true}), testing::IsEmpty());
}

TEST(ScatterOracle, CatchesAMaximumThatLosesNaN) {
  EXPECT_THAT(
      sets_failed_by(line_scatter("max", 40, 200),
                     [](double slot, double term, int64_t) { return std::fmax(slot, term); }),
      testing::ElementsAre("edges"));
}

TEST(ScatterOracle, CatchesAnEarlierDuplicateThatWins) {
  EXPECT_THAT(sets_failed_by(line_scatter("assign", 40, 200),
                             [](double slot, double term, int64_t position) {
                               return position == 199 ? slot : term;
                             }),
              testing::Contains("equal indices"));
}

/// The slope of the sum of y times dy, along one element of an input.
double scatter_slope(const Problem& forward, reference::Inputs inputs, size_t input,
                     int64_t element) {
  constexpr double step = 1e-6;
  const double centre = inputs[input].real(element);
  double difference = 0;
  for (const double side : {1.0, -1.0}) {
    inputs[input].set_real(element, centre + side * step);
    const Array y = reference::evaluate(forward, inputs).front();
    for (int64_t slot = 0; slot < y.size(); ++slot) {
      difference += side * y.real(slot) * inputs[3].real(slot);
    }
  }
  return difference / (2 * step);
}

TEST(ScatterOracle, PassesALoneFactorsGradientThatIsDividedOutOfItsProduct) {
  const Problem problem = line_scatter("mul", 1, 1, DType::f32, false, true);
  const reference::Oracle& oracle = reference::oracle_for(problem.op);
  const reference::DataSet set = oracle.data_sets(problem).front();
  const reference::Inputs inputs = scatter_inputs(problem, set);
  const auto expected = oracle.expect(problem, inputs, set.kind);
  const auto passes = [&](double factor) {
    Array dsrc = inputs[3];
    dsrc.set_real(0, factor * dsrc.real(0));
    return reference::check_element(expected[1], dsrc, 0, {}).passed;
  };
  EXPECT_TRUE(passes(1 + 0x1p-23));
  EXPECT_FALSE(passes(1 + 0x1p-19));
}

TEST(ScatterOracle, GradientsPassFiniteDifferences) {
  for (const char* reduce : {"assign", "add", "mul", "mean", "min", "max"}) {
    for (const bool include_self : {true, false}) {
      const Problem forward = line_scatter(reduce, 7, 11, DType::f64, include_self);
      const Problem backward = line_scatter(reduce, 7, 11, DType::f64, include_self, true);
      reference::Inputs inputs =
          scatter_inputs(backward, reference::oracle_for(backward.op).data_sets(backward).front());
      inputs[2].set_real(4, 0);
      const std::vector<Array> gradients = reference::evaluate(backward, inputs);
      for (const size_t output : {0, 1}) {
        for (int64_t element = 0; element < gradients[output].size(); ++element) {
          EXPECT_NEAR(gradients[output].real(element),
                      scatter_slope(forward, inputs, 2 * output, element), 1e-8)
              << reduce << ", include_self " << include_self << ", output " << output;
        }
      }
    }
  }
}

TEST(GatherElementsOracle, GradientIsTheTransposeOfTheGather) {
  const Tensor index{"index", DType::i64, {4}};
  const Attributes axis = {{"axis", int64_t{0}}};
  const Array places = array_of(DType::i64, {2, -1, 0, 2});
  const Problem forward =
      make_problem("gather_elements", {{"x", DType::f32, {3}}, index}, {{"y"}}, axis);
  EXPECT_THAT(values_of(reference::evaluate(forward, {array_of(DType::f32, {5, 6, 7}), places})[0]),
              testing::ElementsAre(7, 7, 5, 7));
  const Problem backward =
      make_problem("gather_elements_backward", {{"dy", DType::f32, {4}}, index},
                   {{"dx", DType::f32, {3}}}, axis);
  EXPECT_THAT(
      values_of(reference::evaluate(backward, {array_of(DType::f32, {1, 2, 4, 8}), places})[0]),
      testing::ElementsAre(4, 0, 11));
}

}  // namespace
}  // namespace assay::test
