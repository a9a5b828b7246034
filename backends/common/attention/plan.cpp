#include "backends/common/attention/plan.hpp"

namespace assay::backend {
namespace {

int64_t attention_mask_kind(const Tensor* mask) {
  if (mask == nullptr) return NO_MASK;
  if (mask->dtype == DType::boolean) return BOOL_MASK;
  return mask->dtype == DType::f32 ? F32_MASK : ELEMENT_MASK;
}

/// The band adds up to four times the sum of both sequences, and workspaces have a few numbers for
/// each row.
int64_t largest_attention_count(const AttentionGeometry& g) {
  const double rows = static_cast<double>(g.batches) * static_cast<double>(g.heads) *
                      static_cast<double>(g.queries);
  return std::max(4 * g.no_limit(), static_cast<int64_t>(std::min(rows, 0x1p62)));
}

}  // namespace

AttentionPlan::AttentionPlan(const Planning& planning)
    : problem(planning.problem),
      query(planning.query),
      device(planning.device),
      geometry(attention_geometry(problem)),
      element(problem["q"].dtype),
      wide_index(needs_wide_index(device, problem, largest_attention_count(geometry))),
      shape{.batches = geometry.batches,
            .heads = geometry.heads,
            .key_heads = geometry.key_heads,
            .queries = geometry.queries,
            .keys = geometry.keys,
            .head_size = geometry.head_size,
            .value_size = geometry.value_size,
            .group = divisor(geometry.group()),
            .left = geometry.left,
            .right = geometry.right,
            .bottom_right = geometry.bottom_right ? 1 : 0,
            .mask_kind = attention_mask_kind(problem.find("mask")),
            .q = strides("q"),
            .k = strides("k"),
            .v = strides("v"),
            .mask = strides("mask"),
            .y = strides("y"),
            .lse = strides("lse"),
            .pages = geometry.pages,
            .page_size = divisor(geometry.page_size)},
      scoring{.scale = problem.attribute<double>("scale"),
              .softcap = problem.attribute<double>("softcap")} {
  if (const Tensor* lengths = problem.find("kv_lengths")) {
    shape.length_bytes = size_of(lengths->dtype);
    shape.length_stride = strides("kv_lengths").batch;
  }
  if (const Tensor* table = problem.find("block_table")) {
    shape.page_bytes = size_of(table->dtype);
    shape.table_batch_stride = strides("block_table").batch;
    shape.table_page_stride = strides("block_table").head;
  }
}

KernelSource AttentionPlan::kernel(const KernelFile& file) const {
  KernelSource source = dialect_kernel(file, device, wide_index);
  source.define({{"ELEMENT", element}});
  return source;
}

void AttentionPlan::specialize(KernelSource& kernel) const {
  kernel.define({{"MASK_KIND", shape.mask_kind},
                 {"HAS_SOFTCAP", scoring.softcap != 0},
                 {"HAS_LENGTHS", shape.length_bytes != 0},
                 {"IS_PAGED", geometry.is_paged}});
}

std::vector<Argument> AttentionPlan::arguments(const std::vector<Argument>& own) const {
  std::vector<Argument> all;
  for (const char* name : {"q", "k", "v", "mask", "kv_lengths", "block_table"}) {
    all.emplace_back(place(name));
  }
  // A fault record costs the host a read at each synchronization.
  all.emplace_back(shape.length_bytes != 0 ? fault_place() : Place{});
  all.emplace_back(struct_bytes(shape, wide_index));
  all.emplace_back(real_struct_bytes(scoring, DType::f32));
  all.insert(all.end(), own.begin(), own.end());
  return all;
}

Place AttentionPlan::place(std::string_view operand) const {
  return problem.find(operand) == nullptr ? Place{} : operand_place(problem, operand);
}

layout::AttentionStrides AttentionPlan::strides(std::string_view operand) const {
  std::array<int64_t, 4> all{};
  if (const Tensor* tensor = problem.find(operand)) {
    // A mask lacks leading axes, and the others trailing ones.
    const int first = operand == "mask" ? 4 - tensor->rank() : 0;
    for (int axis = 0; axis < tensor->rank(); ++axis) {
      if (tensor->shape[axis] > 1) all[first + axis] = tensor->strides[axis];
    }
  }
  return {.batch = all[0], .head = all[1], .row = all[2], .column = all[3]};
}

Bytes AttentionPlan::gradient_strides() const {
  const layout::AttentionGradients gradients{
      .dy = strides("dy"), .dq = strides("dq"), .dk = strides("dk"), .dv = strides("dv")};
  return struct_bytes(gradients, wide_index);
}

bool AttentionPlan::has_aligned_rows(std::string_view operand, int64_t bytes) const {
  const Tensor& tensor = problem[operand];
  const layout::AttentionStrides of = strides(operand);
  const int64_t starts = (of.batch | of.head | of.row) * size_of(tensor.dtype) | tensor.alignment;
  return of.column == 1 && starts % bytes == 0;
}

bool AttentionPlan::suits_mma(std::initializer_list<std::string_view> operands) const {
  return device.compute_capability >= 80 && element != DType::f32 && geometry.keys > 0 &&
         std::ranges::all_of(operands, [&](std::string_view operand) {
           const Tensor& tensor = problem[operand];
           return has_aligned_rows(operand, 16) && tensor.shape[3] % 8 == 0 &&
                  tensor.element_count() > 0;
         });
}

double AttentionPlan::seconds(double flop_share, double byte_share) const {
  const Cost cost = cost_of(problem);
  return estimate_seconds(device, cost.flops, flop_share, cost.bytes, byte_share);
}

}  // namespace assay::backend
