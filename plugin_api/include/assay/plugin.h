/* The Assay plugin ABI, in C99. docs/abi.md is the guide; this file is the contract.
 *
 * Growth     Structs and the table only ever gain fields at the end, and zero is every new field's
 *            default. Whoever fills a struct sets struct_size to its own sizeof; whoever reads one
 *            touches no field past that size.
 * Lifetimes  Pointer arguments are borrowed for the call, and what a visitor is shown lives until
 *            it returns. Streams, plans, events and buffers go before their context.
 * Threads    Every entry may be called from any thread. A context and a plan may be used by several
 *            at once; a stream, an event and a workspace by one at a time.
 * Errors     A status, and a message in `error` unless that is NULL. Nothing is thrown.
 */
#ifndef ASSAY_PLUGIN_H
#define ASSAY_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ASSAY_ABI_MAJOR 1 /* A host and a plugin work together when this is equal. */
#define ASSAY_ABI_MINOR 2 /* Counts additions. */

#define ASSAY_MAX_RANK 8
#define ASSAY_WORKSPACE_ALIGNMENT 256

/* The struct_size from which `field` of `type` exists. */
#define ASSAY_SIZE_THROUGH(type, field) (offsetof(type, field) + sizeof(((type*)0)->field))

/* ---- Errors ---- */

typedef int32_t AssayStatus;
enum {
  ASSAY_OK = 0,
  ASSAY_UNSUPPORTED = 1,         /* An op, type or attribute that this plugin does not know. */
  ASSAY_INVALID_ARGUMENT = 2,    /* An impossible problem, or a broken promise. */
  ASSAY_WORKSPACE_TOO_SMALL = 3, /* The message has the bytes needed and given. */
  ASSAY_OUT_OF_MEMORY = 4,
  ASSAY_UNAVAILABLE = 5,        /* No driver, or no such device. */
  ASSAY_INDEX_OUT_OF_RANGE = 6, /* Found on the device; `synchronize` returns it. */
  ASSAY_INVALID_LENGTHS = 7,    /* Likewise. */
  ASSAY_DEVICE_ERROR = 8,       /* The driver failed, and the context may be lost. */
  ASSAY_INTERNAL_ERROR = 9
};

typedef struct AssayError {
  size_t struct_size;
  char message[2048]; /* UTF-8, NUL-terminated; written only on failure. */
} AssayError;

/* ---- Problems ---- */

/* DLPack's DLDataType in one word: code | bits << 8 | lanes << 16. Four-bit elements lie two to a
 * byte, the first in the low half, and a kernel leaves a half that is no element of its output. */
typedef uint32_t AssayDType;
enum {
  ASSAY_I8 = 0x10800,
  ASSAY_I16 = 0x11000,
  ASSAY_I32 = 0x12000,
  ASSAY_I64 = 0x14000,
  ASSAY_U8 = 0x10801,
  ASSAY_F16 = 0x11002,
  ASSAY_F32 = 0x12002,
  ASSAY_F64 = 0x14002,
  ASSAY_BF16 = 0x11004,
  ASSAY_BOOL = 0x10806,
  /* Since 1.1. */
  ASSAY_F8E4M3 = 0x1080a, /* At most 448, with no infinity. */
  ASSAY_F8E5M2 = 0x1080c,
  ASSAY_I4 = 0x10400,
  ASSAY_U4 = 0x10401
};

typedef uint32_t AssayMath;
enum {
  ASSAY_MATH_STRICT = 0, /* Full operands; sums in f32 or wider, and in f64 for f64. */
  ASSAY_MATH_TF32 = 1,   /* As strict, but f32 factors may be cut to 11 significant bits. */
  ASSAY_MATH_FAST = 2    /* As tf32, with approximate functions and 16-bit partial sums. */
};

/* A stored integer q stands for scale * (q - zero_point). */
typedef struct AssayQuantization {
  size_t struct_size;
  int32_t axis; /* The axis that the arrays run along, or -1 for one entry. */
  uint32_t count;
  const double* scales;
  const int64_t* zero_points;
} AssayQuantization;

/* Element i lies at sum(i[d] * strides[d]) elements from the bound address. With a channel block
 * B above 1, axis 1 contributes (i[1] / B) * strides[1] + i[1] % B instead. */
