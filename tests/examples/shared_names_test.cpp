// A user's op that has the name of one of Assay's.
#include <dlfcn.h>
#include <gmock/gmock.h>

#include "assay/program.hpp"
#include "assay/tuning.hpp"
#include "plugin_api/src/abi.hpp"
#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/temporary_folder.hpp"

namespace assay::test {
namespace {

constexpr const char* own_norm_plugin = EXAMPLES_DIR "/librms_norm.so";

/// Assay's rms_norm takes it too, and would add an axis, which the example refuses.
Problem own_norm() {
  return {.op = "rms_norm",
          .inputs = {{"x", DType::f32, {2, 8}}, {"gain", DType::f32, {8}}},
          .outputs = {{"y", DType::f32, {2, 8}}},
          .attributes = {{"epsilon", 1e-6}}};
}

/// What a plugin answers to a host of ABI 1.0, whose problems end before the definer.
AssayStatus answer_to_first_abi(const std::filesystem::path& file, const Problem& problem) {
  void* entry = dlsym(dlopen(file.c_str(), RTLD_NOW), ASSAY_ENTRY_POINT);
  const AssayPlugin& plugin = *reinterpret_cast<AssayEntryPoint>(entry)(ASSAY_ABI_MAJOR);
  AssayContext* context = nullptr;
  EXPECT_EQ(plugin.create_context(nullptr, &context, nullptr), ASSAY_OK);
  c_abi::Exporter exporter;
  AssayQuery query = *exporter.query(problem, {});
  AssayProblem shorter = *query.problem;
  shorter.struct_size = ASSAY_SIZE_THROUGH(AssayProblem, attributes);
  query.problem = &shorter;
  const AssayStatus status = plugin.list_algorithms(
      context, &query, [](void*, const AssayAlgorithm*) {}, nullptr, nullptr);
  plugin.destroy_context(context);
  return status;
}

TEST(SharedNames, AreTheUsersToAHostOfTheFirstAbi) {
  EXPECT_EQ(answer_to_first_abi(own_norm_plugin, own_norm()), ASSAY_OK);
  EXPECT_EQ(answer_to_first_abi(plugin_path("reference"), own_norm()), ASSAY_UNSUPPORTED);
}

TEST(SharedNames, AreThePluginsToAHostThatDoesNotSay) {
  const host::Context own = host::Plugin::load(own_norm_plugin).open();
  EXPECT_EQ(own.plan(own_norm()).algorithm().name, "rows");

  EXPECT_EQ(host::Plugin::load(plugin_path("reference")).open().plan(own_norm()).algorithm().name,
            "oracle");

  host::Program program;
  const Problem norm = own_norm();
  program.add({norm.op,
               {{"x", program.input(norm["x"])}, {"gain", program.input(norm["gain"])}},
               {{"y", program.declare(norm["y"])}},
               norm.attributes});
  EXPECT_EQ(host::ProgramPlan(own, program).algorithm(0).name, "rows");
}

TEST(SharedNames, ReachAPluginOfTheFirstAbiAsTheyWereWritten) {
  const TemporaryFolder folder;
  const auto spec = folder.write("add.yaml", R"(cases:
    - {name: same, op: add, inputs: {a: [300], b: [300]}, reference: {formula: a + b}}
    - {name: other, op: add, inputs: {a: [300], b: [300]}, reference: {formula: a + 2 * b}})");
  const Outcome outcome =
      run_assay_json({"run", spec, "--backend", test_plugin_path("libadd_plugin_v1.so")});
  EXPECT_EQ(outcome.results_with("pass").at(0).at("case"), "same") << outcome;
  EXPECT_EQ(outcome.results_with("fail").at(0).at("case"), "other") << outcome;
}

TEST(SharedNames, AreNotTakenByAssaysBackends) {
  const TemporaryFolder folder;
  const auto spec = folder.write("names.yaml", R"(cases:
    - name: own
      sweep: {op: [rms_norm, softmax]}
      inputs: {x: [4, 8]}
      reference: {formula: 2 * x})");
  for (const char* backend : {"reference", "opencl"}) {
    if (!exists(plugin_path(backend))) continue;
    const Outcome outcome = run_assay_json({"run", spec, "--no-abi", "--backend", backend});
    EXPECT_EQ(outcome.results_with("unsupported").size(), 2) << outcome;
  }
}

TEST(SharedNames, KeepTheirKeysInTuningFiles) {
  const TemporaryFolder folder;
  const host::Plugin plugin = host::Plugin::load(own_norm_plugin);
  const DeviceInfo device = plugin.devices().front();
  const std::string key_of_0_1 =
      "rms_norm v1 strict; gain: f32[8] strides [1] align 4; x: f32[2, 8] strides [8, 1] align 4; "
      "y: f32[2, 8] strides [8, 1] align 4; epsilon = 1e-06";
  merge_into_tuning_file(folder / "tuning.json",
                         {{"rms_norm", device.name, device.driver, key_of_0_1, "rows", "", {}, 7}});
  Problem stated = own_norm();
  stated.definer = Definer::user;
  const host::Context context = plugin.open({.tuning_file = folder / "tuning.json"});
  for (const Problem& problem : {own_norm(), stated}) {
    EXPECT_DOUBLE_EQ(context.plan(problem).algorithm().estimated_seconds, 7e-6);
  }
}

}  // namespace
}  // namespace assay::test
