#include "backends/opencl/clblast.hpp"

#include <clblast_c.h>

#include <algorithm>
#include <limits>

#include "assay/op.hpp"
#include "backends/common/runtime/blas_product.hpp"
#include "backends/common/runtime/plain_conv.hpp"
#include "backends/common/runtime/shared_library.hpp"
#include "backends/opencl/stream.hpp"

namespace assay::opencl {
namespace {

using backend::BlasMatrix;
using backend::BlasProduct;

/// It has no call for this, and the header's is only that of the build.
std::string clblast_version(const std::string& file) {
  const size_t suffix = file.find(".so.");
  return "CLBlast " + (suffix == std::string::npos ? file : file.substr(suffix + 4));
}

struct ClblastApi {
  backend::SharedLibrary library{concat("libclblast.so.", CLBLAST_VERSION_MAJOR),
                                 ASSAY_CLBLAST_PATH};
  ASSAY_IMPORT(CLBlastSGemmTempBufferSize);
  ASSAY_IMPORT(CLBlastDGemmTempBufferSize);
  ASSAY_IMPORT(CLBlastSgemmWithTempBuffer);
  ASSAY_IMPORT(CLBlastDgemmWithTempBuffer);
  ASSAY_IMPORT(CLBlastSgemmStridedBatched);
  ASSAY_IMPORT(CLBlastDgemmStridedBatched);
  ASSAY_IMPORT(CLBlastSconvgemm);
  ASSAY_IMPORT(CLBlastDconvgemm);
  const std::string version = clblast_version(library.file().filename());
};

void check_clblast(CLBlastStatusCode code) {
  if (code != CLBlastSuccess) fail_call(code, "run CLBlast");
}

/// CLBlast's kernels index with `int`, from the start of a buffer.
constexpr int64_t clblast_max_index = std::numeric_limits<int>::max();

CLBlastTranspose transpose_of(const BlasMatrix& matrix) {
  return matrix.transposed ? CLBlastTransposeYes : CLBlastTransposeNo;
}

/// The rest of a buffer from the first place that a sub-buffer may start. No memory is allocated.
cl::Buffer sub_buffer(Binding binding, size_t alignment, size_t bytes) {
  cl::Buffer whole(memory_of(binding), /*retainObject=*/true);
  size_t origin = binding.offset;
  if (const cl::Memory parent = whole.getInfo<CL_MEM_ASSOCIATED_MEMOBJECT>(); parent() != nullptr) {
    origin += whole.getInfo<CL_MEM_OFFSET>();  // Sub-buffers do not nest.
    whole = cl::Buffer(parent(), /*retainObject=*/true);
  }
  const cl_buffer_region region{(origin + alignment - 1) / alignment * alignment, bytes};
  cl_int code = CL_SUCCESS;
  cl::Buffer part = whole.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region, &code);
  check(code, "cut CLBlast's workspace from its buffer");
  return part;
}

/// CLBlast's routines for one type.
struct Routines {
  const ClblastApi& api;
  bool is_f64;

  size_t element_offset(Binding binding) const { return binding.offset / (is_f64 ? 8 : 4); }

  /// 0 if CLBlast would use its direct kernel. Any offset may make it copy an operand.
  size_t scratch_bytes(const BlasProduct& p, cl_command_queue queue) const {
    const auto routine = is_f64 ? api.CLBlastDGemmTempBufferSize : api.CLBlastSGemmTempBufferSize;
    constexpr size_t some_offset = 1;
    size_t bytes = 0;
    check_clblast(routine(CLBlastLayoutColMajor, transpose_of(p.a), transpose_of(p.b), p.m, p.n,
                          p.k, some_offset, p.a.leading, some_offset, p.b.leading, some_offset,
                          p.y.leading, &queue, &bytes));
    return bytes;
  }

