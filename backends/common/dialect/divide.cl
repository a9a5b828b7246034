// Other names for the index arithmetic of numbers.cl.

#include "backends/common/dialect/numbers.cl"

#define take_digit divmod
#define least index_min
#define steps_to_cover ceil_div
#define item_number global_id
