// `assay import` on a model, which is written here in protobuf's text form.
#include <gmock/gmock.h>

#include "assay/files.hpp"
#include "harness/cases/load.hpp"
#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/temporary_folder.hpp"

namespace assay::test {
namespace {

using testing::HasSubstr;

/// The weights are in a file that is not there. Resize has no op, so libonnx must infer its shape.
constexpr const char* small_network = R"(
  input {name: "x" type {tensor_type {elem_type: 1 shape {
    dim {dim_param: "batch"} dim {dim_value: 4} dim {dim_value: 6} dim {}}}}}
  initializer {name: "w" data_type: 1 dims: [4, 4, 1, 1] data_location: EXTERNAL}
  initializer {name: "fc" data_type: 1 dims: [5, 4] data_location: EXTERNAL}
  initializer {name: "scales" data_type: 1 dims: 4 float_data: [1, 1, 2, 3]}
  initializer {name: "axes" data_type: 7 dims: 2 int64_data: [2, 3]}
  initializer {name: "rest" data_type: 7 dims: 1 int64_data: -1}
  node {name: "first" op_type: "Conv" input: ["x", "w"] output: "a"}
  node {name: "second" op_type: "Conv" input: ["a", "w"] output: "b"}
  node {name: "up" op_type: "Resize" input: ["b", "", "scales"] output: "c"}
  node {op_type: "ReduceMean" input: ["c", "axes"] output: "d"}
  node {op_type: "Shape" input: "d" output: "n" attribute {name: "end" type: INT i: 1}}
  node {op_type: "Concat" input: ["n", "rest"] output: "s" attribute {name: "axis" type: INT i: 0}}
  node {op_type: "Reshape" input: ["d", "s"] output: "e"}
  node {op_type: "Gemm" input: ["e", "fc"] output: "f" attribute {name: "transB" type: INT i: 1}}
  node {op_type: "Mine" domain: "other" input: "f" output: "g"}
  node {op_type: "Relu" input: "g" output: "y"}
  output {name: "y"})";

/// Each of `extents` is a number, or a name in quotes.
std::string port(const std::string& field, const std::string& name,
                 const std::vector<std::string>& extents, int type = 1) {
  std::string shape;
  for (const std::string& extent : extents) {
    shape += concat("dim {", extent.starts_with('\'') ? "dim_param: " : "dim_value: ", extent, "}");
  }
  return concat(field, " {name: '", name, "' type {tensor_type {elem_type: ", type, " shape {",
                shape, "}}}}");
}

constexpr const char* final_relu =
    "node {op_type: 'Relu' input: 't' output: 'y'} output {name: 'y'}";

class OnnxModelFile : public testing::Test {
 protected:
  void SetUp() override {
    if (!exists(plugin_path("reference").replace_filename("onnx_reader.so"))) {
      GTEST_SKIP() << "the build left out the ONNX reader";
    }
  }

  /// `more` holds the model's other fields.
  void encode(int opset, const std::string& graph, const std::string& more = "") const {
    const std::string text =
        concat("opset_import {version: ", opset, "} graph {", graph, "}", more);
    const Outcome encoded = run_command({ASSAY_ONNX_ENCODER, text, model});
    EXPECT_EQ(encoded.status, 0) << encoded;
  }
  Outcome import_model(std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"import", model, "-o", spec, "--force"});
    return run_assay(options);
  }
  Outcome import_network(int opset, const std::string& extents) const {
    encode(opset, small_network);
    return import_model({"--dim", extents});
  }
  Problem last_layer() const { return harness::load_specs({spec}).back().problem; }

  const TemporaryFolder folder;
  const std::filesystem::path model = folder / "net.onnx";
  const std::filesystem::path spec = folder / "net.yaml";
};

TEST_F(OnnxModelFile, GivesItsDistinctLayersWithTheirShapes) {
  const Outcome outcome = import_network(20, "batch=3");
  EXPECT_EQ(outcome.out,
            "2 left out, as Assay has no such op: Resize, other.Mine\n"
            "1 left out, as the shape of an input is unknown: Relu\n"
            "the extent x:3 is taken as 1; --dim sets it\n"
            "the shape that other.Mine gives is unknown; set it with --shape 'g=NxNx...:TYPE'\n"
            // Of 1,152 + 432 + 120 that are taken, and 432 of Resize.
            "took 7 of 10 nodes (70%) and 79.7% of the FLOPs; the FLOPs of 2 nodes are unknown and "
            "not counted\n"
            "3 distinct of 4 layers written to " +
                spec.string() + "\n");
  const std::vector<harness::Case> cases = harness::load_specs({spec});
  ASSERT_EQ(cases.size(), 3);
  EXPECT_EQ(cases[0].id, "net/Conv_1");
  EXPECT_EQ(cases[1].problem["x"].shape, (Dims{3, 4, 12, 3}));
  EXPECT_EQ(cases[2].problem["b"].strides, (Dims{1, 4}));
  EXPECT_EQ(cases[2].problem["y"].shape, (Dims{3, 5}));
  EXPECT_EQ(cases[0].count, 2);
  EXPECT_EQ(cases[1].count, 1);
  EXPECT_EQ(run_assay({"run", spec, "--backend", "reference", "--strict"}).status, 0);
}

