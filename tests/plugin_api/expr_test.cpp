// The graph that a text gives, and the texts and problems that are refused.
#include "assay/ops/expr.hpp"

#include "tests/plugin_api/problems.hpp"

namespace assay::test {
namespace {

Problem expr_of(const std::string& text, const std::string& notation = "formula",
                const Dims& shape = {4, 6}) {
  return problem_of("expr",
                    {tensor("a", {4, 6}), tensor("b", {6}), tensor("c", {5}),
                     tensor("i", {4}, DType::i32), tensor("deep", Dims(8, 1), DType::i64)},
                    {tensor("y", shape)}, {{notation, text}});
}

expr::Graph graph_of_text(const std::string& text, const std::string& notation = "formula") {
  return expr::graph_of(resolve(expr_of(text, notation)));
}

std::string repeated(const std::string& text, int count) {
  return join(std::vector(count, text), "");
}

TEST(ExprGraph, MergesRepeatedOperandsAndSubexpressions) {
  const expr::Graph graph = graph_of_text("exp(a - b) / reduce_sum(exp(a - b), 1) + a");
  EXPECT_EQ(graph.nodes.size(), 7);
  EXPECT_EQ(graph.reduced_axes, Dims{1});
  EXPECT_EQ(graph.nodes[1].shape, (Dims{1, 6}));
}

TEST(ExprGraph, KeepsItsStructureWithOtherConstantsAndInEitherNotation) {
  const expr::Graph graph = graph_of_text("a * 2.5 + 0.1");
  EXPECT_EQ(graph.nodes, graph_of_text("a * 1 + 1").nodes);
  EXPECT_EQ(graph.nodes, graph_of_text("a 0 mul -3 +", "postfix").nodes);
  EXPECT_EQ(graph.constants, (std::vector<expr::Constant>{2.5, double{0.1F}}));
}

TEST(ExprGraph, DropsWhatNoOutputNeedsAndStillCountsItsDraws) {
  const expr::Graph graph = graph_of_text("t = reduce_sum(rand() * 3, 0); y = a * rand()");
  ASSERT_EQ(graph.nodes.size(), 3);
  EXPECT_EQ(graph.nodes[1].site, 1);
  EXPECT_TRUE(graph.constants.empty() && graph.reduced_axes.empty());
}

TEST(ExprRefusals, SayWhereInAFormula) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {" ", "column 2: expected a number, a name or '(', not the end"},
      {"a +", "column 4: expected a number"},
      {"(a + b", "column 7: expected an operator or ')'"},
      {"a b", "column 3: expected an operator"},
      {"t = a b", "column 7: expected an operator or ';', not 'b'"},
      {"a; y = b", "column 4: expected an operator, or the end"},
      {"a ** b", "column 4: expected a number, a name or '(', not '*'"},
      {"a + \"", "column 5: expected a number"},
      {"a < b < a", "column 7: comparisons do not chain"},
      {"a * 1.2.3", "column 5: '1.2.3' is not a number"},
      {"a * 2b", "column 5: '2b' is not a number"},
      {"a * 1e999", "column 5: '1e999' is not a number"},
      {"a \xc3\x97 b", "column 3: the byte 195"},
      {"t = a\ny = t + bb", "line 2, column 9: unknown name 'bb'"},
      {"y = t; t = a", "column 5: unknown name 't'"},
      {"a * round_bits", "column 5: unknown name"},
      {"a + sqr(b)", "column 5: unknown function 'sqr'"},
      {"min(a)", "column 1: min takes 2 arguments, not 1"},
      {"a + [1]", "column 5: a list can only name axes"},
      {"a + c", "column 5: c [5] does not broadcast with [4, 6]"},
      {"reduce_sum(a, 0) + reduce_max(a, 1)", "column 20: reduce_max is over the axes [1]"},
      {"reduce_sum(a, 2)", "column 15: there is no axis 2 at rank 2"},
      {"reduce_sum(a, [1, -1])", "column 15: the axes are [1, 1]"},
      {"reduce_sum(a, b)", "column 15: the axis must be a constant integer"},
      {"take(a + 1, i, 0)", "column 8: what take reads must be the name of an input"},
      {"take(a, b, 0)", "column 9: the index b is f32"},
      {"take(a, deep, 0)", "column 1: take has the rank 9"},
      {"onehot(i, -6, 1)", "column 1: the depth of onehot is -6"},
      {"cast(a, f8)", "column 9: expected a dtype"},
      {"cast(a, f64)", "column 1: arithmetic is f32 unless an input is f64"},
      {repeated("(", 65) + "a" + repeated(")", 65), "column 66: nested more than 64 deep"},
      {repeated("-", 8000) + "a", "column 66: nested more than 64 deep"},
      {"a" + repeated(" ", 8192), "column 8193: the text has 8193 characters"},
      {"a" + repeated("+a", 512), "column 1024: more than 512 distinct values"},
      {repeated("reduce_sum(a+", 17) + "a" + repeated(",1)", 17), "column 1: more than 16"},
  };
  for (const auto& [text, message] : faults) {
    SCOPED_TRACE(text.substr(0, 60));
    expect_refusal(expr_of(text), "formula", {"formula, " + message});
  }
  EXPECT_NO_THROW(resolve(expr_of(repeated("(", 64) + "a" + repeated(")", 64))));
  EXPECT_NO_THROW(resolve(expr_of("a" + repeated("+a", 511))));
}

