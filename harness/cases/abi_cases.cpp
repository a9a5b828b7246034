#include "harness/cases/abi_cases.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace assay::harness {
namespace {

/// Enough for several work groups, and still quick to run some dozens of times.
constexpr double ideal_subject_bytes = 16 << 10;
constexpr double max_subject_bytes = 32 << 20;
constexpr double max_subject_flops = 1e9;

double spanned_bytes(const Problem& problem) {
  double bytes = 0;
  for (size_t index = 0; index < problem.operand_count(); ++index) {
    bytes += static_cast<double>(problem.operand(index).span_bytes());
  }
  return bytes;
}

bool can_be_subject(const Case& spec_case) {
  const Problem& problem = spec_case.problem;
  return std::holds_alternative<OpCase>(spec_case.kind) && spec_case.expected_fault == Status::ok &&
         !spec_case.has_tag(large_tag) &&
         std::ranges::count(problem.outputs, 0, &Tensor::element_count) == 0 &&
         spanned_bytes(problem) <= max_subject_bytes && spec_case.cost().flops <= max_subject_flops;
}

/// The order depends on nothing but the cases, so one file's cases keep it when run alone.
std::vector<Case> by_suitability(const std::vector<const Case*>& candidates) {
  std::map<std::pair<double, std::string_view>, const Case*> ranked;
  for (const Case* candidate : candidates) {
    const double ratio = spanned_bytes(candidate->problem) / ideal_subject_bytes;
    ranked[{std::abs(std::log2(ratio)), candidate->id}] = candidate;
  }
  std::vector<Case> subjects;
  for (const auto& [rank, subject] : ranked) subjects.push_back(*subject);
  return subjects;
}

}  // namespace

Case as_abi_case(Case subject, AbiCheck check) {
  subject.id = concat(abi_tag, "/", subject.problem.op, "/", traits_of(check).name);
  subject.tags = {std::string(abi_tag)};
  return subject;
}

void add_abi_cases(std::vector<Case>& cases, const Selection& selection) {
  std::map<std::string, std::vector<const Case*>> by_op;
  for (const Case& spec_case : cases) {
    if (!can_be_subject(spec_case) || !has_selected_type(spec_case, selection)) continue;
    by_op[spec_case.problem.op].push_back(&spec_case);
  }
  std::vector<Case> added;
  for (const auto& [op, candidates] : by_op) {
    const auto subjects = std::make_shared<const std::vector<Case>>(by_suitability(candidates));
    for (const AbiCheckTraits& traits : abi_checks) {
      added.push_back(as_abi_case(subjects->front(), traits.check));
      added.back().kind = AbiCase{traits.check, subjects};
      const auto namesake = std::ranges::find(cases, added.back().id, &Case::id);
      if (namesake == cases.end()) continue;
      reject(namesake->position, "the id '", namesake->id,
             "' is that of an ABI check; rename the case, or add --no-abi");
    }
  }
  std::ranges::move(added, std::back_inserter(cases));
}

}  // namespace assay::harness