TEST_F(OnnxModelFile, TheUserGivesAShapeThatDependsOnData) {
  encode(15, port("input", "length", {}) + R"(
    initializer {name: 'one' data_type: 1 float_data: 1}
    node {op_type: 'Range' input: ['one', 'length', 'one'] output: 't'})" +
                 final_relu);
  EXPECT_THAT(import_model().out, HasSubstr("Range gives is unknown; set it with --shape 't=N'"));
  ASSERT_EQ(import_model({"--shape", "t=200"}).status, 0);
  EXPECT_EQ(last_layer()["x"].shape, Dims{200});
  EXPECT_THAT(import_model({"--shape", "t=2x3"}).err,
              HasSubstr("the model calls for --shape 't=N'"));
  EXPECT_THAT(import_model({"--shape", "t=2", "--shape", "y=3"}).err, HasSubstr("makes y f32[2]"));
  EXPECT_THAT(import_model({"--shape", "u=2"}).err, HasSubstr("no input or node"));
  for (const char* bad : {"t", "t=2,3", "t=-1", "t=2:real"}) {
    EXPECT_THAT(import_model({"--shape", bad}).err, HasSubstr("expected a tensor")) << bad;
  }
}

TEST_F(OnnxModelFile, TheLayersAfterAnUnknownOpAreKept) {
  const std::string x = port("input", "x", {"'n'", "3"}, 10);
  encode(29, x + "node {op_type: 'Expm1' input: 'x' output: 't'}" + final_relu);
  ASSERT_EQ(import_model({"--dim", "n=2"}).status, 0);
  EXPECT_EQ(last_layer()["x"].shape, (Dims{2, 3}));

  const std::string unknown = x + R"(
    node {op_type: 'Concat' input: ['x', 'x'] output: 'both' attribute {name: 'axis' type: INT i: 0}}
    node {op_type: 'Mine' domain: 'other' input: 'both' output: 't'})" +
                              final_relu;
  encode(20, unknown + port("value_info", "both", {"'2*n'", "3"}, 10) +
                 port("value_info", "t", {"5", "'2*n'"}, 10));
  ASSERT_EQ(import_model({"--dim", "n=2"}).status, 0);
  EXPECT_EQ(last_layer()["x"].shape, (Dims{5, 4}));

  encode(20, unknown);
  EXPECT_THAT(import_model({"--shape", "t=7"}).err, HasSubstr("add it, as in 7:f32"));
  ASSERT_EQ(import_model({"--shape", "t=7:bf16"}).status, 0);
  EXPECT_EQ(last_layer()["x"].dtype, DType::bf16);
}

TEST_F(OnnxModelFile, AnStftHasItsFramesAndHalfTheBins) {
  encode(17, port("input", "x", {"1", "120", "1"}) + R"(
    initializer {name: 'step' data_type: 7 int64_data: 5}
    initializer {name: 'frame' data_type: 7 int64_data: 20}
    node {op_type: 'STFT' input: ['x', 'step', '', 'frame'] output: 't'})" +
                 final_relu);
  ASSERT_EQ(import_model().status, 0);
  EXPECT_EQ(last_layer()["x"].shape, (Dims{1, 21, 11, 2}));
}

TEST_F(OnnxModelFile, ANewerAttributeIsReadOrLeavesItsNodeOut) {
  encode(20, port("input", "x", {"2", "3"}) + R"(
    node {op_type: 'Gelu' input: 'x' output: 'a' attribute {name: 'approximate' type: STRING s: 'tanh'}}
    node {op_type: 'Gelu' input: 'a' output: 't' attribute {name: 'novel' type: INT i: 1}})" +
                 final_relu);
  EXPECT_THAT(import_model().out, HasSubstr("lacks a mode: Gelu with novel\ntook 2 of 3 nodes"));
  EXPECT_THAT(read_file(spec), HasSubstr("approximate: tanh"));
}

TEST_F(OnnxModelFile, AnEmptyListOfAxesMeansAll) {
  encode(13, port("input", "x", {"2", "3"}) + R"(
    node {op_type: 'ReduceMax' input: 'x' output: 'y' attribute {name: 'axes' type: INTS}}
    output {name: 'y'})");
  ASSERT_EQ(import_model().status, 0);
  EXPECT_EQ(last_layer()["y"].shape, (Dims{1, 1}));
}