TEST(ExprRefusals, SayWhereInPostfix) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"a add", "column 3: add takes 2 from a stack of 1"},
      {"a b", "column 4: the text leaves 2 values"},
      {"=t", "column 1: =t takes 1 from a stack of 0"},
      {"a q mul", "column 3: unknown name 'q'"},
      {"a sum:1", "column 3: unknown function 'sum'"},
      {"a exp:1", "column 3: exp takes 1 argument, not 2"},
      {"a reduce_sum:", "column 14: '' is not a number"},
      {repeated("a ", 65), "column 129: the stack is more than 64 deep"},
  };
  for (const auto& [text, message] : faults) {
    SCOPED_TRACE(text);
    expect_refusal(expr_of(text, "postfix"), "postfix", {"postfix, " + message});
  }
}

TEST(ExprRefusals, OfOperandsAndAttributes) {
  expect_refusal(expr_of(""), "formula", {"either formula or postfix"});
  expect_refusal(expr_of("t = a"), "y", {"unknown output 'y'"});
  expect_refusal(expr_of("a", "formula", {1, 6}), "y", {"[1, 6]", "expected [4, 6]"});
  expect_refusal(expr_of("onehot(i, 4611686018427387904, 1)", "formula", {}), "the expression", {});
  expect_refusal(problem_of("expr", {tensor("x", {2, 0})}, {tensor("y", {2, 1})},
                            {{"formula", "reduce_max(x, 1)"}}),
                 "formula", {"reduce_max of no elements"});

  const auto changed = [](const auto& change) {
    Problem problem = expr_of("a");
    change(problem);
    return problem;
  };
  expect_refusal(changed([](Problem& it) { it.attributes["postfix"] = "a"; }), "formula",
                 {"not both"});
  expect_refusal(changed([](Problem& it) { it.attributes["round_bits"] = 53; }), "round_bits",
                 {"53"});
  expect_refusal(changed([](Problem& it) { it.inputs[1] = quantized("b", {6}); }), "b", {"scale"});
  expect_refusal(changed([](Problem& it) { it.inputs[1].name = "seed"; }), "seed", {"i64 []"});
  expect_refusal(changed([](Problem& it) {
                   while (it.inputs.size() < 32)
                     it.inputs.push_back(tensor(concat(it.inputs.size()), {}));
                 }),
                 "y", {"operand 33", "limit is 32"});
}

TEST(ExprAliases, AreRefusedWhereAnotherElementStillNeedsTheInput) {
  Problem taken = expr_of("take(a, i, 0)");
  taken.outputs[0].alias = "a";
  expect_refusal(taken, "y", {"read through take"});

  Problem shared = expr_of("y = a + b; z = b + 1");
  shared.outputs.push_back(tensor("z", {6}));
  shared.outputs[1].alias = "b";
  expect_refusal(shared, "z", {"b, which is broadcast"});
  shared.attributes["formula"] = "y = a; z = b + 1";
  shared.outputs[0].alias = "a";
  EXPECT_NO_THROW(resolve(shared));

  shared.outputs[1] = shared.outputs[0];
  shared.outputs[1].name = "z";
  expect_refusal(shared, "y", {"another output overwrites"});
}

}  // namespace
}  // namespace assay::test
