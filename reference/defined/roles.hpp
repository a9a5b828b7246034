// What a definition does with each of its inputs, and so what data suits it.
#pragma once

#include "reference/defined/graph.hpp"

namespace assay::reference::defined {

struct Role {
  /// Of the first and the largest floats that are no product's second factor. Trials vary these
  /// the most, as a model's activations vary.
  bool is_activation = false;
  bool is_positive = false;  ///< It reaches a root or a logarithm with its sign.
  bool is_logit = false;     ///< It reaches a maximum and an exponential with no product between.
  double logit_gain = 1;     ///< What it is multiplied by on that way.
  /// These keep the products that it enters at about 1: on random signs, and where all terms agree.
  double scale = 1;
  double coherent_scale = 1;
  /// The mean that takes the arguments of an exponential far from zero.
  double far_mean = 0;
  std::vector<int> summed_axes;  ///< By the first sum over it; if there is none, the last axis.

  std::optional<IntegerRange> range;  ///< Of an index, or a length.
  std::optional<int64_t> marker;      ///< An integer that the definition looks for.
  bool is_seed = false;
  const Problem* reader = nullptr;  ///< A step whose own reference must make it,
  size_t operand = 0;               ///< as this input.

  bool is_free_logit() const { return is_logit && !is_positive; }
};

/// One for each input.
std::vector<Role> roles_of(const Graph& graph, const Problem& problem);

bool takes_logarithm(const Graph& graph);

/// An element of a node.
struct Place {
  int node;
  int64_t index;
  bool feeds_exp = false;  ///< On the way to where the search began.
  double gain = 1;         ///< The product of the constant factors on that way.
};
/// Of a node that multiplies by a constant.
std::optional<double> constant_factor(const Graph& graph, const Node& node);
/// The elements of inputs and products that an element is an elementwise function of, but for
/// those that are broadcast.
std::vector<Place> origins_of(const Graph& graph, Place place);

}  // namespace assay::reference::defined
