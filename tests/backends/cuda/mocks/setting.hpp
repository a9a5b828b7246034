// How a test steers a mock.
#pragma once

#include <cstdlib>

inline int mock_setting(const char* variable, int fallback) {
  const char* text = std::getenv(variable);
  return text == nullptr ? fallback : std::atoi(text);
}
