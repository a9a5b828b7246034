// Something costly that depends on an algorithm's contract, made when a thread first needs it.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "assay/algorithm.hpp"

namespace assay::reference {

/// For reckoning memory: the ordinary contract, and one that an algorithm declares.
inline constexpr double usual_contracts = 2;

template <class Made>
class ByContract {
 public:
  explicit ByContract(std::function<Made(const Contract&)> make) : make_(std::move(make)) {}

  const Made& operator[](Contract contract) const {
    contract.deterministic = true;
    // A wider one only does better.
    if (contract.accumulator && size_of(*contract.accumulator) > 2) contract.accumulator.reset();
    if (const Made* made = find(contract)) return *made;
    const std::scoped_lock lock(making_);
    if (const Made* made = find(contract)) return *made;
    entries_.push_back(std::make_unique<Entry>(Entry{contract, make_(contract), newest_}));
    newest_ = entries_.back().get();
    return entries_.back()->made;
  }

 private:
  struct Entry {
    Contract contract;
    Made made;
    const Entry* older;
  };

  /// Asked for each element, so it takes no lock.
  const Made* find(const Contract& contract) const {
    for (const Entry* entry = newest_; entry != nullptr; entry = entry->older) {
      if (entry->contract == contract) return &entry->made;
    }
    return nullptr;
  }

  std::function<Made(const Contract&)> make_;
  mutable std::mutex making_;
  mutable std::vector<std::unique_ptr<Entry>> entries_;
  mutable std::atomic<const Entry*> newest_ = nullptr;
};

}  // namespace assay::reference
