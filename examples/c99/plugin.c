/* A whole plugin in C99, against assay/plugin.h alone. It adds f32 tensors on the CPU, with any
 * strides and with broadcasting. The C++ wrapper would make the checks that take up most of it. */
#include <assay/plugin.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Whether the other side's struct is there, and as long as in the first release. */
#define IS_WHOLE(pointer, type, last) \
  ((pointer) != NULL && (pointer)->struct_size >= ASSAY_SIZE_THROUGH(type, last))

enum { A, B, Y, OPERANDS };
static const char* const operand_names[OPERANDS] = {"a", "b", "y"};

typedef struct {
  uint32_t binding; /* Its place among an execution's operands. */
  uint32_t alignment;
  int owner; /* The operand whose memory it is: itself, unless it is an alias. */
  int64_t strides[ASSAY_MAX_RANK]; /* Along the axes of y; 0 where it broadcasts. */
} Operand;

struct AssayContext {
  char unused;
};
struct AssayStream {
  const AssayContext* context;
};
struct AssayPlan {
  const AssayContext* context;
  uint32_t rank;
  int64_t shape[ASSAY_MAX_RANK];
  Operand operands[OPERANDS];
};

static const AssayContract ordinary = {.struct_size = sizeof(AssayContract)};
static const AssayAlgorithm loop = {
    .struct_size = sizeof(AssayAlgorithm), .name = "loop", .contract = &ordinary};

static AssayStatus fail(AssayError* error, AssayStatus status, const char* format, ...) {
  if (IS_WHOLE(error, AssayError, message)) {
    va_list values;
    va_start(values, format);
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
  }
  return status;
}

static AssayStatus malformed(AssayError* error) {
  return fail(error, ASSAY_INVALID_ARGUMENT, "an argument is NULL, or its struct_size too small");
}

static AssayStatus allocated(const void* memory, AssayError* error) {
  return memory != NULL ? ASSAY_OK : fail(error, ASSAY_OUT_OF_MEMORY, "out of host memory");
}

/* ---- The device: the host's memory, and streams whose work is done when a call returns ---- */

static AssayStatus list_devices(AssayDeviceVisitor visit, void* user, AssayError* error) {
  const AssayDevice host = {sizeof host, "host CPU", "none", ASSAY_DEVICE_CPU, ASSAY_RUNTIME_HOST};
  if (visit == NULL) return malformed(error);
  visit(user, &host);
  return ASSAY_OK;
}

static AssayStatus create_context(const AssayContextOptions* options, AssayContext** context,
                                  AssayError* error) {
  if (context == NULL || (options != NULL && !IS_WHOLE(options, AssayContextOptions, warn_user))) {
    return malformed(error);
  }
  if (options != NULL && options->device_index != 0) {
    return fail(error, ASSAY_UNAVAILABLE, "the host is device 0, and there is no other");
  }
  *context = malloc(sizeof **context);
  return allocated(*context, error);
}

static void destroy_context(AssayContext* context) { free(context); }

static AssayStatus create_stream(AssayContext* context, const AssayStreamOptions* options,
                                 AssayStream** stream, AssayError* error) {
  (void)options;
  if (context == NULL || stream == NULL) return malformed(error);
  *stream = malloc(sizeof **stream);
  if (*stream != NULL) (*stream)->context = context;
  return allocated(*stream, error);
}

static void destroy_stream(AssayStream* stream) { free(stream); }

static AssayStatus synchronize(AssayStream* stream, AssayError* error) {
  return stream != NULL ? ASSAY_OK : malformed(error);
}

/* C99 cannot ask for an alignment, so a buffer starts inside a longer block. The byte before it
 * tells how many more come before that one. */
static AssayStatus allocate(AssayContext* context, uint64_t bytes, void** buffer,
                            AssayError* error) {
  const size_t alignment = ASSAY_WORKSPACE_ALIGNMENT;
  if (context == NULL || buffer == NULL) return malformed(error);
  unsigned char* block = bytes < SIZE_MAX - alignment ? malloc(bytes + alignment) : NULL;
  if (block != NULL) {
    const size_t padding = alignment - (uintptr_t)block % alignment;
    block[padding - 1] = (unsigned char)(padding - 1);
    *buffer = block + padding;
  }
  return allocated(block, error);
}

static void release(AssayContext* context, void* buffer) {
  unsigned char* start = buffer;
  (void)context;
  if (start != NULL) free(start - 1 - start[-1]);
}

/* NULL for a binding that is malformed, or has no buffer. */
static void* address_of(const AssayBinding* binding) {
  if (!IS_WHOLE(binding, AssayBinding, offset) || binding->buffer == NULL) return NULL;
  return (char*)binding->buffer + binding->offset;
}

