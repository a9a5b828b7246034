#include "reference/defined/spikes.hpp"

#include <set>

#include "reference/defined/analysis.hpp"

namespace assay::reference::defined {
namespace {

constexpr int64_t most_spiked_lines = 2048;
constexpr size_t most_sums = 6;
constexpr int64_t most_passes = 4;

/// Both ends first; then both sides of the first and the last edge of tiles of each power of two.
Dims edges_of(int64_t length) {
  Dims edges{length - 1, 0};
  for (int64_t tile = 2; tile < length; tile *= 2) {
    const int64_t last = (length - 1) / tile * tile;
    for (const int64_t edge : {last, last - 1, tile, tile - 1}) {
      if (std::ranges::count(edges, edge) == 0) edges.push_back(edge);
    }
  }
  return edges;
}

/// In a shorter sum, ordinary data already shows a lost term above any 16-bit rounding.
bool needs_spikes(const Node& node) {
  if (node.size == 0 || node.cancels) return false;
  if (node.kind == Kind::product) return !node.step && node.length > 128;
  return (node.kind == Kind::sum || node.kind == Kind::rank) && node.length > 8;
}

}  // namespace

Spikes::Spikes(const Graph& graph, const Node& reader)
    : graph_(&graph),
      reader_(&reader),
      origins_(origins_of(graph, {reader.operands.front(), 0})),
      edges_(edges_of(reader.length)),
      lines_(std::min(reader.lines, most_spiked_lines)) {
  // Spikes that are made by aligning a product's factors stand out less, the more a line has.
  const bool aligns = std::ranges::any_of(origins_, [&](const Place& origin) {
    return graph.nodes[origin.node].kind == Kind::product;
  });
  // A maximum shows only its highest.
  const int64_t most = reader.kind == Kind::rank ? 1 : aligns ? 3 : 8;
  // The loss of one large logit among several barely moves a logarithm, so they take more passes.
  const int64_t passes = std::ranges::any_of(origins_, &Place::feeds_exp) ? most_passes : 1;
  per_line_ = std::min(ceil_div(std::ssize(edges_), lines_ * passes), most);
}

std::vector<Spikes> Spikes::of(const Graph& graph) {
  std::vector<int> outputs;
  for (const Output& output : graph.outputs) outputs.push_back(output.node);
  const std::vector<bool> is_needed = needed_by(graph, outputs);
  std::vector<Spikes> trials;
  std::set<Dims> seen;
  for (auto node = graph.nodes.rbegin(); node != graph.nodes.rend() && seen.size() < most_sums;
       ++node) {
    if (!needs_spikes(*node) || !is_needed[&*node - graph.nodes.data()]) continue;
    Spikes spikes(graph, *node);
    if (spikes.origins_.empty()) continue;
    // Sums along the same axis of the same tensor share their trial.
    Dims signature{node->length};
    for (const Place& second : origins_of(graph, {node->operands.front(), 1})) {
      signature.insert(signature.end(), {second.node, second.index, int64_t{second.feeds_exp}});
    }
    if (!seen.insert(signature).second) continue;
    const int64_t passes = ceil_div(std::ssize(spikes.edges_), spikes.lines_ * spikes.per_line_);
    for (; spikes.pass_ < std::min(passes, most_passes); ++spikes.pass_) trials.push_back(spikes);
  }
  return trials;
}

/// Twice the typical sum of all other terms, but with a square that f16 holds.
double Spikes::height() const {
  return std::min(2 * std::sqrt(static_cast<double>(reader_->length)), 128.0);
}

/// By how much a logit must lead for its weight to be ten times that of all others.
double Spikes::lead() const {
  return 0.7 * std::bit_width(static_cast<uint64_t>(reader_->length)) + 2.5;
}

std::pair<double, double> Spikes::floor(int input) const {
  const auto terms = static_cast<double>(reader_->length);
  for (const Place& origin : origins_) {
    const Node& node = graph_->nodes[origin.node];
    if (node.kind != Kind::input || node.index != input) continue;
    // Under an exponential the spikes stay near zero, where rounding moves them least.
    if (origin.feeds_exp) return {1, -lead()};
    return {height() / (2 * std::sqrt(terms)), 0};
  }
  return {1, 0};
}

/// The edges in turn; once each has been taken a few times, any position.
Dims Spikes::positions_in(int64_t ordinal, const Random& random) const {
  Dims positions;
  for (int64_t spike = 0; spike < per_line_; ++spike) {
    const int64_t turn = (pass_ * per_line_ + spike) * lines_ + ordinal;
    const bool is_edge = turn / std::ssize(edges_) % 2 == 0;
    positions.push_back(is_edge ? edges_[turn % std::ssize(edges_)]
                                : random.below(turn, reader_->length));
  }
  return positions;
}

void Spikes::raise(int input, const Ordinary& ordinary, const Random& random,
                   const std::function<void(int64_t, double)>& set) const {
  const double sign = reader_->kind == Kind::rank && !reader_->descends ? -1 : 1;
  for (int64_t ordinal = 0; ordinal < lines_; ++ordinal) {
    // From the last line back, as that one has all its keys under a causal mask.
    const int64_t line = reader_->lines - 1 - ordinal * (reader_->lines / lines_);
    std::map<int, std::pair<Place, Dims>> of_products;
    for (const int64_t position : positions_in(ordinal, random)) {
      for (const Place& origin :
           origins_of(*graph_, {reader_->operands.front(), line * reader_->length + position})) {
        const Node& node = graph_->nodes[origin.node];
        if (node.kind == Kind::product) {
          of_products.try_emplace(origin.node, origin, Dims{})
              .first->second.second.push_back(origin.index);
        } else if (node.index == input) {
          const double jitter = ordinary(input, origin.index) / 16;
          set(origin.index, origin.feeds_exp ? jitter : sign * height() * (0.75 + jitter));
        }
      }
    }
    // One product only: two would ask different things of the same row.
    if (!of_products.empty())
      align(of_products.begin()->second.first, of_products.begin()->second.second, input, ordinary,
            set);
  }
}

/// Gives a row of the first factor the signs of some columns of the second, as a query that
/// attends to a few keys has.
void Spikes::align(const Place& origin, const Dims& elements, int input, const Ordinary& ordinary,
                   const std::function<void(int64_t, double)>& set) const {
  const Node& product = graph_->nodes[origin.node];
  if (product.step) return;
  const int64_t n = product.matrices.n, k = product.length, row = origin.index / n;
  const auto input_behind = [&](size_t factor, int64_t index) -> std::optional<Place> {
    Place place{product.operands[factor], index};
    // Heads that share their keys read them through a view that repeats.
    for (const Node* view = &graph_->nodes[place.node]; view->kind == Kind::view;
         view = &graph_->nodes[place.node]) {
      place = {view->operands.front(), view->window.source_of(place.index)};
    }
    const std::vector<Place> origins = origins_of(*graph_, place);
    if (origins.empty() || graph_->nodes[origins.front().node].kind != Kind::input)
      return std::nullopt;
    return Place{graph_->nodes[origins.front().node].index, origins.front().index};
  };
  // An ordinary result is about 1, and an aligned one 0.8 sqrt(k) times the row's size.
  const double size = origin.feeds_exp ? lead() / (0.8 * std::sqrt(static_cast<double>(k))) : 1;
  for (int64_t depth = 0; depth < k; ++depth) {
    const std::optional<Place> a = input_behind(0, row * k + depth);
    if (!a || a->node != input) return;
    double value = ordinary(input, a->index) / 16;
    for (const int64_t element : elements) {
      const int64_t b_index =
          (product.matrices.b_batch(row / product.matrices.m) * k + depth) * n + element % n;
      if (const std::optional<Place> b = input_behind(1, b_index))
        value += std::copysign(size, ordinary(b->node, b->index));
    }
    set(a->index, value);
  }
}

}  // namespace assay::reference::defined
