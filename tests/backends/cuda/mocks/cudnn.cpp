// A cuDNN that suggests the engines 47, 17 and 5, with no notes, for any graph.
#include <cudnn.h>

#include <array>

#include "setting.hpp"

namespace {

const std::array<int64_t, 3> engines{mock_setting("MOCK_FIRST_ENGINE", 47), 17, 5};

/// A descriptor holds only the number of an engine.
int64_t& engine_of(cudnnBackendDescriptor_t descriptor) {
  return *reinterpret_cast<int64_t*>(descriptor);
}

}  // namespace

cudnnStatus_t cudnnCreate(cudnnHandle_t* /*handle*/) {
  return static_cast<cudnnStatus_t>(mock_setting("MOCK_CREATE_STATUS", 0));
}

size_t cudnnGetVersion() { return mock_setting("MOCK_CUDNN", 91900); }

const char* cudnnGetErrorString(cudnnStatus_t /*status*/) { return "a mock's error"; }

cudnnStatus_t cudnnBackendCreateDescriptor(cudnnBackendDescriptorType_t /*type*/,
                                           cudnnBackendDescriptor_t* descriptor) {
  *descriptor = reinterpret_cast<cudnnBackendDescriptor_t>(new int64_t());
  return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnBackendDestroyDescriptor(cudnnBackendDescriptor_t descriptor) {
  delete &engine_of(descriptor);
  return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnBackendGetAttribute(cudnnBackendDescriptor_t descriptor,
                                       cudnnBackendAttributeName_t name,
                                       cudnnBackendAttributeType_t /*type*/,
                                       int64_t requestedElementCount, int64_t* count,
                                       void* arrayOfElements) {
  auto* descriptors = static_cast<cudnnBackendDescriptor_t*>(arrayOfElements);
  *count = 1;
  switch (name) {
    case CUDNN_ATTR_ENGINEHEUR_RESULTS:
      *count = engines.size();
      for (int64_t index = 0; index < requestedElementCount; ++index)
        engine_of(descriptors[index]) = engines.at(index);
      break;
    case CUDNN_ATTR_ENGINECFG_ENGINE: engine_of(descriptors[0]) = engine_of(descriptor); break;
    case CUDNN_ATTR_ENGINE_GLOBAL_INDEX:
      *static_cast<int64_t*>(arrayOfElements) = engine_of(descriptor);
      break;
    case CUDNN_ATTR_EXECUTION_PLAN_WORKSPACE_SIZE: break;
    default: *count = 0;
  }
  return CUDNN_STATUS_SUCCESS;
}