static AssayStatus copy(void* to, const void* from, uint64_t bytes, AssayError* error) {
  if (bytes == 0) return ASSAY_OK;
  if (to == NULL || from == NULL) return malformed(error);
  memcpy(to, from, bytes);
  return ASSAY_OK;
}

static AssayStatus write_memory(AssayStream* stream, const AssayBinding* to, const void* from,
                                uint64_t bytes, AssayError* error) {
  return stream != NULL ? copy(address_of(to), from, bytes, error) : malformed(error);
}

static AssayStatus read_memory(AssayStream* stream, const AssayBinding* from, void* to,
                               uint64_t bytes, AssayError* error) {
  return stream != NULL ? copy(to, address_of(from), bytes, error) : malformed(error);
}

/* ---- Planning ---- */

static int operand_named(const char* name) {
  int operand = 0;
  while (operand < OPERANDS && strcmp(name, operand_names[operand]) != 0) ++operand;
  return operand;
}

/* Operands may come in any order, so they are found by name. */
static AssayStatus find_operands(const AssayProblem* problem, const AssayTensor** tensors,
                                 AssayPlan* plan, AssayError* error) {
  const uint32_t inputs = problem->input_count;
  for (uint32_t place = 0; place < inputs + problem->output_count; ++place) {
    const AssayTensor* const* side = place < inputs ? problem->inputs : problem->outputs;
    const AssayTensor* tensor = side == NULL ? NULL : side[place < inputs ? place : place - inputs];
    if (!IS_WHOLE(tensor, AssayTensor, alias) || tensor->name == NULL) return malformed(error);
    const int operand = operand_named(tensor->name);
    if (operand == OPERANDS || (operand == Y) == (place < inputs)) {
      return fail(error, ASSAY_UNSUPPORTED, "unknown operand '%s'", tensor->name);
    }
    if (tensors[operand] != NULL) {
      return fail(error, ASSAY_INVALID_ARGUMENT, "two operands are named '%s'", tensor->name);
    }
    tensors[operand] = tensor;
    plan->operands[operand].binding = place;
  }
  for (int operand = 0; operand < OPERANDS; ++operand) {
    const AssayTensor* tensor = tensors[operand];
    if (tensor == NULL) {
      return fail(error, ASSAY_INVALID_ARGUMENT, "add needs '%s'", operand_names[operand]);
    }
    if (tensor->dtype != ASSAY_F32 || tensor->channel_block > 1 || tensor->quantization != NULL) {
      return fail(error, ASSAY_UNSUPPORTED, "%s is not plain f32", tensor->name);
    }
    if (tensor->rank > ASSAY_MAX_RANK || (tensor->rank > 0 && tensor->shape == NULL)) {
      return fail(error, ASSAY_INVALID_ARGUMENT, "%s has no valid shape", tensor->name);
    }
  }
  return ASSAY_OK;
}

/* Axes are matched from the last, as in NumPy. */
static AssayStatus lay_over_y(const AssayTensor* tensor, const AssayTensor* y, Operand* operand,
                              AssayError* error) {
  int64_t dense_stride = 1;
  for (uint32_t back = 1; back <= tensor->rank; ++back) {
    const uint32_t axis = tensor->rank - back;
    const int64_t extent = tensor->shape[axis];
    if (back > y->rank || extent < 0 || (extent != 1 && extent != y->shape[y->rank - back]) ||
        (extent > 0 && dense_stride > INT64_MAX / extent)) {
      return fail(error, ASSAY_INVALID_ARGUMENT, "the shape of %s does not fit", tensor->name);
    }
    const int64_t stride = tensor->strides != NULL ? tensor->strides[axis] : dense_stride;
    operand->strides[y->rank - back] = extent == 1 ? 0 : stride;
    dense_stride *= extent;
  }
  operand->alignment = tensor->alignment != 0 ? tensor->alignment : sizeof(float);
  operand->owner = operand_named(tensor->alias != NULL ? tensor->alias : tensor->name);
  if (operand->owner == OPERANDS) {
    return fail(error, ASSAY_UNSUPPORTED, "unknown input to alias '%s'", tensor->alias);
  }
  return ASSAY_OK;
}