  /// The batched routine would allocate its own scratch, so it serves only where none is needed.
  void gemm(const BlasProduct& p, double alpha, std::span<const Binding> operands, cl_mem scratch,
            cl_command_queue queue) const {
    const Binding a = operands[p.a.operand];
    const Binding b = operands[p.b.operand];
    const Binding y = operands[p.y.operand];
    const auto run = [&](auto batched, auto single, auto factor) {
      if (p.batches > 1 && scratch == nullptr) {
        check_clblast(batched(CLBlastLayoutColMajor, transpose_of(p.a), transpose_of(p.b), p.m, p.n,
                              p.k, factor, memory_of(a), element_offset(a), p.a.leading,
                              p.a.batch_stride, memory_of(b), element_offset(b), p.b.leading,
                              p.b.batch_stride, 0, memory_of(y), element_offset(y), p.y.leading,
                              p.y.batch_stride, p.batches, &queue, nullptr));
        return;
      }
      for (int64_t batch = 0; batch < p.batches; ++batch) {
        check_clblast(single(
            CLBlastLayoutColMajor, transpose_of(p.a), transpose_of(p.b), p.m, p.n, p.k, factor,
            memory_of(a), element_offset(a) + batch * p.a.batch_stride, p.a.leading, memory_of(b),
            element_offset(b) + batch * p.b.batch_stride, p.b.leading, 0, memory_of(y),
            element_offset(y) + batch * p.y.batch_stride, p.y.leading, &queue, nullptr, scratch));
      }
    };
    if (is_f64) {
      run(api.CLBlastDgemmStridedBatched, api.CLBlastDgemmWithTempBuffer, alpha);
    } else {
      run(api.CLBlastSgemmStridedBatched, api.CLBlastSgemmWithTempBuffer,
          static_cast<float>(alpha));
    }
  }

  void conv(const backend::PlainConv& plain, Binding x, Binding w, Binding y,
            cl_command_queue queue) const {
    const auto routine = is_f64 ? api.CLBlastDconvgemm : api.CLBlastSconvgemm;
    const ConvGeometry& geometry = plain.geometry;
    const ConvAxis& down = geometry.axes[0];
    const ConvAxis& across = geometry.axes[1];
    check_clblast(
        routine(plain.flip ? CLBlastKernelModeConvolution : CLBlastKernelModeCrossCorrelation,
                geometry.channels, down.input, across.input, down.taps, across.taps,
                down.pad.before, across.pad.before, down.stride, across.stride, down.dilation,
                across.dilation, geometry.filters, geometry.batch, memory_of(x), element_offset(x),
                memory_of(w), element_offset(w), memory_of(y), element_offset(y), &queue, nullptr));
  }
};

/// Two factors and a result of one type that CLBlast has, and no epilogue.
bool is_bare_product(const Problem& problem) {
  if (problem.op != "matmul" && problem.op != "conv") return false;
  const DType dtype = problem["y"].dtype;
  const auto fits = [&](const Tensor& tensor) {
    return tensor.dtype == dtype && tensor.span() < clblast_max_index;
  };
  return (dtype == DType::f32 || dtype == DType::f64) && problem.inputs.size() == 2 &&
         std::ranges::all_of(problem.inputs, fits) && fits(problem["y"]) &&
         problem.attribute<std::string>("activation") == "none";
}

bool fits_convgemm(const Problem& problem, const backend::PlainConv& plain) {
  const auto is_nchw = [](const Tensor& tensor) { return has_layout(tensor, Layout::nchw); };
  return plain.geometry.axes.size() == 2 && plain.geometry.groups == 1 &&
         plain.is_padded_evenly() && problem.attribute<double>("alpha") == 1 &&
         std::ranges::all_of(problem.inputs, is_nchw) && is_nchw(problem["y"]);
}

void check_reach(const Problem& problem, const author::Execution& execution) {
  for (size_t index = 0; index < problem.operand_count(); ++index) {
    const Tensor& tensor = problem.operand(index);
    const auto offset = static_cast<int64_t>(execution.operands[index].offset);
    if (offset / size_of(tensor.dtype) + tensor.span() > clblast_max_index) {
      fail(Status::unsupported, "CLBlast cannot reach ", tensor.name, " at the offset ", offset);
    }
  }
}

class Clblast final : public backend::Vendor {
 public:
  Clblast(Device& device, const ContextOptions& options)
      : Vendor("CLBlast", options), device_(device) {}