typedef struct AssayTensor {
  size_t struct_size;
  const char* name; /* The operand's name in its op, such as "x". */
  AssayDType dtype;
  uint32_t rank;
  const int64_t* shape;   /* Logical: N, C, then spatial axes, however they lie in memory. */
  const int64_t* strides; /* In elements. NULL means dense and row-major. */
  uint32_t channel_block; /* 0 or 1 for none. */
  uint32_t alignment;     /* Promised of the bound address, in bytes. 0 means one element. */
  const AssayQuantization* quantization; /* Or NULL. */
  const char* alias;                     /* The input bound to the same address, or NULL. */
} AssayTensor;

typedef uint32_t AssayAttributeKind;
enum {
  ASSAY_ATTRIBUTE_BOOL = 0,       /* ints[0] */
  ASSAY_ATTRIBUTE_INT = 1,        /* ints[0] */
  ASSAY_ATTRIBUTE_FLOAT = 2,      /* floats[0] */
  ASSAY_ATTRIBUTE_STRING = 3,     /* string */
  ASSAY_ATTRIBUTE_INT_LIST = 4,   /* ints[count] */
  ASSAY_ATTRIBUTE_FLOAT_LIST = 5, /* floats[count] */
  ASSAY_ATTRIBUTE_INT_PAIRS = 6   /* ints[2 * count] */
};

typedef struct AssayAttribute {
  size_t struct_size;
  const char* name;
  AssayAttributeKind kind;
  uint32_t count; /* Read for lists and pairs only. */
  const int64_t* ints;
  const double* floats;
  const char* string;
} AssayAttribute;

/* Whose definition an op's name stands for. A user may give an op of their own any name. */
typedef uint32_t AssayDefiner;
enum {
  ASSAY_DEFINER_UNSTATED = 0, /* Assay's for the ops of 0.1.0. For others the plugin decides. */
  ASSAY_DEFINER_ASSAY = 1,
  ASSAY_DEFINER_USER = 2
};

/* Descriptions only: no data and no addresses. */
typedef struct AssayProblem {
  size_t struct_size;
  const char* op;
  uint32_t op_version; /* 0 means 1. */
  AssayMath math;
  uint32_t input_count;
  uint32_t output_count;
  const AssayTensor* const* inputs;
  const AssayTensor* const* outputs;
  uint32_t attribute_count;
  const AssayAttribute* const* attributes;
  AssayDefiner
      definer; /* Since 1.2. A host that lacks it knows only the ops of 0.1.0 as Assay's. */
} AssayProblem;

/* ---- Algorithms ---- */

typedef uint32_t AssayTransform;
enum { ASSAY_TRANSFORM_NONE = 0, ASSAY_TRANSFORM_WINOGRAD = 1, ASSAY_TRANSFORM_FFT = 2 };

enum {
  ASSAY_CONTRACT_TRUNCATES = 1 << 0,          /* Sums round toward zero, as in tensor cores. */
  ASSAY_CONTRACT_FLUSHES_SUBNORMALS = 1 << 1, /* Subnormals may be read or written as zero. */
  ASSAY_CONTRACT_FIXED_POINT = 1 << 2,        /* Requantizes in integers, to under one step. */
  ASSAY_CONTRACT_NONDETERMINISTIC = 1 << 3,   /* The same inputs may give other bits. */
  ASSAY_CONTRACT_SPREADS_NON_FINITE = 1 << 4  /* Multiplies data by zeros of its own making. */
};

/* How an algorithm computes. The harness derives its error bounds from this. All zeros is the
 * ordinary case: full operands, f32 sums (f64 for f64) rounded to nearest, the same bits always. */
typedef struct AssayContract {
  size_t struct_size;
  uint32_t operand_bits;  /* Significant bits kept of each factor: 11 for tf32, 0 for all. */
  AssayDType accumulator; /* Or 0 for the ordinary one. */
  AssayTransform transform;
  uint32_t flags; /* ASSAY_CONTRACT_* */
  /* Since 1.1. For products that are first added up in a short sum, as Hopper's fp8 ones are. */
  uint32_t partial_sum_bits;  /* The significant bits of that sum, or 0 if there is none. */
  uint32_t partial_sum_terms; /* The most terms before it moves to the accumulator; 0 for never. */
} AssayContract;

typedef struct AssayKnob {
  size_t struct_size;
  const char* name;
  int64_t value;
} AssayKnob;

/* One way to solve one problem: an algorithm with one setting of its knobs. */
typedef struct AssayAlgorithm {
  size_t struct_size;
  const char* name;    /* Stable across releases: tuning files store it. */
  const char* library; /* The vendor library and its version, or NULL for the plugin's own. */
  uint32_t knob_count;
  const AssayKnob* const* knobs;
  uint64_t workspace_bytes;
  double estimated_seconds; /* 0 if unknown. */
  const AssayContract* contract;
  /* The kernels of `library` that are held back for known faults, in words, or NULL. Since 1.1. */
  const char* left_out;
} AssayAlgorithm;

