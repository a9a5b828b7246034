// The elementwise skeleton: y = RESULT(in0, in1, ...) over strided, broadcast operands.
//
//   INPUTS(X)  X(number, type, moves) for each input; `moves` is 0 if it is constant along a vector
//   Y_TYPE, RESULT, OPERANDS (inputs and y), RANK, GROUP_SIZE
//   LANES      consecutive elements per work-item; above 1, each operand is aligned for as many

typedef struct {
  index_t items;
  index_t row_length;
  Divisor extents[RANK];  // Innermost first; that one counts work-items, not elements.
  index_t strides[OPERANDS][RANK];
} MapShape;

#define DECLARE_VECTOR(name, type)                                                                 \
  typedef struct __attribute__((aligned(LANES * sizeof(type) < 16 ? LANES * sizeof(type) : 16))) { \
    type lane[LANES];                                                                              \
  } name;
#define DECLARE_INPUT_VECTOR(number, type, moves) DECLARE_VECTOR(Vector##number, type)
INPUTS(DECLARE_INPUT_VECTOR)
DECLARE_VECTOR(VectorY, Y_TYPE)

#define PARAMETER(number, type, moves) BUFFER(const type, input##number),
#define OPEN_INPUT(number, type, moves) OPEN(const type, input##number);
#define LOAD_VECTOR(number, type, moves)                                                   \
  Vector##number vector##number;                                                           \
  if (moves) vector##number = *(GLOBAL const Vector##number*)(input##number + at[number]); \
  if (!moves) vector##number.lane[0] = input##number[at[number]];
#define TAKE_LANE(number, type, moves) \
  const type in##number = vector##number.lane[moves ? lane : 0];
#define LOAD_LANE(number, type, moves) \
  const type in##number = input##number[at[number] + (moves ? lane : 0)];

KERNEL(GROUP_SIZE) map(INPUTS(PARAMETER) BUFFER(Y_TYPE, y), const MapShape shape) {
  INPUTS(OPEN_INPUT)
  OPEN(Y_TYPE, y);
  index_t rest = (index_t)group_id() * GROUP_SIZE + local_id();
  if (rest >= shape.items) return;

  index_t at[OPERANDS] = {0};
  index_t first = 0;
  _Pragma("unroll") for (int axis = 0; axis < RANK; ++axis) {
    index_t coordinate = axis == RANK - 1 ? rest : take_digit(&rest, shape.extents[axis]);
    if (axis == 0) first = coordinate *= LANES;
    _Pragma("unroll") for (int operand = 0; operand < OPERANDS; ++operand) {
      at[operand] += coordinate * shape.strides[operand][axis];
    }
  }

  if (LANES == 1 || first + LANES <= shape.row_length) {
    INPUTS(LOAD_VECTOR)
    VectorY result;
    _Pragma("unroll") for (int lane = 0; lane < LANES; ++lane) {
      INPUTS(TAKE_LANE)
      result.lane[lane] = RESULT;
    }
    *(GLOBAL VectorY*)(y + at[OPERANDS - 1]) = result;
  } else {
    for (int lane = 0; lane < shape.row_length - first; ++lane) {
      INPUTS(LOAD_LANE)
      y[at[OPERANDS - 1] + lane] = RESULT;
    }
  }
}
