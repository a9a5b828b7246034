// The model specs add up to their networks' known totals.
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "assay/op.hpp"
#include "harness/cases/load.hpp"
#include "tests/support/paths.hpp"

namespace assay::test {
namespace {

/// The f32 problems with that tag.
std::vector<Problem> layers_of(std::string_view file, std::string_view tag = "model") {
  std::vector<Problem> layers;
  for (const harness::Case& each : harness::load_specs({spec_path("models") / file})) {
    if (each.has_tag(tag) && each.problem.outputs[0].dtype == DType::f32) {
      layers.push_back(each.problem);
    }
  }
  return layers;
}

TEST(Models, ResNet50Has23DistinctConvolutions) {
  const std::vector<Problem> layers = layers_of("resnet50.yaml");
  // How often the network runs each, in the file's order.
  const std::vector<int> uses = {1, 1, 3, 4, 2, 1, 1, 4, 1, 3, 3, 1,
                                 1, 6, 1, 5, 5, 1, 1, 3, 1, 2, 2};
  ASSERT_EQ(layers.size(), uses.size());
  std::set<std::string> distinct;
  int64_t weights = 0;
  double multiply_adds = 0;
  for (size_t index = 0; index < layers.size(); ++index) {
    distinct.insert(canonical_text(layers[index]));
    weights += uses[index] * layers[index]["w"].element_count();
    multiply_adds += uses[index] * cost_of(layers[index]).flops / 2;
  }
  EXPECT_EQ(distinct.size(), 23U);
  // All of the network's parameters, less the classifier's and batch normalization's.
  EXPECT_EQ(weights, 25'557'032 - 2'049'000 - 53'120);
  EXPECT_NEAR(multiply_adds, 4.09e9, 0.01e9);
}

TEST(Models, MobileNetV2HasTheParametersOfTorchvisions) {
  const std::vector<Problem> layers = layers_of("mobilenet_v2.yaml", "large");
  const std::vector<int> uses = {1, 1, 1, 1, 1, 1, 2, 1, 1, 1, 1, 3, 2, 2, 1,
                                 1, 4, 4, 3, 1, 3, 2, 2, 1, 1, 3, 3, 2, 1, 1};
  ASSERT_EQ(layers.size(), uses.size());
  constexpr int64_t classifier_weights = int64_t{1280} * 1000;
  int64_t parameters = classifier_weights + 1000;
  double multiply_adds = classifier_weights;
  for (size_t index = 0; index < layers.size(); ++index) {
    // Batch normalization has two for each filter.
    const Tensor& filters = layers[index]["w"];
    parameters += uses[index] * (filters.element_count() + 2 * filters.shape[0]);
    const auto batch = static_cast<double>(layers[index]["x"].shape[0]);
    multiply_adds += uses[index] * cost_of(layers[index]).flops / 2 / batch;
  }
  EXPECT_EQ(parameters, 3'504'872);
  EXPECT_NEAR(multiply_adds, 0.301e9, 0.0005e9);
}

TEST(Models, UNetHasItsPublishedParameters) {
  int64_t parameters = 0;
  for (const Problem& layer : layers_of("unet.yaml")) {
    if (layer.op == "max_pool") continue;
    const Dims& filters = layer["w"].shape;
    const int64_t channels = layer.outputs[0].shape[1];
    const bool is_also_on_the_way_up = filters[0] == filters[1] && channels < 512;
    // Batch normalization follows each 3x3 filter, and the others have a bias.
    parameters +=
        (is_also_on_the_way_up ? 2 : 1) * (product(filters) + (filters[2] == 3 ? 2 : 1) * channels);
  }
  EXPECT_EQ(parameters, 7'763'041);
}

TEST(Models, BertBaseHasTheProductsOfOneLayer) {
  constexpr double tokens = 128;
  constexpr double width = 768;
  double flops = 0;
  for (const Problem& layer : layers_of("bert_base.yaml")) flops += cost_of(layer).flops;
  EXPECT_EQ(flops, 24 * tokens * width * width + 4 * tokens * tokens * width);
}

TEST(Models, Llama3HasItsPublishedParametersInEachFormat) {
  std::map<std::string, int64_t> parameters;
  for (const harness::Case& each : harness::load_specs({spec_path("models/llama3_8b.yaml")})) {
    const std::string model =
        each.id.substr(0, each.id.rfind('/')) + each.id.substr(each.id.find('['));
    for (const char* name : {"b", "gain"}) {
      const Tensor* weights = each.problem.find(name);
      if (weights != nullptr) parameters[model] += *each.count * weights->element_count();
    }
  }
  EXPECT_EQ(parameters.size(), 6U);
  // Less the two embeddings of 128,256 tokens, and the last norm.
  for (const auto& [model, count] : parameters) {
    EXPECT_EQ(count, 8'030'261'248 - (2 * 128'256 + 1) * int64_t{4096}) << model;
  }
}

}  // namespace
}  // namespace assay::test
