// A gather would never see an index that points outside its own window, and so would drop that
// gradient in silence. This kernel reports one.
//
//   INDICES_TYPE, GROUP_SIZE, and the macros of pool_geometry.cl

#include "backends/common/dialect/faults.cl"
#include "backends/common/windows/kernels/pool_geometry.cl"

FUNCTION bool run_has(const Run run, const Divisor step, const index_t at) {
  return at >= run.first && at <= member(run, run.count - 1) && is_multiple(at - run.first, step);
}

KERNEL(GROUP_SIZE)
pool_check_winners(BUFFER(const INDICES_TYPE, indices), BUFFER(Fault, fault),
                   const PoolShape shape) {
  OPEN(const INDICES_TYPE, indices);
  OPEN(Fault, fault);
  const index_t item = global_id();
  if (item >= shape.items) return;
  const Coordinates window = tile_origin(&shape, item, 1, 1, 1);
  const INDICES_TYPE index = indices[offset_of(shape.index_strides, window)];
  const Box taps = box_of_taps(&shape, window);
  const index_t winner = checked_index(fault, index, shape.elements);
  if (winner < 0) return;

  index_t rest = winner;
  const index_t w = divmod(&rest, axis_of(&shape, AXIS_W).input);
  const index_t h = divmod(&rest, axis_of(&shape, AXIS_H).input);
  const index_t d = divmod(&rest, axis_of(&shape, AXIS_D).input);
  if (offset_of(shape.flat_strides, moved_to(window, d, h, w)) == winner &&
      run_has(taps.d, axis_of(&shape, AXIS_D).dilation, d) &&
      run_has(taps.h, axis_of(&shape, AXIS_H).dilation, h) &&
      run_has(taps.w, axis_of(&shape, AXIS_W).dilation, w)) {
    return;
  }
  const Coordinates last = box_member(taps, window, taps.d.count, taps.h.count, taps.w.count);
  record_fault(fault, INDEX_OUT_OF_RANGE, winner,
               offset_of(shape.flat_strides, box_member(taps, window, 0, 0, 0)),
               offset_of(shape.flat_strides, last));
}
