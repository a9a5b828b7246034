#include "reference/defined/roles.hpp"

#include "reference/data/generate.hpp"
#include "reference/defined/builder.hpp"

namespace assay::reference::defined {
namespace {

/// Beyond where exp overflows or underflows f32.
constexpr double far_exponent = 150;

bool only_moves(const Node& node) {
  return node.kind == Kind::view || node.kind == Kind::cast || node.function == "copy";
}

const Node& behind_moves(const Graph& graph, int place) {
  while (only_moves(graph.nodes[place])) place = graph.nodes[place].operands.front();
  return graph.nodes[place];
}

class RoleFinder {
 public:
  RoleFinder(const Graph& graph, const Problem& problem)
      : graph_(graph),
        problem_(problem),
        roles_(problem.inputs.size()),
        is_weight_(roles_.size()) {}

  std::vector<Role> run() && {
    find_positive();
    for (const Node& node : graph_.nodes) find_integers(node);
    calibrate(&Role::scale, false);
    calibrate(&Role::coherent_scale, true);
    find_activations();
    find_logits();
    find_summed_axes();
    return std::move(roles_);
  }

 private:
  void find_positive() {
    std::vector<bool> positive(graph_.nodes.size());
    for (size_t place = positive.size(); place-- > 0;) {
      const Node& node = graph_.nodes[place];
      if (node.kind == Kind::input) roles_[node.index].is_positive |= positive[place];
      const bool takes_root =
          is_among(node.function, {"sqrt", "rsqrt", "log", "log2", "log1p"}) ||
          (node.function == "pow" && !is_whole_constant(graph_.operand(node, 1)));
      if (takes_root) positive[node.operands.front()] = true;
      const bool keeps_signs =
          node.kind != Kind::map || is_among(node.function, {"add", "mul", "min", "select", "copy",
                                                             "reciprocal", "tanh", "erf"});
      if (!positive[place] || !keeps_signs || node.is_nonnegative) continue;
      for (size_t at = node.function == "select" ? 1 : 0; at < node.operands.size(); ++at)
        positive[node.operands[at]] = true;
    }
  }
  static bool is_whole_constant(const Node& node) {
    return node.kind == Kind::constant && node.constant == std::trunc(node.constant);
  }

  Role* integer_role(int operand) {
    const Node& node = behind_moves(graph_, operand);
    return node.kind == Kind::input && !is_float(node.dtype) ? &roles_[node.index] : nullptr;
  }
  static void confine(Role* role, int64_t low, int64_t high) {
    if (role == nullptr) return;
    const IntegerRange before = role->range.value_or(IntegerRange{low, high});
    role->range = {std::max(low, before.lowest), std::min(high, before.highest)};
  }

  /// Also through a choice, as where a loss puts 0 in the place of a label that it ignores.
  void confine_index(int place, int64_t extent) {
    confine(integer_role(place), 0, extent - 1);
    const Node& node = behind_moves(graph_, place);
    if (node.function != "select") return;
    for (const size_t choice : {1, 2}) confine_index(node.operands[choice], extent);
  }

  void find_integers(const Node& node) {
    if (node.kind == Kind::gather || node.kind == Kind::scatter) {
      confine_index(node.operands[1], node.length);
    }
    if (node.kind == Kind::rand && !node.operands.empty())
      integer_role(node.operands[0])->is_seed = true;
    for (size_t at = 0; at < node.operands.size(); ++at) {
      Role* role = integer_role(node.operands[at]);
      if (role == nullptr) continue;
      if (node.step && node.kind != Kind::product && role->reader == nullptr) {
        const bool is_index = at + node.index_operands >= node.operands.size();
        const size_t operand = node.kind == Kind::oracle ? at
                               : is_index                ? node.step->index_of("index")
                                                         : SIZE_MAX;
        if (operand != SIZE_MAX && node.step->inputs[operand].element_count() ==
                                       behind_moves(graph_, node.operands[at]).size) {
          role->reader = node.step.get();
          role->operand = operand;
        }
      }
      if (!is_comparison(node.function)) continue;
      const Node& other = behind_moves(graph_, node.operands[1 - at]);
      // In `iota < length` it counts positions, and in any other test it is one.
      const int64_t counts =
          (at == 1 ? is_among(node.function, {"lt", "ge"}) : is_among(node.function, {"gt", "le"}))
              ? 1
              : 0;
      if (other.kind == Kind::iota) confine(role, counts, other.size - 1 + counts);
      if (other.kind == Kind::constant && is_among(node.function, {"eq", "ne"}))
        role->marker = std::llrint(other.constant);
    }
  }

