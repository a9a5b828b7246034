/* Libraries that a host must turn away; a macro picks the flaw. */
#include "assay/plugin.h"

#if defined(NO_ENTRY_POINT)
int some_other_function(void) { return 0; }
#else
const AssayPlugin* assay_get_plugin(uint32_t host_abi_major) {
  (void)host_abi_major;
#if defined(NO_TABLE)
  return NULL;
#else
#if defined(LATER_ABI)
  static const AssayPlugin table = {sizeof table, ASSAY_ABI_MAJOR + 1};
#elif defined(SHORT_TABLE)
  static const AssayPlugin table = {ASSAY_SIZE_THROUGH(AssayPlugin, version), ASSAY_ABI_MAJOR};
#elif defined(EMPTY_TABLE)
  static const AssayPlugin table = {sizeof table, ASSAY_ABI_MAJOR, 0, "empty"};
#endif
  return &table;
#endif
}
#endif
