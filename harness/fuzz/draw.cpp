#include "harness/fuzz/draw.hpp"

#include "harness/fuzz/formula.hpp"
#include "harness/fuzz/mutate.hpp"
#include "reference/data/random.hpp"

namespace assay::harness {
namespace {

constexpr int64_t most_mutations = 8;
/// Before another kind is tried. Retrying keeps the kinds that ops often refuse from being rare.
constexpr int64_t tries_per_kind = 6;
constexpr int64_t most_tries = 200;

/// Bounds on the time that a case takes to check.
constexpr double usual_elements = 0x1p15;
constexpr double ample_elements = 0x1p19;
constexpr double realistic_elements = 0x1p26;

/// In elements of the largest operand, or their worth in arithmetic.
double weight_of(const Case& spec_case, bool is_realistic) {
  double weight = spec_case.cost().flops / (is_realistic ? 4096 : 256);
  for (size_t index = 0; index < spec_case.problem.operand_count(); ++index) {
    Tensor tensor = spec_case.problem.operand(index);
    // An empty tensor would grow unnoticed, until its last 0 changes.
    std::ranges::replace(tensor.shape, 0, 1);
    weight = std::max(weight, static_cast<double>(std::max(tensor.span(), tensor.element_count())));
  }
  return weight;
}

/// Making a large case's data takes seconds, and realistic mutations leave it as valid as it was.
bool can_have_data(const Case& spec_case, uint64_t key, Draws draws) {
  return (draws == Draws::realistic && weight_of(spec_case, true) > usual_elements) ||
         has_valid_data(spec_case, key);
}

bool is_product(std::string_view op) {
  return op.ends_with("matmul") || op.starts_with("conv") || op.starts_with("attention");
}

/// Thirty functions of one element are one kind of problem, and get the draws of one.
bool differs_by_swept_op(const Case& a, const Case& b) {
  return a.problem.op != b.problem.op && !is_product(a.problem.op) &&
         to_string(a.position) == to_string(b.position);
}

}  // namespace

Drawer::Drawer(const std::vector<Case>& origins, uint64_t seed, Draws draws)
    : seed_(seed), draws_(draws) {
  const auto add = [&](const Case& origin) {
    // A case may expect a fault, or be valid only with the values that it states and a draft drops.
    if (!can_have_data(origin, 0, draws)) return;
    const bool joins_last = draws == Draws::realistic && !origins_.empty() &&
                            differs_by_swept_op(origin, *origins_.back().cases.front());
    if (!joins_last) origins_.push_back({.key = stable_hash(origin.id)});
    origins_.back().cases.push_back(&origin);
  };
  // The suite's cases for great sizes add no kind of problem, and draws near them would be slow.
  for (const bool takes_sizes : {false, true}) {
    for (const Case& origin : origins) {
      if (origin.has_tag("sizes") != takes_sizes) continue;
      for (const Case& operation : origin.operations()) add(operation);
    }
    if (!origins_.empty()) break;
  }
  if (origins_.empty()) {
    fail(Status::invalid_argument, "no selected case has valid indices to draw cases near");
  }
  for (const Origin& origin : origins_) {
    origins_by_op_[origin.cases.front()->problem.op].push_back(origin);
  }
}

Case Drawer::draw(uint64_t number) {
  Dice dice(concat(seed_, "/", number));
  // Even numbers take the ops in turn. Odd ones favour the ops with most cases, which need most.
  const uint64_t turn = (number / 2 + stable_hash(concat(seed_)) % 1024) % origins_by_op_.size();
  const auto& of_op = std::next(origins_by_op_.begin(), static_cast<int64_t>(turn))->second;
  const std::vector<Origin>& choices = number % 2 == 0 ? of_op : origins_;

  // The highest lot wins, so a new case takes its share of the draws and leaves the others alone.
  const uint64_t lottery = stable_hash(concat(seed_, "/", number));
  const Origin& winner = *std::ranges::max_element(
      choices, {}, [&](const Origin& choice) { return reference::mix_bits(lottery ^ choice.key); });
  const Case* origin = winner.cases[reference::mix_bits(lottery) % winner.cases.size()];
  const std::string id = concat("fuzz/", origin->problem.op, "/", seed_, "/", number);
  const uint64_t key = Case{.id = id}.data_key(seed_);
  Case invented;
  if (draws_ == Draws::with_formulas && origin->problem.is("expr") && dice.chance(2)) {
    invented = read_case(id, *node_of(random_expression(id)));
    origin = &invented;
  }
  const bool is_realistic = draws_ == Draws::realistic;
  const double allowed = is_realistic     ? realistic_elements
                         : dice.chance(8) ? ample_elements
                                          : usual_elements;
  const double heaviest = std::max(weight_of(*origin, is_realistic), allowed);

  Draft draft(*origin);
  Case drawn = case_of(draft, id).value();
  std::string text = identity_of(drawn);
  const bool has_products = is_product(origin->problem.op);
  // Other ops have fewer extents, which as many mutations would nearly always make small.
  const int64_t wanted = !is_realistic  ? 1 + dice.below(most_mutations)
                         : has_products ? most_mutations
                                        : most_mutations / 2;
  const bool keeps_kind = dice.chance(2);
  int64_t kept = 0;
  Mutation mutation = nullptr;
  for (int64_t tries = 0, refusals = 0; kept < wanted && tries < most_tries; ++tries) {
    if (refusals++ % tries_per_kind == 0) {
      mutation = is_realistic ? choose_realistic_mutation(dice, has_products)
                              : choose_mutation(dice, keeps_kind);
    }
    Draft changed = draft;
    mutation(changed, dice);
    ++tried_;
    std::optional<Case> candidate = case_of(changed, id);
    if (!candidate || weight_of(*candidate, is_realistic) > heaviest) continue;
    std::string changed_text = identity_of(*candidate);
    if (changed_text == text || !can_have_data(*candidate, key, draws_)) continue;
    drawn = std::move(*candidate);
    draft = std::move(changed);
    text = std::move(changed_text);
    refusals = 0;
    ++kept;
  }
  kept_ += kept;
  return drawn;
}

}  // namespace assay::harness