 private:
  std::vector<author::Candidate> candidates(const Problem& problem, const Query& query) override {
    if (!query.allows_vendor("clblast") || !is_bare_product(problem)) return {};
    const Routines routines{backend::shared_api<ClblastApi>(), problem["y"].dtype == DType::f64};
    if (const auto product = backend::as_blas_product(problem)) {
      return {matmul_candidate(problem, *product, routines)};
    }
    const auto plain = backend::as_plain_conv(problem);
    if (plain && fits_convgemm(problem, *plain)) return {conv_candidate(problem, *plain, routines)};
    return {};
  }

  author::Candidate matmul_candidate(const Problem& problem, const BlasProduct& product,
                                     Routines routines) {
    const size_t alignment = device_.handle().getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8;
    const size_t scratch_bytes =
        routines.scratch_bytes(product, queue_of(*device_.create_stream(std::nullopt)));
    const auto build = [=, this, &problem]() -> author::Plan {
      const BlasProduct smallest{1,
                                 1,
                                 1,
                                 product.batches > 1 && scratch_bytes == 0 ? 2 : 1,
                                 {0, false, 1},
                                 {1, false, 1},
                                 {2, false, 1, 1}};
      compile_by_running([&](std::span<const Binding> operands, cl_command_queue queue) {
        routines.gemm(smallest, 1, operands, nullptr, queue);
      });
      const double alpha = problem.attribute<double>("alpha");
      return [=](author::Stream& stream, const author::Execution& execution) {
        check_reach(problem, execution);
        const cl::Buffer scratch = scratch_bytes == 0
                                       ? cl::Buffer()
                                       : sub_buffer(execution.workspace, alignment, scratch_bytes);
        routines.gemm(product, alpha, execution.operands, scratch(), queue_of(stream));
      };
    };
    if (scratch_bytes == 0) return {algorithm(problem, 0, 0.15), build};
    return {algorithm(problem, scratch_bytes + alignment, 0.45), build};
  }

  author::Candidate conv_candidate(const Problem& problem, const backend::PlainConv& plain,
                                   Routines routines) {
    const auto build = [=, this, &problem]() -> author::Plan {
      const backend::PlainConv smallest{{1, 1, 1, 1, std::vector<ConvAxis>(2)}, plain.flip};
      compile_by_running([&](std::span<const Binding> operands, cl_command_queue queue) {
        routines.conv(smallest, operands[0], operands[1], operands[2], queue);
      });
      return [=](author::Stream& stream, const author::Execution& execution) {
        check_reach(problem, execution);
        const auto bound = [&](const char* name) {
          return execution.operands[problem.index_of(name)];
        };
        routines.conv(plain, bound("x"), bound("w"), bound("y"), queue_of(stream));
      };
    };
    return {algorithm(problem, 0, 0.1), build};
  }

  /// CLBlast compiles a routine in its first call, which must not be the host's `execute`.
  template <class Call>
  void compile_by_running(const Call& call) {
    const backend::OwnedBuffer zeros = device_.upload(backend::Bytes(64));
    const Binding start{zeros.get()};
    const auto stream = device_.create_stream(std::nullopt);
    call(std::array{start, start + 16, start + 32}, queue_of(*stream));
    stream->synchronize();
  }

  Algorithm algorithm(const Problem& problem, uint64_t workspace_bytes, double gpu_share) const {
    const backend::DeviceTraits& traits = device_.traits();
    const double share =
        (traits.is_cpu ? 0.01 : gpu_share) * 4 / static_cast<double>(size_of(problem["y"].dtype));
    constexpr double call_seconds = 5e-5;  // It makes its kernel objects anew in every call.
    const Cost cost = cost_of(problem);
    return {
        .name = "clblast",
        .library = backend::shared_api<ClblastApi>().version,
        .workspace_bytes = workspace_bytes,
        .estimated_seconds =
            call_seconds + estimate_seconds(traits, cost.flops, share, cost.bytes, 0.25),
        .contract = {.flushes_subnormals = traits.flushes_subnormals},
    };
  }

  Device& device_;
};

}  // namespace

std::unique_ptr<backend::Vendor> make_clblast(Device& device, const ContextOptions& options) {
  return std::make_unique<Clblast>(device, options);
}

}  // namespace assay::opencl
