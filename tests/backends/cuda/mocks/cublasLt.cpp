// A cuBLASLt with one kernel for any problem.
#include <cublasLt.h>

#include "setting.hpp"

cublasStatus_t cublasLtCreate(cublasLtHandle_t* handle) {
  static char context;
  *handle = reinterpret_cast<cublasLtHandle_t>(&context);
  return static_cast<cublasStatus_t>(mock_setting("MOCK_CREATE_STATUS", 0));
}

size_t cublasLtGetVersion() { return mock_setting("MOCK_CUBLASLT", 130100); }

const char* cublasLtGetStatusString(cublasStatus_t /*status*/) { return "a mock's error"; }

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(
    cublasLtHandle_t, cublasLtMatmulDesc_t, cublasLtMatrixLayout_t, cublasLtMatrixLayout_t,
    cublasLtMatrixLayout_t, cublasLtMatrixLayout_t, cublasLtMatmulPreference_t, int,
    cublasLtMatmulHeuristicResult_t heuristicResultsArray[], int* count) {
  heuristicResultsArray[0] = {};
  *count = 1;
  return static_cast<cublasStatus_t>(mock_setting("MOCK_HEURISTIC_STATUS", 0));
}
