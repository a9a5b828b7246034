#include "plugin_api/src/expr/typing.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "assay/algorithm.hpp"
#include "plugin_api/src/expr/meaning.hpp"

namespace assay::expr {
namespace {

/// A term that has become a node.
struct Value {
  int node = -1;
  size_t rank = 0;  ///< Before its shape was padded.
  /// An i32 that is 0 or 1, from `onehot` or a test of floats. It counts as a float unless it meets
  /// an integer tensor, so that a mean of truths is a fraction.
  bool is_truth = false;
};

class Typer {
 public:
  Typer(const Problem& problem, const Syntax& syntax)
      : syntax_(syntax), meanings_(problem, syntax), values_(syntax.terms().size()) {
    graph_.shape = meanings_.shape();
    graph_.float_type = ordinary_accumulator(problem);
  }

  TypedText run() && {
    for (int term = 0; term < std::ssize(values_); ++term) {
      position_ = syntax_.terms()[term].position;
      if (const std::optional<Node>& load = meanings_.load(term)) {
        values_[term] = loaded(*load);
      } else if (syntax_.terms()[term].form == Term::Form::call && !meanings_.number(term)) {
        values_[term] = called(syntax_.terms()[term]);
      }
    }
    std::vector<Assigned> assigned;
    for (const Assignment& assignment : syntax_.assignments()) {
      const int term = assignment.term;
      const int node = as(term, meanings_.number(term) ? common_type({term}) : type_of(term));
      const Dims& shape = graph_.nodes[node].shape;
      assigned.push_back({node, {shape.end() - static_cast<int>(values_[term].rank), shape.end()}});
    }
    return {std::move(graph_), std::move(assigned)};
  }

 private:
  DType arithmetic_type(DType dtype) const {
    return is_float(dtype) ? graph_.float_type : dtype == DType::i64 ? DType::i64 : DType::i32;
  }

  int add(Node node) {
    node.shape.insert(node.shape.begin(), graph_.shape.size() - node.shape.size(), 1);
    const auto found = std::ranges::find(graph_.nodes, node);
    const auto place = static_cast<int>(found - graph_.nodes.begin());
    if (found != graph_.nodes.end()) return place;
    if (graph_.nodes.size() == max_nodes) {
      syntax_.refuse_at(position_, "more than ", max_nodes, " distinct values");
    }
    graph_.nodes.push_back(std::move(node));
    return place;
  }

  int add_constant(const Constant& number, DType type) {
    const double real = as_real(number);
    graph_.constants.push_back(type == DType::f32   ? Constant(double{static_cast<float>(real)})
                               : type == DType::f64 ? Constant(real)
                                                    : number);
    const auto constant = static_cast<int>(graph_.constants.size()) - 1;
    return add({.kind = Kind::constant, .type = type, .constant = constant});
  }

  int add_cast(int operand, DType dtype) {
    const Node& from = graph_.nodes[operand];
    if (from.type == dtype) return operand;
    return add({.kind = Kind::cast,
                .operands = {operand},
                .type = arithmetic_type(dtype),
                .shape = from.shape,
                .dtype = dtype});
  }

  int add_map(std::string_view function, const std::vector<int>& operands, DType type) {
    Dims shape(graph_.shape.size(), 1);
    for (const int operand : operands) {
      for (size_t axis = 0; axis < shape.size(); ++axis) {
        if (graph_.nodes[operand].shape[axis] != 1) shape[axis] = graph_.shape[axis];
      }
    }
    return add({Kind::map, std::string(function), operands, type, shape});
  }

  DType type_of(int term) const {
    if (values_[term].node < 0) meanings_.refuse_as_value(term);
    return graph_.nodes[values_[term].node].type;
  }

  /// A number takes the type of what it meets, if that can hold it.
  DType common_type(const std::vector<int>& terms) const {
    bool has_truth = false;
    bool has_integer = false;
    bool is_wide = false;
    for (const int term : terms) {
      if (const std::optional<Constant>& number = meanings_.number(term)) {
        const int64_t* whole = std::get_if<int64_t>(&*number);
        if (whole == nullptr) return graph_.float_type;
        is_wide |= *whole != static_cast<int32_t>(*whole);
      } else {
        if (is_float(type_of(term))) return graph_.float_type;
        (values_[term].is_truth ? has_truth : has_integer) = true;
        is_wide |= type_of(term) == DType::i64;
      }
    }
    return has_truth && !has_integer ? graph_.float_type : is_wide ? DType::i64 : DType::i32;
  }

  /// The term's node, converted to `type`.
  int as(int term, DType type) {
    if (const std::optional<Constant>& number = meanings_.number(term)) {
      const auto [known, is_new] = constant_nodes_.try_emplace({term, type});
      if (is_new) known->second = add_constant(*number, type);
      return known->second;
    }
    return type_of(term) == type ? values_[term].node : add_cast(values_[term].node, type);
  }

  Value loaded(Node load) {
    const size_t rank = load.shape.size();
    load.type = arithmetic_type(load.type);
    if (load.kind == Kind::iota) load.axis += static_cast<int>(graph_.shape.size() - rank);
    return {add(load), rank, load.kind == Kind::onehot};
  }

