// What the terms that need no arithmetic stand for: numbers, lists of axes and loads.
#pragma once

#include "plugin_api/src/expr/syntax.hpp"

namespace assay::expr {

class Meanings {
 public:
  /// Refuses unknown names, and loads that do not broadcast with one another or with the outputs.
  Meanings(const Problem& problem, const Syntax& syntax);

  /// Of a number, a numeric attribute, or `+ - * /` on those alone.
  const std::optional<Constant>& number(int term) const { return numbers_[term]; }
  /// Of an input, `take`, `onehot` or `iota`, with its own rank; `type` is the dtype that is
  /// loaded.
  const std::optional<Node>& load(int term) const { return loads_[term]; }
  /// One axis or several, counted from the front and ascending.
  Dims axes(int term, size_t rank) const;
  DType dtype(int term) const;
  /// The function that a call names: `gelu(x, tanh)` is `gelu_tanh`.
  std::string_view function(const Term& call) const;
  /// What every load and output broadcasts to.
  const Dims& shape() const { return shape_; }
  [[noreturn]] void refuse_as_value(int term) const;

 private:
  void read_name(int term);
  void read_call(int term);
  Node take(const Term& call) const;
  Node onehot(const Term& call) const;
  Node iota(const Term& call) const;
  int input(int term, std::string_view role) const;
  int index_input(int term) const;
  int64_t whole_number(int term, std::string_view role) const;
  int axis(int term, int64_t value, size_t rank) const;
  const Attribute* attribute(int term) const;

  const Problem& problem_;
  const Syntax& syntax_;
  std::vector<std::optional<Constant>> numbers_;
  std::vector<std::optional<Node>> loads_;
  Dims shape_;
};

double as_real(const Constant& number);

}  // namespace assay::expr
