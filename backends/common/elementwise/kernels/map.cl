// The elementwise skeleton: y = a result(in0, in1, ...) over strided, broadcast operands.
//
//   INPUTS(X)   X(number, type, moves) for each input; `moves` is 0 if it is the same in all lanes
//   RESULTS(X)  X(number, expression) for each of RESULT_COUNT results; an argument picks one
//   LANES       consecutive elements in a vector; above 1, each operand is aligned for as many
//   VECTORS     how many a work-item loads before it computes the first
//   Y_TYPE, OPERANDS (inputs and y), RANK, GROUP_SIZE

DECLARE_AXES(MapAxes, RANK, OPERANDS)
typedef struct {
  MapAxes axes;  // The innermost counts vectors.
  index_t vector_count, row_length, result;
} MapShape;

#define DECLARE_INPUT_VECTOR(number, type, moves) \
  DECLARE_VECTOR(Vector##number, type, moves ? LANES : 1)
INPUTS(DECLARE_INPUT_VECTOR)
DECLARE_VECTOR(VectorY, Y_TYPE, LANES)

#define PARAMETER(number, type, moves) BUFFER(const type, input##number),
#define OPEN_INPUT(number, type, moves) OPEN(const type, input##number);
#define LOAD_INPUT(number, type, moves)                                             \
  Vector##number loaded##number[VECTORS];                                           \
  _Pragma("unroll") for (int v = 0; v < VECTORS; ++v) {                             \
    loaded##number[v] = LOAD_VECTOR(Vector##number, input##number + at[v][number]); \
  }
#define TAKE_LANE(number, type, moves) \
  const type in##number = loaded##number[v].lane[moves ? lane : 0];
#define LOAD_LANE(number, type, moves) \
  const type in##number = input##number[at[0][number] + (moves ? lane : 0)];

#define IS_PICKED(number) (number == RESULT_COUNT - 1 || number == shape.result)
#define COMPUTE_VECTORS(number, expression)               \
  if (IS_PICKED(number)) {                                \
    _Pragma("unroll") for (int v = 0; v < VECTORS; ++v) { \
      UNROLL for (int lane = 0; lane < LANES; ++lane) {   \
        INPUTS(TAKE_LANE)                                 \
        results[v].lane[lane] = expression;               \
      }                                                   \
    }                                                     \
  } else
#define COMPUTE_LANE(number, expression) IS_PICKED(number) ? (Y_TYPE)(expression):

// Sets each operand's offset, and returns the elements from there to the end of the row.
FUNCTION index_t locate_vector(const MapShape* shape, const index_t vector, index_t* at) {
  _Pragma("unroll") for (int operand = 0; operand < OPERANDS; ++operand) at[operand] = 0;
  return shape->row_length - MapAxes_locate(&shape->axes, vector, at) * LANES;
}

KERNEL(GROUP_SIZE) map(INPUTS(PARAMETER) BUFFER(Y_TYPE, y), const MapShape shape) {
  INPUTS(OPEN_INPUT)
  OPEN(Y_TYPE, y);
  const index_t first = (index_t)group_id() * (VECTORS * GROUP_SIZE) + local_id();
  if (first >= shape.vector_count) return;

  // Past the end a work-item repeats its first vector, so that no branch parts the loads.
  index_t at[VECTORS][OPERANDS];
  int is_whole = 1;
  _Pragma("unroll") for (int v = 0; v < VECTORS; ++v) {
    const index_t vector = first + v * GROUP_SIZE;
    is_whole &= locate_vector(&shape, vector < shape.vector_count ? vector : first, at[v]) >= LANES;
  }

  if (LANES == 1 || is_whole) {
    INPUTS(LOAD_INPUT)
    VectorY results[VECTORS];
    RESULTS(COMPUTE_VECTORS) {}
    _Pragma("unroll") for (int v = 0; v < VECTORS; ++v) {
      STORE_VECTOR(VectorY, y + at[v][OPERANDS - 1], results[v]);
    }
    return;
  }
  _Pragma("unroll 1") for (int v = 0; v < VECTORS; ++v) {
    const index_t vector = first + v * GROUP_SIZE;
    if (vector >= shape.vector_count) break;
    const int lanes = least(locate_vector(&shape, vector, at[0]), LANES);
    _Pragma("unroll 1") for (int lane = 0; lane < lanes; ++lane) {
      INPUTS(LOAD_LANE)
      y[at[0][OPERANDS - 1] + lane] = RESULTS(COMPUTE_LANE) 0;
    }
  }
}
