// Where kernels report bad data, and how a stream passes that on. faults.cl is the other
// side.
#pragma once

#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "backends/common/runtime/recipe_device.hpp"

namespace assay::backend {

/// A device's cleared records. They are made when a plan is built, because executing one may not
/// allocate, and only then, so that a host that runs no indexed op pays nothing.
class FaultRecordPool {
 public:
  explicit FaultRecordPool(RecipeDevice& device) : device_(device) {}

  void stock();
  /// Whether a launch reports faults. If so, records are now in stock.
  bool prepare_for(std::span<const Launch> launches);
  Binding take();
  void give_back(Binding record);

 private:
  void restock_below(size_t count);

  RecipeDevice& device_;
  std::mutex mutex_;
  std::vector<OwnedBuffer> buffers_;
  std::vector<Binding> spare_;
};

/// One stream's record. It keeps its address, so that a captured graph can go on writing to it.
class FaultRecord {
 public:
  explicit FaultRecord(FaultRecordPool& pool) : pool_(pool) {}
  FaultRecord(const FaultRecord&) = delete;
  FaultRecord& operator=(const FaultRecord&) = delete;
  ~FaultRecord();

  /// For a kernel that is about to be enqueued, or captured into a graph that may run at any time.
  Binding bind(bool into_graph = false);
  /// Throws the recorded fault, if there is one, and clears it. The stream must be idle.
  void report(author::Stream& stream);

 private:
  FaultRecordPool& pool_;
  std::optional<Binding> record_;
  bool is_clear_ = true;
  bool is_in_graph_ = false;
};

}  // namespace assay::backend