  /// About how large each node's elements are.
  std::vector<double> sizes(double Role::*scale, bool coherent) const {
    std::vector<double> all;
    for (const Node& node : graph_.nodes) {
      const double first = node.operands.empty() ? 1 : all[node.operands.front()];
      const double last = node.operands.empty() ? 1 : all[node.operands.back()];
      const auto terms = static_cast<double>(node.length);
      const double growth = coherent || node.is_nonnegative ? terms : std::sqrt(terms);
      double size = first;
      if (node.kind == Kind::input)
        size = is_float(node.dtype)           ? roles_[node.index].*scale
               : node.dtype == DType::boolean ? 1
                                              : 64;
      if (node.kind == Kind::constant) size = std::abs(static_cast<double>(node.constant));
      if (node.kind == Kind::sum) size = first * growth * static_cast<double>(node.constant);
      if (node.kind == Kind::product) size = first * last * growth;
      if (node.kind == Kind::map) size = size_of_map(node, all);
      all.push_back(size > 0 && std::isfinite(size) ? size : 1);
    }
    return all;
  }
  double size_of_map(const Node& node, const std::vector<double>& known) const {
    const double first = known[node.operands.front()], last = known[node.operands.back()];
    const std::string& name = node.function;
    if (name == "select")
      return graph_.operand(node, 1).kind == Kind::constant ? last : known[node.operands[1]];
    if (is_among(name, {"add", "sub", "min", "max"}))
      return name == "min" && last > first ? first : std::max(first, last);
    if (is_among(name, {"mul", "square"})) return first * last;
    if (is_among(name,
                 {"copy", "neg", "abs", "relu", "silu", "gelu", "gelu_tanh", "floor", "round"}))
      return first;
    if (name == "reciprocal") return 1 / first;
    if (name == "sqrt" || name == "rsqrt") return std::pow(first, name == "sqrt" ? 0.5 : -0.5);
    return 1;
  }

  /// A float input that the node is proportional to, and that is not yet a weight.
  std::optional<int> free_factor(int place, int depth = 0) const {
    const Node& node = graph_.nodes[place];
    if (node.kind == Kind::input)
      return is_float(node.dtype) && !is_weight_[node.index] ? std::optional(node.index)
                                                             : std::nullopt;
    const bool is_linear = only_moves(node) || node.kind == Kind::gather ||
                           node.kind == Kind::concat ||
                           is_among(node.function, {"mul", "add", "sub", "neg"});
    for (size_t at = 0; is_linear && depth < 8 && at < node.operands.size(); ++at) {
      if (const auto found = free_factor(node.operands[at], depth + 1)) return found;
    }
    return std::nullopt;
  }

  /// The node that holds a product once its constant factors are applied.
  int scaled_product(int product) const {
    for (int place = product + 1; place < std::ssize(graph_.nodes); ++place) {
      const Node& node = graph_.nodes[place];
      const auto is_constant = [&](int operand) {
        return graph_.nodes[operand].kind == Kind::constant;
      };
      if (std::ranges::count(node.operands, product) > 0 &&
          (only_moves(node) ||
           (node.function == "mul" && std::ranges::any_of(node.operands, is_constant)))) {
        product = place;
      }
    }
    return product;
  }

  /// As a model's initialisation does. Otherwise a softmax is all on one key, and an MLP overflows.
  void calibrate(double Role::*scale, bool coherent) {
    is_weight_.assign(roles_.size(), false);
    for (int place = 0; place < std::ssize(graph_.nodes); ++place) {
      const Node& node = graph_.nodes[place];
      if (node.kind != Kind::product) continue;
      const std::optional<int> weight = free_factor(node.operands[1]);
      if (!weight) continue;
      is_weight_[*weight] = true;
      const int result = scaled_product(place);
      const double size = sizes(scale, coherent)[result];
      // A mean of values is small by nature; only a constant factor is made up for.
      roles_[*weight].*scale = size > 1 || graph_.nodes[result].function == "mul" ? 1 / size : 1;
      roles_[*weight].*scale = std::clamp(roles_[*weight].*scale, 0x1p-12, 0x1p4);
    }
  }

  void find_activations() {
    const auto size_if_free = [&](size_t input) {
      const Tensor& tensor = problem_.inputs[input];
      return is_float(tensor.dtype) && !is_weight_[input] ? tensor.element_count() : -1;
    };
    int64_t largest = 0;
    for (size_t input = 0; input < roles_.size(); ++input)
      largest = std::max(largest, size_if_free(input));
    const auto first =
        std::ranges::find_if(problem_.inputs, [](const Tensor& x) { return is_float(x.dtype); });
    for (size_t input = 0; input < roles_.size(); ++input) {
      const bool is_first = first - problem_.inputs.begin() == static_cast<int64_t>(input);
      roles_[input].is_activation =
          size_if_free(input) == largest ||
          (is_first && (largest == 0 || (!is_weight_[input] && first->rank() > 1)));
    }
  }