enum {
  ASSAY_QUERY_ALL_KNOBS = 1 << 0, /* Every setting worth trying, not one per algorithm. */
  ASSAY_QUERY_NO_VENDOR = 1 << 1,
  ASSAY_QUERY_DETERMINISTIC = 1 << 2
};

typedef struct AssayQuery {
  size_t struct_size;
  const AssayProblem* problem;
  const char* algorithm; /* Only this one, or NULL for any. */
  uint32_t flags;        /* ASSAY_QUERY_* */
  uint32_t knob_count;   /* Only this setting of `algorithm`, or 0 for its best guess. */
  const AssayKnob* const* knobs;
} AssayQuery;

/* ---- Devices and memory ---- */

typedef uint32_t AssayDeviceKind;
enum { ASSAY_DEVICE_OTHER = 0, ASSAY_DEVICE_CPU = 1, ASSAY_DEVICE_GPU = 2 };

/* What the native handles of a device are. */
typedef uint32_t AssayRuntime;
enum {
  ASSAY_RUNTIME_OPAQUE = 0, /* The plugin's own. */
  ASSAY_RUNTIME_HOST = 1,   /* A buffer is a pointer. */
  ASSAY_RUNTIME_CUDA = 2,   /* CUcontext, CUstream, CUdeviceptr. */
  ASSAY_RUNTIME_OPENCL = 3  /* cl_context with cl_device_id, in-order cl_command_queue, cl_mem. */
};

typedef struct AssayDevice {
  size_t struct_size;
  const char* name;
  const char* driver;
  AssayDeviceKind kind;
  AssayRuntime runtime;
  uint64_t memory_bytes;         /* 0 if unknown. */
  uint64_t max_allocation_bytes; /* 0 if unknown. */
  /* Since 1.1. The same text in every process and runtime that reaches this device, or NULL. */
  const char* uuid;
} AssayDevice;

enum {
  ASSAY_CONTEXT_LIMIT_WORKSPACE = 1 << 0, /* workspace_limit applies. */
  ASSAY_CONTEXT_NO_DISK_CACHE = 1 << 1
};

typedef struct AssayContextOptions {
  size_t struct_size;
  uint32_t device_index;       /* In the order of list_devices; ignored with a native context. */
  uint32_t flags;              /* ASSAY_CONTEXT_* */
  void* native_context;        /* The host's own, or NULL. It must outlive the context. */
  void* native_device;         /* OpenCL only; NULL takes the native context's first device. */
  const char* cache_directory; /* For compiled kernels; NULL for the user's cache folder. */
  const char* tuning_file;     /* Written by `assay tune`, or NULL. */
  uint64_t workspace_limit;    /* Algorithms that need more are not offered. */
  /* Hears of trouble that is no error, such as a stale tuning file, for the context's whole life.
   * NULL prints it to stderr. */
  void (*warn)(void* user, const char* message);
  void* warn_user;
} AssayContextOptions;

typedef struct AssayStreamOptions {
  size_t struct_size;
  uint32_t use_native; /* Nonzero adopts native_stream, which for CUDA may be the NULL stream. */
  void* native_stream; /* It must outlive the stream. */
} AssayStreamOptions;

/* A place in device memory. The buffer is a native handle, from `allocate` or the host's own. */
typedef struct AssayBinding {
  size_t struct_size;
  void* buffer;
  uint64_t offset; /* In bytes. */
} AssayBinding;

typedef struct AssayExecution {
  size_t struct_size;
  uint32_t operand_count;
  const AssayBinding* const* operands; /* The problem's inputs, then its outputs, in its order. */
  const AssayBinding* workspace;       /* NULL if the plan needs none. */
  uint64_t workspace_bytes;
} AssayExecution;

typedef uint32_t AssayLimit;
enum {
  ASSAY_LIMIT_BANDWIDTH = 0, /* Bytes read plus written per second, in a large copy. */
  ASSAY_LIMIT_ARITHMETIC = 1 /* Operations per second of the fastest unit for a dtype and math. */
};

/* ---- The table ---- */

typedef struct AssayContext AssayContext;
typedef struct AssayStream AssayStream;
typedef struct AssayPlan AssayPlan;
typedef struct AssayEvent AssayEvent;