TEST_F(OnnxModelFile, ScalesComeFromTheFileBesideItAndGiveTheType) {
  const auto import_with_scale_in = [&](const std::string& location) {
    encode(19, concat(port("input", "x", {"4"}, 3), R"(
      initializer {name: 's' data_type: 10 data_location: EXTERNAL
                   external_data {key: 'offset' value: '3'}
                   external_data {key: 'location' value: ')",
                      location, R"('}}
      node {op_type: 'DequantizeLinear' input: ['x', 's'] output: 't'})",
                      final_relu));
    return import_model();
  };
  // Without its file the scale is an input, which Assay makes up.
  EXPECT_THAT(import_with_scale_in("net.data").out, HasSubstr("took 2 of 2 nodes"));
  EXPECT_EQ(harness::load_specs({spec}).front().problem["scale"].dtype, DType::f16);
  EXPECT_EQ(last_layer()["x"].dtype, DType::f16);
  folder.write("net.data", std::string("abc\x00\x34", 5));
  ASSERT_EQ(import_with_scale_in("net.data").status, 0);
  const Problem dequantize = harness::load_specs({spec}).front().problem;
  EXPECT_EQ(dequantize["x"].scale(), 0.25);
  EXPECT_EQ(dequantize["y"].dtype, DType::f16);
  folder.write("short.data", "abcd");
  EXPECT_THAT(import_with_scale_in("short.data").err, HasSubstr("short.data lacks the data of s"));
  for (const std::string& outside :
       {std::string("sub/../../net.data"), (folder / "net.data").string()}) {
    EXPECT_THAT(import_with_scale_in(outside).err, HasSubstr("lies outside its folder"));
  }
}

TEST_F(OnnxModelFile, FunctionsAndBranchesOnShapesAreFollowed) {
  const std::string call =
      "op_type: 'Block' domain: 'local' attribute {name: 'along' type: INT i: 0}";
  const std::string graph = concat(port("input", "x", {"2", "3"}), R"(
    initializer {name: 'six' data_type: 7 int64_data: 6}
    node {op_type: 'Size' input: 'x' output: 'size'}
    node {op_type: 'Equal' input: ['size', 'six'] output: 'fits'}
    node {op_type: 'If' input: 'fits' output: 'a'
          attribute {name: 'else_branch' type: GRAPH g {output {name: 'x'}}}
          attribute {name: 'then_branch' type: GRAPH
                     g {node {)",
                                   call, R"( input: 'x' output: 'b'} output {name: 'b'}}}}
    node {)",
                                   call, " input: 'a' output: 't'}", final_relu);
  const std::string function = "functions {name: 'Block' domain: 'local' input: 'x' output: 'y' ";
  encode(17, graph, function + R"(
    node {op_type: 'Neg' input: 'x' output: 'a'}
    node {op_type: 'Concat' input: ['x', 'a'] output: 'y'
          attribute {name: 'axis' type: INT ref_attr_name: 'along'}}})");
  EXPECT_THAT(import_model().out, HasSubstr("took 8 of 8 nodes (100%)"));
  EXPECT_EQ(last_layer()["x"].shape, (Dims{8, 3}));
  encode(17, graph, concat(function, "node {", call, " input: 'x' output: 'y'}}"));
  EXPECT_THAT(import_model().err, HasSubstr("call each other without end"));
}

TEST_F(OnnxModelFile, IndicesThatAreComputedAsItRunsStayInRange) {
  encode(15, port("input", "x", {"3", "5"}) + R"(
    node {op_type: 'NonZero' input: 'x' output: 'found'}
    node {op_type: 'Transpose' input: 'found' output: 'places'}
    node {op_type: 'GatherND' input: ['x', 'places'] output: 't'})" +
                 final_relu);
  EXPECT_THAT(import_model().out, HasSubstr("NonZero is taken to find every element"));
  EXPECT_EQ(last_layer()["x"].shape, Dims{15});
  EXPECT_EQ(run_assay({"run", spec, "--backend", "reference", "--strict"}).status, 0);
}

TEST_F(OnnxModelFile, ModelsOfOneFileNameRunTogether) {
  encode(17, port("input", "t", {"2"}) + final_relu);
  std::vector<std::string> list{"list"};
  for (const char* name : {"a", "b/onnx"}) {
    create_directories(folder / name);
    copy_file(model, folder / name / "model.onnx");
    list.push_back(folder / name / "model.yaml");
    run_assay({"import", folder / name / "model.onnx", "-o", list.back()});
  }
  import_model({"--name", "mine"});
  list.push_back(spec);
  EXPECT_EQ(run_assay(list).out, "a/model/Relu_1\nb/model/Relu_1\nmine/Relu_1\n");
}

TEST_F(OnnxModelFile, AnOpsetOfTheFutureIsNotGuessedAt) {
  const Outcome outcome = import_network(99, "x:3=2");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out, HasSubstr("no schema is known for Conv in opset 99"));
}

TEST_F(OnnxModelFile, BadExtentsAndDamageAreRefused) {
  EXPECT_THAT(import_network(20, "bach=3").err, HasSubstr("batch"));
  EXPECT_THAT(import_network(20, "batch=0").err, HasSubstr("positive integers"));
  resize_file(model, 30);
  EXPECT_THAT(run_assay({"import", model, "-o", spec}).err, HasSubstr("not an ONNX model"));
  EXPECT_FALSE(exists(spec));
}

}  // namespace
}  // namespace assay::test
