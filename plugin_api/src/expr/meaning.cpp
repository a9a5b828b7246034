#include "plugin_api/src/expr/meaning.hpp"

#include <algorithm>
#include <limits>

#include "assay/ops/broadcast.hpp"

namespace assay::expr {
namespace {

/// As Python would, so that `1 / 2` is a half and `1 - 0.999` keeps its digits.
std::optional<Constant> fold(std::string_view function, const Constant& a, const Constant& b) {
  const int64_t* left = std::get_if<int64_t>(&a);
  const int64_t* right = std::get_if<int64_t>(&b);
  if (int64_t whole = 0; left != nullptr && right != nullptr) {
    if ((function == "add" && !__builtin_add_overflow(*left, *right, &whole)) ||
        (function == "sub" && !__builtin_sub_overflow(*left, *right, &whole)) ||
        (function == "mul" && !__builtin_mul_overflow(*left, *right, &whole))) {
      return whole;
    }
  }
  if (function == "add") return as_real(a) + as_real(b);
  if (function == "sub") return as_real(a) - as_real(b);
  if (function == "mul") return as_real(a) * as_real(b);
  if (function == "div") return as_real(a) / as_real(b);
  return std::nullopt;
}

/// Which terms are computed with, as against the names that `take` and `onehot` read through.
std::vector<bool> terms_used_as_values(const Syntax& syntax) {
  std::vector<bool> used(syntax.terms().size());
  for (const Assignment& assignment : syntax.assignments()) used[assignment.term] = true;
  for (const Term& term : syntax.terms()) {
    if (term.function == nullptr) continue;
    if (term.function->family == Family::take || term.function->family == Family::onehot) continue;
    for (size_t at = 0; at < term.function->operands; ++at) used[term.arguments[at]] = true;
  }
  return used;
}

}  // namespace

double as_real(const Constant& number) {
  return std::visit([](auto value) { return static_cast<double>(value); }, number);
}

Meanings::Meanings(const Problem& problem, const Syntax& syntax)
    : problem_(problem),
      syntax_(syntax),
      numbers_(syntax.terms().size()),
      loads_(syntax.terms().size()) {
  const std::vector<bool> used = terms_used_as_values(syntax);
  for (int at = 0; at < std::ssize(used); ++at) {
    const Term& term = syntax.terms()[at];
    if (term.form == Term::Form::number) numbers_[at] = term.number;
    if (term.form == Term::Form::name) read_name(at);
    if (term.form == Term::Form::call) read_call(at);
    if (!used[at]) loads_[at].reset();
    if (!loads_[at]) continue;
    const Dims& loaded = loads_[at]->shape;
    const std::string_view name = term.function == nullptr ? term.name : term.function->name;
    const std::optional<Dims> joined = broadcast_shapes(shape_, loaded);
    if (loaded.size() > ASSAY_MAX_RANK) {
      syntax.refuse_at(term.position, name, " has the rank ", loaded.size(), "; the limit is ",
                       ASSAY_MAX_RANK);
    }
    if (!joined) {
      syntax.refuse_at(term.position, name, " ", loaded, " does not broadcast with ", shape_);
    }
    shape_ = *joined;
  }
  for (const Tensor& output : problem.outputs) {
    const std::optional<Dims> joined = broadcast_shapes(shape_, output.shape);
    if (!joined) {
      refuse(output.name, output.name, " ", output.shape, " does not broadcast with ", shape_);
    }
    shape_ = *joined;
  }
}

void Meanings::read_name(int term) {
  const std::string& name = syntax_.terms()[term].name;
  const auto tensor = std::ranges::find(problem_.inputs, name, &Tensor::name);
  if (tensor != problem_.inputs.end()) {
    loads_[term] = {.type = tensor->dtype,
                    .shape = tensor->shape,
                    .input = static_cast<int>(tensor - problem_.inputs.begin())};
  } else if (const Attribute* value = attribute(term)) {
    if (const auto* flag = std::get_if<bool>(value)) numbers_[term] = int64_t{*flag};
    if (const auto* whole = std::get_if<int64_t>(value)) numbers_[term] = *whole;
    if (const auto* real = std::get_if<double>(value)) numbers_[term] = *real;
  } else if (name == "inf") {
    numbers_[term] = std::numeric_limits<double>::infinity();
  } else if (name == "nan") {
    numbers_[term] = std::numeric_limits<double>::quiet_NaN();
  }
}

void Meanings::read_call(int term) {
  const Term& call = syntax_.terms()[term];
  const Signature& function = *call.function;
  if (function.family == Family::take) loads_[term] = take(call);
  if (function.family == Family::onehot) loads_[term] = onehot(call);
  if (function.family == Family::iota) loads_[term] = iota(call);
  if (function.family != Family::arithmetic) return;
  const std::optional<Constant>& first = numbers_[call.arguments.front()];
  const std::optional<Constant>& last = numbers_[call.arguments.back()];
  if (!first || !last) return;
  numbers_[term] =
      function.name == "neg" ? fold("mul", int64_t{-1}, *last) : fold(function.name, *first, *last);
}

Node Meanings::take(const Term& call) const {
  Node node{.kind = Kind::take, .input = input(call.arguments[0], "what take reads")};
  node.index = index_input(call.arguments[1]);
  const Tensor& table = problem_.inputs[node.input];
  const Dims& picked = problem_.inputs[node.index].shape;
  node.axis = axis(call.arguments[2], whole_number(call.arguments[2], "axis"), table.shape.size());
  node.type = table.dtype;
  node.extent = table.shape[node.axis];
  node.shape = table.shape;
  node.shape.insert(node.shape.erase(node.shape.begin() + node.axis), picked.begin(), picked.end());
  return node;
}

Node Meanings::onehot(const Term& call) const {
  Node node{.kind = Kind::onehot, .type = DType::i32, .index = index_input(call.arguments[0])};
  node.extent = whole_number(call.arguments[1], "depth");
  if (node.extent < 0) {
    syntax_.refuse_at(call.position, "the depth of onehot is ", node.extent,
                      "; expected 0 or more");
  }
  node.shape = problem_.inputs[node.index].shape;
  node.axis =
      axis(call.arguments[2], whole_number(call.arguments[2], "axis"), node.shape.size() + 1);
  node.shape.insert(node.shape.begin() + node.axis, node.extent);
  return node;
}

Node Meanings::iota(const Term& call) const {
  const Term& shape = syntax_.terms()[call.arguments[0]];
  const bool is_list = shape.form == Term::Form::list;
  Node node{.kind = Kind::iota, .type = DType::i32};
  if (const Dims* stated = std::get_if<Dims>(attribute(call.arguments[0]))) {
    node.shape = *stated;
  } else if (is_list || numbers_[call.arguments[0]]) {
    for (const int item : is_list ? shape.arguments : std::vector{call.arguments[0]}) {
      node.shape.push_back(whole_number(item, "extent"));
    }
  } else {
    node.shape = problem_.inputs[input(call.arguments[0], "a shape that is no list")].shape;
  }
  node.axis = axis(call.arguments[1], whole_number(call.arguments[1], "axis"), node.shape.size());
  if (std::ranges::min(node.shape) < 0 || node.shape[node.axis] > INT32_MAX) {
    syntax_.refuse_at(call.position, "the shape of iota is ", node.shape,
                      "; expected extents of 0 or more, and under 2^31 on its axis");
  }
  return node;
}

int Meanings::input(int term, std::string_view role) const {
  const Term& name = syntax_.terms()[term];
  if (name.form != Term::Form::name || numbers_[term]) {
    syntax_.refuse_at(name.position, role, " must be the name of an input");
  }
  const auto found = std::ranges::find(problem_.inputs, name.name, &Tensor::name);
  if (found == problem_.inputs.end()) refuse_as_value(term);
  return static_cast<int>(found - problem_.inputs.begin());
}

int Meanings::index_input(int term) const {
  const int found = input(term, "an index");
  const Tensor& index = problem_.inputs[found];
  if (index.dtype != DType::i32 && index.dtype != DType::i64) {
    syntax_.refuse_at(syntax_.terms()[term].position, "the index ", index.name, " is ", index.dtype,
                      "; expected i32 or i64");
  }
  return found;
}

int64_t Meanings::whole_number(int term, std::string_view role) const {
  const std::optional<Constant>& number = numbers_[term];
  if (number && std::holds_alternative<int64_t>(*number)) return std::get<int64_t>(*number);
  syntax_.refuse_at(syntax_.terms()[term].position, "the ", role, " must be a constant integer");
}

int Meanings::axis(int term, int64_t value, size_t rank) const {
  const auto count = static_cast<int64_t>(rank);
  if (value < -count || value >= count) {
    syntax_.refuse_at(syntax_.terms()[term].position, "there is no axis ", value, " at rank ",
                      rank);
  }
  return static_cast<int>(value < 0 ? value + count : value);
}

const Attribute* Meanings::attribute(int term) const {
  // The attributes of `expr` itself are settings, not operands.
  if (problem_.is("expr")) return nullptr;
  const auto found = problem_.attributes.find(syntax_.terms()[term].name);
  return found == problem_.attributes.end() ? nullptr : &found->second;
}

Dims Meanings::axes(int term, size_t rank) const {
  const Term& list = syntax_.terms()[term];
  Dims axes;
  if (const Dims* stated = std::get_if<Dims>(attribute(term))) {
    for (const int64_t value : *stated) axes.push_back(axis(term, value, rank));
  } else {
    for (const int item : list.form == Term::Form::list ? list.arguments : std::vector{term}) {
      axes.push_back(axis(item, whole_number(item, "axis"), rank));
    }
  }
  std::ranges::sort(axes);
  if (axes.empty() || std::ranges::adjacent_find(axes) != axes.end()) {
    syntax_.refuse_at(list.position, "the axes are ", axes, "; expected one or more, each once");
  }
  return axes;
}

DType Meanings::dtype(int term) const {
  const Term& name = syntax_.terms()[term];
  if (const std::optional<DType> dtype = parse_dtype(name.name)) return *dtype;
  syntax_.refuse_at(name.position, "expected a dtype: ", join(all_dtypes));
}

std::string_view Meanings::function(const Term& call) const {
  const std::string_view name = call.function->name;
  if (name != "gelu" || call.arguments.size() == 1) return name;
  const Term& word = syntax_.terms()[call.arguments[1]];
  const auto* stated = std::get_if<std::string>(attribute(call.arguments[1]));
  const std::string& form = stated != nullptr ? *stated : word.name;
  if (form != "none" && form != "tanh") {
    syntax_.refuse_at(word.position, "expected the approximation of gelu: none or tanh");
  }
  return form == "tanh" ? "gelu_tanh" : name;
}

void Meanings::refuse_as_value(int term) const {
  const Term& name = syntax_.terms()[term];
  if (name.form == Term::Form::list) syntax_.refuse_at(name.position, "a list can only name axes");
  if (attribute(term) != nullptr) {
    syntax_.refuse_at(name.position, "the attribute ", name.name, " is not a number");
  }
  std::vector<std::string> known;
  for (const Tensor& input : problem_.inputs) known.push_back(input.name);
  for (const Assignment& assignment : syntax_.assignments()) {
    if (assignment.term < term) known.push_back(assignment.name);
  }
  for (const auto& [attribute, value] : problem_.attributes) {
    if (!problem_.is("expr")) known.push_back(attribute);
  }
  syntax_.refuse_at(name.position, unknown_name("name", name.name, known));
}

}  // namespace assay::expr
