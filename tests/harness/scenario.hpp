// What the scripted plugin does with an f32 `add`. The number of elements picks the scenario.
#pragma once

#include <cstdint>

namespace assay::test {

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
};

}  // namespace assay::test