  Value called(const Term& call) {
    const std::vector<int>& terms = call.arguments;
    size_t rank = 0;
    for (size_t at = 0; at < call.function->operands; ++at) {
      rank = std::max(rank, values_[terms[at]].rank);
    }
    switch (call.function->family) {
      case Family::rand:
        return {add({.kind = Kind::rand,
                     .type = graph_.float_type,
                     .shape = graph_.shape,
                     .site = sites_++}),
                graph_.shape.size()};
      case Family::copy: return {as(terms[0], common_type(terms)), rank};
      case Family::cast: return {converted(terms[0], meanings_.dtype(terms[1])), rank};
      case Family::select: return {selected(terms), rank};
      case Family::reduction: return {reduced(call, rank), rank};
      case Family::take:
      case Family::iota:
      case Family::onehot: return {};  // Not used as a value, which its user will refuse.
      default: break;
    }
    const bool is_predicate = call.function->family == Family::predicate;
    const bool needs_floats =
        call.function->family == Family::real || call.function->name == "is_finite";
    const DType type = needs_floats ? graph_.float_type : common_type(terms);
    std::vector<int> operands;
    for (size_t at = 0; at < call.function->operands; ++at) operands.push_back(as(terms[at], type));
    return {add_map(meanings_.function(call), operands, is_predicate ? DType::i32 : type), rank,
            is_predicate && is_float(type)};
  }

  int converted(int term, DType dtype) {
    if (dtype == DType::f64 && graph_.float_type != DType::f64) {
      syntax_.refuse_at(position_, "arithmetic is f32 unless an input is f64");
    }
    return add_cast(as(term, meanings_.number(term) ? common_type({term}) : type_of(term)), dtype);
  }

  int selected(const std::vector<int>& terms) {
    const int tested = values_[terms[0]].node;
    const bool is_flag =
        values_[terms[0]].is_truth ||
        (tested >= 0 && graph_.nodes[tested].kind == Kind::map &&
         find_function(graph_.nodes[tested].function)->family == Family::predicate);
    const int condition = is_flag ? tested : converted(terms[0], DType::boolean);
    // Between two numbers, only the condition can say whether this part is of integers.
    const bool between_numbers = meanings_.number(terms[1]) && meanings_.number(terms[2]);
    const DType type = common_type({terms.begin() + (between_numbers ? 0 : 1), terms.end()});
    return add_map("select", {condition, as(terms[1], type), as(terms[2], type)}, type);
  }

  int reduced(const Term& call, size_t rank) {
    const std::string_view function = call.function->name;
    const bool gives_position = function.starts_with("arg");
    DType type = common_type({call.arguments[0]});
    if (function == "reduce_mean" && !is_float(type)) type = DType::i64;
    const int operand = as(call.arguments[0], type);

    Dims stated(rank);
    std::iota(stated.begin(), stated.end(), 0);
    if (gives_position && rank > 0) stated = {stated.back()};
    if (call.arguments.size() > 1) stated = meanings_.axes(call.arguments[1], rank);
    Dims shape = graph_.nodes[operand].shape;
    Dims axes;
    for (int64_t axis : stated) {
      axis += static_cast<int64_t>(shape.size() - rank);
      if (shape[axis] == 0 && function != "reduce_sum" && function != "reduce_mean") {
        syntax_.refuse_at(position_, function, " of no elements has no value");
      }
      if (std::exchange(shape[axis], 1) != 1) axes.push_back(axis);
    }
    if (axes.empty() && !gives_position) return operand;
    if (axes.empty()) {
      const int shaped = add_cast(add_cast(operand, DType::boolean), DType::i64);
      return add_map("mul", {shaped, add_constant(int64_t{0}, DType::i64)}, DType::i64);
    }
    if (!graph_.reduced_axes.empty() && graph_.reduced_axes != axes) {
      syntax_.refuse_at(position_, function, " is over the axes ", axes, " of ", graph_.shape,
                        ", but an earlier reduction is over ", graph_.reduced_axes,
                        "; one expression cannot reduce over different axes");
    }
    graph_.reduced_axes = axes;
    const int node = add({Kind::reduce,
                          std::string(function),
                          {operand},
                          gives_position ? DType::i64 : type,
                          shape});
    if (std::cmp_greater(std::ranges::count(graph_.nodes, Kind::reduce, &Node::kind),
                         max_reductions)) {
      syntax_.refuse_at(position_, "more than ", max_reductions, " reductions");
    }
    return node;
  }

  const Syntax& syntax_;
  Meanings meanings_;
  std::vector<Value> values_;
  std::map<std::pair<int, DType>, int> constant_nodes_;
  Graph graph_;
  size_t position_ = 0;
  uint32_t sites_ = 0;
};

}  // namespace

const Assigned& TypedText::result(const Syntax& syntax, std::string_view output) const {
  const int place = syntax.last_assignment(output);
  if (place >= 0) return assigned[place];
  std::vector<std::string> known;
  for (const Assignment& assignment : syntax.assignments()) known.push_back(assignment.name);
  refuse(output, unknown_name("output", output, known));
}

TypedText type_text(const Problem& problem, const Syntax& syntax) {
  return Typer(problem, syntax).run();
}

}  // namespace assay::expr
