// The kernels under test, which know nothing of Assay.
#pragma once

#include <cmath>
#include <numeric>
#include <vector>

inline float dot(const std::vector<float>& a, const std::vector<float>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0F);
}

inline void rms_norm(int rows, int width, const float* x, const float* gain, float* y) {
  for (int row = 0; row < rows; ++row, x += width, y += width) {
    const float mean_square = std::inner_product(x, x + width, x, 0.0F) / static_cast<float>(width);
    const float scale = 1 / std::sqrt(mean_square + 1e-6F);
    for (int at = 0; at < width; ++at) y[at] = gain[at] * x[at] * scale;
  }
}
