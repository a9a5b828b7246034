#include "reference/defined/slices.hpp"

#include <atomic>
#include <numeric>
#include <set>

namespace assay::reference::defined {
namespace {

/// Elements of a slice's largest node: what is aimed at, and the most that a row should have.
constexpr int64_t slice_elements = 1 << 15;
constexpr int64_t widest_row = 1 << 18;
/// A product of fewer rows spends its time on packing the other factor.
constexpr int64_t product_rows = 64;

/// Of a view: its leading axes, as far as they are those of its operand.
int64_t aligned_rows(const Window& window, int64_t operand_size) {
  int64_t rows = 1;
  for (size_t axis = 0; axis < window.shape.size(); ++axis) {
    const int64_t stride = window.strides[axis];
    int64_t low = window.offset, high = window.offset;
    for (size_t inner = axis + 1; inner < window.shape.size(); ++inner) {
      (window.strides[inner] < 0 ? low : high) += (window.shape[inner] - 1) * window.strides[inner];
    }
    if (stride * window.shape[axis] * rows != operand_size || low < 0 || high >= stride) break;
    rows *= window.shape[axis];
  }
  return rows;
}

/// The most equal parts into which a node and an operand can be cut, so that each part of the node
/// reads only that part of the operand. Any divisor of it serves too.
int64_t common_rows(const Graph& graph, const Node& node, size_t operand) {
  const int64_t size = graph.operand(node, operand).size;
  switch (node.kind) {
    case Kind::map:
    case Kind::cast: return node.size;
    case Kind::view: return aligned_rows(node.window, size);
    case Kind::gather: return operand == 0 ? node.lines : node.size;
    case Kind::product: {
      if (node.step) return 1;
      if (operand == 0) return node.lines;
      const int64_t batches = node.lines / node.matrices.m;
      return size == batches * node.length * node.matrices.n ? batches : 1;
    }
    default: return std::max<int64_t>(node.lines, 1);
  }
}

/// The most equal parts in which a node can be computed.
int64_t own_rows(const Node& node) {
  if (node.step || node.sources) return 1;
  return node.lines > 0 ? node.lines : node.size;
}

template <class Float>
void compute(const Task<Float>& task) {
  if (task.count == 0) return;
  switch (task.node.kind) {
    case Kind::map: return compute_map(task);
    case Kind::cast: return compute_cast(task);
    case Kind::sum: return compute_sum(task);
    case Kind::scan: return compute_scan(task);
    case Kind::scatter: return compute_scatter(task);
    case Kind::rank: return compute_rank(task);
    case Kind::product: return compute_product(task);
    default: return compute_move(task);
  }
}

bool holds_nan(const Array& array) {
  Block block;
  for (int64_t first = 0; is_float(array.dtype()) && first < array.size(); first += block_length) {
    const int64_t count = std::min(block_length, array.size() - first);
    array.read(first, count, block.data());
    if (std::any_of(block.data(), block.data() + count, [](double x) { return std::isnan(x); }))
      return true;
  }
  return false;
}

int64_t planes_of(const Node& node) { return node.is_exact ? 1 : 3; }

template <class Float>
Planes<Float> planes_in(Buffer<Float>& memory, const Node& node, int64_t first, int64_t count) {
  if (std::ssize(memory) < planes_of(node) * count) memory = Buffer<Float>(planes_of(node) * count);
  Float* start = memory.data();
  if (node.is_exact) return {start, nullptr, nullptr, first};
  return {start, start + count, start + 2 * count, first};
}

/// For each of a stage's nodes, one of as few buffers as their lifetimes allow.
std::vector<size_t> buffers_of(const Graph& graph, const Stage& stage) {
  std::vector<size_t> buffers(graph.nodes.size(), SIZE_MAX);
  std::vector<size_t> spare;
  size_t made = 0;
  const auto take = [&](int node) {
    if (buffers[node] != SIZE_MAX || !std::ranges::binary_search(stage.nodes, node)) return;
    if (spare.empty()) spare.push_back(made++);
    buffers[node] = spare.back();
    spare.pop_back();
  };
  take(stage.nodes.back());
  for (auto node = stage.nodes.rbegin(); node != stage.nodes.rend(); ++node) {
    for (const int operand : graph.nodes[*node].operands) take(operand);
    spare.push_back(buffers[*node]);
  }
  return buffers;
}

}  // namespace

Schedule::Schedule(const Graph& graph, const std::vector<int>& results)
    : graph_(graph), most_stored_(1 << 24), is_stored_(graph.nodes.size()) {
  for (const Node& node : graph.nodes) {
    largest_node_ = std::max(largest_node_, node.size);
    if (node.kind == Kind::input) most_stored_ = std::max(most_stored_, 2 * node.size);
  }
  // A stage may have a node stored that an earlier one has taken in, so planning repeats.
  for (std::vector<bool> before; before != is_stored_;) {
    before = is_stored_;
    stages_.clear();
    for (auto node = static_cast<int>(graph.nodes.size()); node-- > 0;) {
      if (is_stored_[node] || std::ranges::count(results, node) > 0)
        stages_.push_back(plan_stage(node));
    }
  }
  std::ranges::reverse(stages_);
}

/// An operand is stored, and not computed with its reader, where that keeps the slices small.
Stage Schedule::plan_stage(int result) {
  Stage stage{.rows = std::max<int64_t>(own_rows(graph_.nodes[result]), 1)};
  for (std::set<int> waiting{result}; !waiting.empty();) {
    stage.nodes.push_back(waiting.extract(std::prev(waiting.end())).value());
    const Node& node = graph_.nodes[stage.nodes.back()];
    for (size_t place = 0; place < node.operands.size() && node.size > 0; ++place) {
      const int operand = node.operands[place];
      if (is_stored_[operand] || graph_.nodes[operand].size == 0) continue;
      const int64_t rows = std::gcd(std::gcd(stage.rows, common_rows(graph_, node, place)),
                                    own_rows(graph_.nodes[operand]));
      if (largest_node_ / rows > widest_row && rows < stage.rows &&
          graph_.nodes[operand].size <= most_stored_) {
        is_stored_[operand] = true;
        continue;
      }
      stage.rows = rows;
      waiting.insert(operand);
    }
  }
  std::ranges::reverse(stage.nodes);
  stage.rows_in_slice = rows_in_slice(stage);
  return stage;
}

int64_t Schedule::rows_in_slice(const Stage& stage) const {
  int64_t width = 1;
  int64_t rows = 1;
  for (const int place : stage.nodes) {
    const Node& node = graph_.nodes[place];
    width = std::max(width, node.size / stage.rows);
    if (node.kind != Kind::product || node.step || node.size == 0) continue;
    rows = std::max(rows, product_rows * stage.rows / node.lines);
  }
  rows = std::min(rows, 16 * widest_row / width);
  return std::clamp<int64_t>(std::max(rows, slice_elements / width), 1, stage.rows);
}

double Schedule::numbers_held() const {
  double stored = 0;
  double sliced = 0;
  for (const Stage& stage : stages_) {
    const Node& result = graph_.nodes[stage.nodes.back()];
    if (is_stored_[stage.nodes.back()])
      stored += static_cast<double>(planes_of(result) * result.size);
    double slice = 0;
    for (const int place : stage.nodes) {
      const Node& node = graph_.nodes[place];
      const int64_t elements = node.size / stage.rows * stage.rows_in_slice;
      slice += static_cast<double>(elements) *
               (node.step || node.sources || node.kind == Kind::scatter ? 8 : 3);
      if (node.kind == Kind::product) slice += static_cast<double>(node.length * node.matrices.n);
    }
    const int64_t threads = std::min(usable_cores(), ceil_div(stage.rows, stage.rows_in_slice));
    sliced = std::max(sliced, slice * static_cast<double>(threads));
  }
  return stored + sliced;
}

template <class Float>
void Schedule::run(const Inputs& inputs, const Contract& contract, DataKind kind,
                   const std::function<void(int, const Planes<Float>&, int64_t)>& take) const {
  int64_t longest = block_length;
  for (const Node& node : graph_.nodes) {
    if (node.kind == Kind::sum || node.kind == Kind::scan || node.kind == Kind::rank)
      longest = std::max(longest, node.length);
  }
  Buffer<Float> zeros(longest);
  const bool has_nan_input = std::ranges::count(graph_.nodes, "select", &Node::function) > 0 &&
                             std::ranges::any_of(inputs, holds_nan);
  std::vector<Buffer<Float>> memory(graph_.nodes.size());
  std::vector<Planes<Float>> stored(graph_.nodes.size());
  for (const Stage& stage : stages_) {
    const int result = stage.nodes.back();
    const Node& last = graph_.nodes[result];
    if (is_stored_[result]) stored[result] = planes_in(memory[result], last, 0, last.size);
    const std::vector<size_t> buffer_of = buffers_of(graph_, stage);
    // Each thread takes slice after slice, and so reuses its buffers.
    std::atomic<int64_t> next_row = 0;
    const int64_t threads = std::min(usable_cores(), ceil_div(stage.rows, stage.rows_in_slice));
    parallel_for(threads, 1, [&](int64_t /*thread*/, int64_t /*end*/) {
      std::vector<Buffer<Float>> buffers(stage.nodes.size());
      std::array<Buffer<Float>, 2> scratch;
      std::vector<Planes<Float>> planes = stored;
      for (int64_t row = 0; (row = next_row.fetch_add(stage.rows_in_slice)) < stage.rows;) {
        const int64_t rows = std::min(stage.rows_in_slice, stage.rows - row);
        for (const int place : stage.nodes) {
          const Node& node = graph_.nodes[place];
          const int64_t width = node.size / stage.rows;
          planes[place] = is_stored_[place] ? stored[place].from(row * width)
                                            : planes_in(buffers[buffer_of[place]], node,
                                                        row * width, rows * width);
          Task<Float> task{graph_,       node,    inputs, contract,      kind,        has_nan_input,
                           zeros.data(), scratch, {},     planes[place], rows * width};
          for (const int operand : node.operands) task.operands.push_back(planes[operand]);
          compute(task);
        }
        if (!is_stored_[result]) take(result, planes[result], rows * (last.size / stage.rows));
      }
    });
  }
}

template void Schedule::run(const Inputs&, const Contract&, DataKind,
                            const std::function<void(int, const Planes<double>&, int64_t)>&) const;
template void Schedule::run(const Inputs&, const Contract&, DataKind,
                            const std::function<void(int, const Planes<Real>&, int64_t)>&) const;

}  // namespace assay::reference::defined
