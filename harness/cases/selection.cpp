#include "harness/cases/selection.hpp"

#include <algorithm>
#include <set>

#include "assay/op.hpp"
#include "harness/cases/case_hash.hpp"
#include "harness/cases/data_type.hpp"

namespace assay::harness {
namespace {

template <class Predicate>
bool empty_or_any(const std::vector<std::string>& wanted, Predicate matches) {
  return wanted.empty() || std::ranges::any_of(wanted, matches);
}

bool is_selected(const Case& spec_case, const Selection& selection) {
  return empty_or_any(selection.filters,
                      [&](const std::string& glob) { return matches_glob(glob, spec_case.id); }) &&
         empty_or_any(selection.ops,
                      [&](const std::string& op) { return op == spec_case.problem.op; }) &&
         empty_or_any(selection.tags,
                      [&](const std::string& tag) { return spec_case.has_tag(tag); }) &&
         has_selected_type(spec_case, selection);
}

void check_op_names(const std::vector<std::string>& ops, const std::vector<Case>& cases) {
  std::set<std::string> known{std::string(program_op)};
  for (const auto& [name, definition] : all_ops()) known.insert(name);
  for (const Case& spec_case : cases) known.insert(spec_case.problem.op);
  for (const std::string& op : ops) {
    if (known.contains(op)) continue;
    fail(Status::invalid_argument, unknown_name("op", op, {known.begin(), known.end()}));
  }
}

[[noreturn]] void fail_on_empty_selection(const std::vector<Case>& cases,
                                          const Selection& selection, size_t large_left_out) {
  if (large_left_out > 0) {
    fail(Status::invalid_argument, "no case is selected: the ", large_left_out,
         " that match are large; add --tag large");
  }
  std::set<std::string> tags;
  for (const Case& spec_case : cases) tags.insert(spec_case.tags.begin(), spec_case.tags.end());
  for (const std::string& tag : selection.tags) {
    if (tags.contains(tag)) continue;
    fail(Status::invalid_argument,
         "no case is selected: ", unknown_name("tag", tag, {tags.begin(), tags.end()}));
  }
  fail(Status::invalid_argument, "no case is selected, of the ", cases.size(), " in the specs",
       selection.filters.empty() ? "" : "; --filter must match a whole id, as in '*stem*'");
}

}  // namespace

bool matches_glob(std::string_view pattern, std::string_view text) {
  // On a mismatch it is enough to let the last star take one more character.
  size_t star = std::string_view::npos;
  size_t star_end = 0;
  size_t at = 0;
  for (size_t read = 0; read < text.size();) {
    if (at < pattern.size() && pattern[at] == '*') {
      star = at++;
      star_end = read;
    } else if (at < pattern.size() && (pattern[at] == '?' || pattern[at] == text[read])) {
      ++at;
      ++read;
    } else if (star != std::string_view::npos) {
      at = star + 1;
      read = ++star_end;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

bool has_selected_type(const Case& spec_case, const Selection& selection) {
  return empty_or_any(selection.dtypes, [&](const std::string& wanted) {
    const Tensor& data = data_operand(spec_case.problem);
    return wanted == to_string(data.dtype) ||
           (data.quantization && wanted == concat("q", data.dtype));
  });
}

void remove_output(std::vector<Case>& cases, const std::string& name) {
  std::set<std::string> known, ops;
  for (const auto& [op, definition] : all_ops()) {
    for (const OperandDefinition& output : definition.outputs) {
      if (!output.optional || definition.name_operands) continue;
      known.insert(output.name);
      if (output.name == name) ops.insert(op);
    }
  }
  if (ops.empty()) {
    fail(Status::invalid_argument,
         unknown_name("optional output", name, {known.begin(), known.end()}));
  }
  for (Case& spec_case : cases) {
    Problem& problem = spec_case.problem;
    if (problem.definer == Definer::user || !ops.contains(problem.op)) continue;
    const auto output = std::ranges::find(problem.outputs, name, &Tensor::name);
    if (output == problem.outputs.end()) continue;
    spec_case.data.erase(spec_case.data.begin() + std::ssize(problem.inputs) +
                         (output - problem.outputs.begin()));
    problem.outputs.erase(output);
  }
}

SelectedCases select_cases(std::vector<Case> cases, const Selection& selection) {
  check_op_names(selection.ops, cases);
  const bool wants_large = std::ranges::count(selection.tags, large_tag) > 0;
  SelectedCases selected;
  size_t matched = 0;
  for (Case& spec_case : cases) {
    if (!is_selected(spec_case, selection)) continue;
    if (spec_case.has_tag(large_tag) && !wants_large) {
      ++selected.large_left_out;
      continue;
    }
    selected.hash = stable_hash(concat(selected.hash, " ", case_hash(spec_case), spec_case.id));
    if (matched++ % selection.shard_count == selection.shard - 1) {
      selected.cases.push_back(std::move(spec_case));
    }
  }
  if (matched == 0) fail_on_empty_selection(cases, selection, selected.large_left_out);
  return selected;
}

}  // namespace assay::harness
