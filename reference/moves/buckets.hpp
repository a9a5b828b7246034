// The inverse of a list of indices.
#pragma once

#include <algorithm>
#include <numeric>
#include <span>

#include "assay/tensor.hpp"

namespace assay::reference {

/// For each place, the positions in a list that name it, in order.
class Buckets {
 public:
  Buckets(const Dims& places, int64_t place_count)
      : starts_(place_count + 1), positions_(places.size()) {
    for (const int64_t place : places) ++starts_[place];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (int64_t position = std::ssize(places); position-- > 0;) {
      positions_[--starts_[places[position]]] = position;
    }
  }

  std::span<const int64_t> operator[](int64_t place) const {
    return {positions_.begin() + starts_[place], positions_.begin() + starts_[place + 1]};
  }

 private:
  Dims starts_;
  Dims positions_;
};

}  // namespace assay::reference