typedef void (*AssayDeviceVisitor)(void* user, const AssayDevice* device);
typedef void (*AssayAlgorithmVisitor)(void* user, const AssayAlgorithm* algorithm);

typedef struct AssayPlugin {
  size_t struct_size;
  uint32_t abi_major; /* These first three fields keep their place in every major version. */
  uint32_t abi_minor;
  const char* name;
  const char* version;

  /* With no device it returns ASSAY_UNAVAILABLE and says why. */
  AssayStatus (*list_devices)(AssayDeviceVisitor visit, void* user, AssayError* error);
  AssayStatus (*create_context)(const AssayContextOptions* options, AssayContext** context,
                                AssayError* error);
  void (*destroy_context)(AssayContext* context);

  /* Work on a stream runs in order. `options` may be NULL. */
  AssayStatus (*create_stream)(AssayContext* context, const AssayStreamOptions* options,
                               AssayStream** stream, AssayError* error);
  void (*destroy_stream)(AssayStream* stream);
  /* Waits for the stream, then returns and clears the first fault that a kernel recorded on it. */
  AssayStatus (*synchronize)(AssayStream* stream, AssayError* error);

  /* A buffer starts at a multiple of ASSAY_WORKSPACE_ALIGNMENT. `bytes` is above 0. */
  AssayStatus (*allocate)(AssayContext* context, uint64_t bytes, void** buffer, AssayError* error);
  void (*release)(AssayContext* context, void* buffer);
  /* Both run in the stream's order, and return once the host's memory is done with. */
  AssayStatus (*write)(AssayStream* stream, const AssayBinding* to, const void* from,
                       uint64_t bytes, AssayError* error);
  AssayStatus (*read)(AssayStream* stream, const AssayBinding* from, void* to, uint64_t bytes,
                      AssayError* error);

  /* Visits what applies, best guess first. If nothing does: ASSAY_UNSUPPORTED, with the reason. */
  AssayStatus (*list_algorithms)(AssayContext* context, const AssayQuery* query,
                                 AssayAlgorithmVisitor visit, void* user, AssayError* error);
  /* Builds the first that list_algorithms would visit. All compilation happens here. */
  AssayStatus (*create_plan)(AssayContext* context, const AssayQuery* query, AssayPlan** plan,
                             AssayError* error);
  void (*destroy_plan)(AssayPlan* plan);
  /* The result lives as long as the plan. */
  const AssayAlgorithm* (*plan_algorithm)(const AssayPlan* plan);
  /* Only enqueues: no device allocation, compilation or wait. Refuses a broken promise. */
  AssayStatus (*execute)(const AssayPlan* plan, AssayStream* stream,
                         const AssayExecution* execution, AssayError* error);

  /* The rest is optional: an entry may be NULL, or return ASSAY_UNSUPPORTED. */

  /* Enqueues setting `bytes` bytes to `value`. */
  AssayStatus (*fill)(AssayStream* stream, const AssayBinding* to, uint8_t value, uint64_t bytes,
                      AssayError* error);
  /* Enqueues a reading of the device's clock, as a new event. */
  AssayStatus (*record_event)(AssayStream* stream, AssayEvent** event, AssayError* error);
  void (*destroy_event)(AssayEvent* event);
  /* Waits for both events, which are of one stream. */
  AssayStatus (*seconds_between)(AssayEvent* start, AssayEvent* stop, double* seconds,
                                 AssayError* error);
  /* Nonzero keeps later work from starting until a call with zero, so that no launch gap is timed.
   * The host must not wait for a held stream. */
  AssayStatus (*hold)(AssayStream* stream, uint32_t held, AssayError* error);
  /* Enqueues the eviction of earlier data from the device's last-level cache. */
  AssayStatus (*flush_cache)(AssayStream* stream, AssayError* error);
  /* Measures a limit with a probe kernel, and waits for it. */
  AssayStatus (*measure_limit)(AssayStream* stream, AssayLimit limit, AssayDType dtype,
                               AssayMath math, double* per_second, AssayError* error);
} AssayPlugin;

/* The one symbol that a plugin exports. The table is static, and a plugin is never unloaded.
 * A plugin that has no table for the host's major version returns the one it has. */
#define ASSAY_ENTRY_POINT "assay_get_plugin"
typedef const AssayPlugin* (*AssayEntryPoint)(uint32_t host_abi_major);
__attribute__((visibility("default"))) const AssayPlugin* assay_get_plugin(uint32_t host_abi_major);

#ifdef __cplusplus
}
#endif

#endif /* ASSAY_PLUGIN_H */
