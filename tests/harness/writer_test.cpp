// What the writer writes, the reader reads back.
#include "harness/cases/writer.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "harness/cases/load.hpp"

namespace assay::harness {
namespace {

Case rewritten(const Keys& keys, const std::string& comment = "") {
  return parse_spec(spec_text({{keys, comment}}, comment, comment), "s.yaml").at(0);
}

TEST(Writer, AnyTextStaysText) {
  const Keys tensors = Keys().add("x", Dims{1});
  for (const std::string text :
       {"null", "~", "true", "1e3", "0x10", ".nan", "$n", "- a: [b, #c", "\"'\\", " é ", "y"}) {
    Keys keys = operation_keys("mine", {{"note", text}}, tensors, {});
    keys.add("name", text).add("reference", Keys().add("formula", "x"));
    const Case read = rewritten(keys, text + "\n" + text);
    EXPECT_EQ(read.id, text);
    EXPECT_EQ(read.problem.attribute<std::string>("note"), text);
  }
}

TEST(Writer, FloatsKeepTheirBits) {
  // The shortest digits of the last, read through double, give its neighbour.
  const std::vector<float> numbers{-0.0F, 0.1F, 1e-45F, 3.4028235e38F, -INFINITY, 0x1.5c87fap-84F};
  reference::Array values(DType::f32, std::ssize(numbers));
  for (int64_t index = 0; index < values.size(); ++index) values.set_real(index, numbers[index]);
  const Case read =
      rewritten(operation_keys("copy", {}, Keys().add("x", Keys().add("values", values)), {})
                    .add("name", "c"));
  for (int64_t index = 0; index < values.size(); ++index) {
    EXPECT_EQ(read.data[0].values->bits(index), values.bits(index)) << numbers[index];
  }
}

TEST(Writer, AProgramKeepsItsLayouts) {
  const Case original = parse_spec(R"(cases:
    - name: p
      inputs: {x: {shape: [1, 2, 3, 4], layout: nchw}}
      steps: [{op: relu, layout: nhwc, inputs: {x: x}, outputs: {y: t}},
              {op: relu, layout: nhwc, inputs: {x: t}, outputs: {y: u}}]
      outputs: {u: {layout: nchw}})",
                                   "s.yaml")
                            .at(0);
  EXPECT_EQ(rewritten(keys_of(original)).problem, original.problem);
}

}  // namespace
}  // namespace assay::harness
