// rope. Models compute it in the type of x, so a kernel may round every step to that.
#include "reference/data/generate.hpp"
#include "reference/data/positions.hpp"
#include "reference/defined/built_in.hpp"

namespace assay::reference {
namespace {

/// Points on the unit circle, at random, so that any other row or column of the tables shows.
std::optional<Array> make_rope_table(const Problem& /*problem*/, const Tensor& input,
                                     std::string_view /*trial*/, const Random& of_trial) {
  if (input.name != "cos" && input.name != "sin") return std::nullopt;
  const Random random = of_trial.fork("angles");
  return generate(input, [&, is_cos = input.name == "cos"](int64_t index) {
    // From the tangent of half the angle, since libraries' sines differ in their last bits.
    const double tangent = random.real(index);
    const double along = is_cos ? random.sign(~index) * (1 - tangent * tangent) : 2 * tangent;
    return along / (1 + tangent * tangent);
  });
}

void check_rope_positions(const Problem& problem, const Inputs& inputs) {
  if (problem.find("positions") == nullptr) return;
  const Array& positions = inputs[problem.index_of("positions")];
  for (int64_t token = 0; token < positions.size(); ++token) {
    check_position(positions.integer(token), problem["cos"].shape[0]);
  }
}

}  // namespace

void define_rope(OracleRegistry& registry) {
  registry["rope"] =
      defined::oracle_of({.add =
                              [](defined::Builder& builder, const Problem& problem,
                                 const std::vector<defined::Value>& inputs) {
                                return std::vector{add_rope(builder, problem, inputs)};
                              },
                          .rounds_as = "x",
                          .make = make_rope_table,
                          .check = check_rope_positions});
}

}  // namespace assay::reference
