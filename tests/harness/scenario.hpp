// What the scripted plugin does with an f32 `add`. The number of elements picks the scenario.
#pragma once

#include <cstdint>

namespace assay::test {

/// The unit of its clock. A power of two, so that times add up exactly.
inline constexpr double tick_seconds = 0x1p-10;
inline constexpr double tick_us = tick_seconds * 1e6;

enum class Scenario : int64_t {
  sound = 100,
  mishaps,  ///< Algorithms that crash, hang and so on, between sound ones.
  hang,     ///< Its only algorithm prints "hanging PID" and never returns.
  crash_when_listing,
  unsupported,
  race,  ///< Own and vendor algorithms with knobs, of known speeds.
  fastest_is_wrong,
  understated_time,  ///< Takes far longer than its events say.
  index_fault,       ///< Records index_out_of_range.
  busy_host,         ///< Its first executions wait for a core.
  wrong_timers,      ///< Its events are in other units.
  bad_clean_up,      ///< Algorithms that crash or hang when their plan or their buffers go.
  bad_context,       ///< Leaves a context that crashes when it is destroyed.
  no_memory,         ///< `execute` answers out-of-memory.
  slow,              ///< Says "slow", and waits until the file `go` is in the cache folder.
  wrong_vendor,      ///< The faster of its two vendors' algorithms is wrong.
};

}  // namespace assay::test