static AssayStatus plan_query(AssayContext* context, const AssayQuery* query, AssayPlan* plan,
                              AssayError* error) {
  if (context == NULL || !IS_WHOLE(query, AssayQuery, knobs) ||
      !IS_WHOLE(query->problem, AssayProblem, attributes) || query->problem->op == NULL) {
    return malformed(error);
  }
  const AssayProblem* problem = query->problem;
  if (strcmp(problem->op, "add") != 0 || problem->op_version > 1) {
    return fail(error, ASSAY_UNSUPPORTED, "this plugin has only version 1 of add");
  }
  if (problem->attribute_count > 0 || problem->math > ASSAY_MATH_FAST) {
    return fail(error, ASSAY_UNSUPPORTED, "this add takes no attribute, and strict or tf32 math");
  }
  if (query->knob_count > 0 ||
      (query->algorithm != NULL && strcmp(query->algorithm, loop.name) != 0)) {
    return fail(error, ASSAY_UNSUPPORTED, "the only algorithm is '%s', with no knobs", loop.name);
  }

  const AssayTensor* tensors[OPERANDS] = {NULL};
  *plan = (AssayPlan){.context = context};
  AssayStatus status = find_operands(problem, tensors, plan, error);
  for (int operand = 0; operand < OPERANDS && status == ASSAY_OK; ++operand) {
    status = lay_over_y(tensors[operand], tensors[Y], &plan->operands[operand], error);
  }
  if (status != ASSAY_OK) return status;
  plan->rank = tensors[Y]->rank;
  for (uint32_t axis = 0; axis < plan->rank; ++axis) plan->shape[axis] = tensors[Y]->shape[axis];
  return ASSAY_OK;
}

static AssayStatus list_algorithms(AssayContext* context, const AssayQuery* query,
                                   AssayAlgorithmVisitor visit, void* user, AssayError* error) {
  AssayPlan plan;
  if (visit == NULL) return malformed(error);
  const AssayStatus status = plan_query(context, query, &plan, error);
  if (status == ASSAY_OK) visit(user, &loop);
  return status;
}

static AssayStatus create_plan(AssayContext* context, const AssayQuery* query, AssayPlan** plan,
                               AssayError* error) {
  AssayPlan draft;
  if (plan == NULL) return malformed(error);
  const AssayStatus status = plan_query(context, query, &draft, error);
  if (status != ASSAY_OK) return status;
  *plan = malloc(sizeof **plan);
  if (*plan != NULL) **plan = draft;
  return allocated(*plan, error);
}

static void destroy_plan(AssayPlan* plan) { free(plan); }

static const AssayAlgorithm* plan_algorithm(const AssayPlan* plan) {
  return plan != NULL ? &loop : NULL;
}

/* ---- Executing ---- */

static void add(const AssayPlan* plan, uint32_t axis, const float* a, const float* b, float* y) {
  if (axis == plan->rank) {
    *y = *a + *b;
    return;
  }
  const Operand* of = plan->operands;
  for (int64_t i = 0; i < plan->shape[axis]; ++i) {
    add(plan, axis + 1, a + i * of[A].strides[axis], b + i * of[B].strides[axis],
        y + i * of[Y].strides[axis]);
  }
}

static AssayStatus execute(const AssayPlan* plan, AssayStream* stream,
                           const AssayExecution* execution, AssayError* error) {
  if (plan == NULL || stream == NULL || !IS_WHOLE(execution, AssayExecution, workspace_bytes) ||
      execution->operands == NULL) {
    return malformed(error);
  }
  if (stream->context != plan->context || execution->operand_count != OPERANDS) {
    return fail(error, ASSAY_INVALID_ARGUMENT, "the plan takes 3 operands, on its own context");
  }
  for (uint32_t axis = 0; axis < plan->rank; ++axis) {
    if (plan->shape[axis] == 0) return ASSAY_OK;
  }

  float* at[OPERANDS];
  const Operand* of = plan->operands;
  for (int operand = 0; operand < OPERANDS; ++operand) {
    at[operand] = address_of(execution->operands[of[operand].binding]);
  }
  for (int operand = 0; operand < OPERANDS; ++operand) {
    const int is_undeclared_alias = at[operand] == at[Y] && of[operand].owner != of[Y].owner;
    if (at[operand] == NULL || (uintptr_t)at[operand] % of[operand].alignment != 0 ||
        at[operand] != at[of[operand].owner] || is_undeclared_alias) {
      return fail(error, ASSAY_INVALID_ARGUMENT,
                  "%s is not bound with the alignment and aliasing that the problem promised",
                  operand_names[operand]);
    }
  }
  add(plan, 0, at[A], at[B], at[Y]);
  return ASSAY_OK;
}

/* The optional entries stay NULL, so `assay bench` times this plugin by the wall clock. */
static const AssayPlugin table = {
    .struct_size = sizeof(AssayPlugin),
    .abi_major = ASSAY_ABI_MAJOR,
    .abi_minor = ASSAY_ABI_MINOR,
    .name = "c99",
    .version = "1",
    .list_devices = list_devices,
    .create_context = create_context,
    .destroy_context = destroy_context,
    .create_stream = create_stream,
    .destroy_stream = destroy_stream,
    .synchronize = synchronize,
    .allocate = allocate,
    .release = release,
    .write = write_memory,
    .read = read_memory,
    .list_algorithms = list_algorithms,
    .create_plan = create_plan,
    .destroy_plan = destroy_plan,
    .plan_algorithm = plan_algorithm,
    .execute = execute,
};

const AssayPlugin* assay_get_plugin(uint32_t host_abi_major) {
  (void)host_abi_major;
  return &table;
}