  void find_logits() {
    for (const Node& node : graph_.nodes) {
      if (!is_among(node.function, {"exp", "exp2"}) || node.size == 0) continue;
      const bool is_shifted = std::ranges::any_of(graph_.nodes, &Node::cancels);
      for (const Place& origin : origins_of(graph_, {node.operands.front(), 0})) {
        const Node& from = graph_.nodes[origin.node];
        if (from.kind == Kind::input) {
          roles_[from.index].is_logit = is_shifted;
          if (origin.gain != 0) roles_[from.index].logit_gain = origin.gain;
          roles_[from.index].far_mean = far_exponent;
          continue;
        }
        // A product of two means, over terms that are scaled for random signs.
        for (size_t input = 0; input < roles_.size(); ++input) {
          if (roles_[input].far_mean > 0 || !(is_weight_[input] || roles_[input].is_activation))
            continue;
          roles_[input].far_mean = std::sqrt(
              far_exponent / std::sqrt(static_cast<double>(std::max<int64_t>(from.length, 1))));
        }
      }
    }
  }

  /// The axes on which the first and the last term of a line differ.
  void find_summed_axes() {
    for (size_t input = 0; input < roles_.size(); ++input) {
      if (const int rank = problem_.inputs[input].rank(); rank > 0)
        roles_[input].summed_axes = {rank - 1};
    }
    for (auto node = graph_.nodes.rbegin(); node != graph_.nodes.rend(); ++node) {
      if ((node->kind != Kind::sum && node->kind != Kind::scan) || node->size == 0 ||
          node->length < 2)
        continue;
      const std::vector<Place> firsts = origins_of(graph_, {node->operands.front(), 0});
      for (const Place& last : origins_of(graph_, {node->operands.front(), node->length - 1})) {
        const Node& input = graph_.nodes[last.node];
        const auto first = std::ranges::find(firsts, last.node, &Place::node);
        if (input.kind != Kind::input || first == firsts.end()) continue;
        const Dims& shape = problem_.inputs[input.index].shape;
        const Dims from = coordinates_of(shape, first->index),
                   to = coordinates_of(shape, last.index);
        std::vector<int>& axes = roles_[input.index].summed_axes = {};
        for (int axis = 0; axis < std::ssize(shape); ++axis) {
          if (from[axis] != to[axis]) axes.push_back(axis);
        }
      }
    }
  }

  const Graph& graph_;
  const Problem& problem_;
  std::vector<Role> roles_;
  std::vector<bool> is_weight_;
};

}  // namespace

std::vector<Role> roles_of(const Graph& graph, const Problem& problem) {
  return RoleFinder(graph, problem).run();
}

bool takes_logarithm(const Graph& graph) {
  return std::ranges::any_of(graph.nodes, [](const Node& node) {
    return is_among(node.function, {"log", "log2"});
  });
}

std::optional<double> constant_factor(const Graph& graph, const Node& node) {
  if (node.kind != Kind::map || node.function != "mul") return std::nullopt;
  for (const int operand : node.operands) {
    const Node& factor = graph.nodes[operand];
    if (factor.kind == Kind::constant) return static_cast<double>(factor.constant);
  }
  return std::nullopt;
}

std::vector<Place> origins_of(const Graph& graph, Place place) {
  std::vector<Place> seen{place};
  std::vector<Place> origins;
  for (size_t next = 0; next < seen.size();) {
    const Place here = seen[next++];
    const Node& node = graph.nodes[here.node];
    const auto visit = [&](int operand, int64_t index) {
      if (std::ranges::count(seen, operand, &Place::node) > 0) return;
      seen.push_back({operand, index, here.feeds_exp || is_among(node.function, {"exp", "exp2"}),
                      here.gain * constant_factor(graph, node).value_or(1)});
    };
    int64_t index = here.index;
    if (node.kind == Kind::product || (node.kind == Kind::input && is_float(node.dtype))) {
      origins.push_back(here);
    } else if (node.kind == Kind::view && !node.window.repeats()) {
      visit(node.operands.front(), node.window.source_of(index));
    } else if (node.kind == Kind::map || node.kind == Kind::cast) {
      for (const int operand : node.operands) visit(operand, index);
    } else if (node.kind == Kind::concat) {
      const int64_t line = index / (node.size / node.lines);
      index %= node.size / node.lines;
      size_t part = 0;
      const auto width = [&] { return graph.operand(node, part).size / node.lines; };
      for (; index >= width(); ++part) index -= width();
      visit(node.operands[part], line * width() + index);
    }
  }
  return origins;
}

}  // namespace assay::reference::defined
