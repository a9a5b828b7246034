// Einsum, as sums, matrix products and a transposition.
#include <algorithm>
#include <sstream>

#include "harness/import/onnx/node.hpp"

namespace assay::importer {
namespace {

/// A tensor with a letter for each axis. Those of an ellipsis are digits.
struct Term {
  Value value;
  std::string letters;

  Dims axes_of(const std::string& some) const {
    Dims axes;
    for (const char letter : some) axes.push_back(static_cast<int64_t>(letters.find(letter)));
    return axes;
  }
  Dims extents_of(const std::string& some) const {
    Dims extents = axes_of(some);
    for (int64_t& extent : extents) extent = value.shape()[extent];
    return extents;
  }
};

std::string letters_in(std::string letters, const std::string& others, bool wanted = true) {
  std::erase_if(letters,
                [&](char letter) { return (others.find(letter) != std::string::npos) != wanted; });
  return letters;
}

std::string with_ellipsis(std::string letters, int64_t axes) {
  const size_t dots = letters.find("...");
  if (dots == std::string::npos) return letters;
  const std::string digits = "76543210";  // Broadcasting aligns the last axes.
  return letters.replace(dots, 3, digits.substr(8 - std::clamp<int64_t>(axes, 0, 8)));
}

/// Without a stated result: the ellipsis, and then the letters that occur once, in ASCII order.
std::string implied_result(const std::string& operands) {
  std::string once;
  for (char letter = 'A'; letter <= 'z'; ++letter) {
    if (std::ranges::count(operands, letter) == 1) once += letter;
  }
  return "..." + once;
}

Term summed_down_to(Draft& draft, const Term& term, const std::string& needed) {
  const std::string gone = letters_in(term.letters, needed, false);
  if (gone.empty()) return term;
  return {draft.apply("reduce_sum", {{"x", term.value}},
                      {{"axes", term.axes_of(gone)}, {"keep_dims", false}}),
          letters_in(term.letters, needed)};
}

/// A view where strides allow it, and otherwise a copy.
Value as_matrices(Draft& draft, const Term& term, const std::string& batch, const std::string& rows,
                  const std::string& columns) {
  const Dims order = term.axes_of(batch + rows + columns);
  Dims shape = term.extents_of(batch);
  shape.insert(shape.end(), {product(term.extents_of(rows)), product(term.extents_of(columns))});
  try {
    return term.value.transpose(order).reshape(shape);
  } catch (const Error&) {
    return permuted(draft, term.value, order).reshape(shape);
  }
}

Term contracted(Draft& draft, Term a, Term b, const std::string& needed) {
  a = summed_down_to(draft, a, needed + b.letters);
  b = summed_down_to(draft, b, needed + a.letters);
  const std::string shared = letters_in(a.letters, b.letters);
  const std::string batch = letters_in(shared, needed);
  const std::string inner = letters_in(shared, needed, false);
  const std::string rows = letters_in(a.letters, shared, false);
  const std::string columns = letters_in(b.letters, shared, false);
  const Value y = draft.apply("matmul", {{"a", as_matrices(draft, a, batch, rows, inner)},
                                         {"b", as_matrices(draft, b, batch, inner, columns)}});
  Dims shape(y.shape().begin(), y.shape().end() - 2);
  for (const Dims& extents : {a.extents_of(rows), b.extents_of(columns)}) {
    shape.insert(shape.end(), extents.begin(), extents.end());
  }
  return {y.reshape(shape), batch + rows + columns};
}

bool repeats_a_letter(std::string letters) {
  std::ranges::sort(letters);
  return std::ranges::adjacent_find(letters) != letters.end();
}

Values translate_einsum(const BoundNode& node) {
  std::string equation = node.text("equation");
  std::erase(equation, ' ');
  const size_t arrow = equation.find("->");
  std::istringstream operands(equation.substr(0, arrow) + ",");
  std::vector<Term> terms;
  std::string all;
  for (std::string letters; std::getline(operands, letters, ',');) {
    const Value value = node.input(terms.size());
    letters = with_ellipsis(letters, value.rank() + 3 - std::ssize(letters));
    node.require(std::ssize(letters) == value.rank(), "a letter for each axis");
    if (repeats_a_letter(letters)) node.lacks("of a diagonal");
    terms.push_back({value, letters});
    all += letters;
  }
  const std::string result =
      with_ellipsis(arrow == std::string::npos ? implied_result(all) : equation.substr(arrow + 2),
                    std::ssize(letters_in("01234567", all)));
  node.require(terms.size() == node.input_count(), "a term for each input");
  node.require(letters_in(result, all) == result && !repeats_a_letter(result),
               "a result of its inputs' letters");

  Term y = terms.front();
  for (size_t index = 1; index < terms.size(); ++index) {
    std::string needed = result;
    for (size_t later = index + 1; later < terms.size(); ++later) needed += terms[later].letters;
    y = contracted(node.draft, y, terms[index], needed);
  }
  y = summed_down_to(node.draft, y, result);
  return {y.letters == result ? y.value : permuted(node.draft, y.value, y.axes_of(result))};
}

}  // namespace

void add_einsum(Translations& all) { all["Einsum"] = translate_einsum; }

}  // namespace assay::importer
