// A shared library with its own copy of Kiln, which is closed with a container alive and work under way.

#include <kiln/core.hpp>

extern "C" bool kiln_plugin_counts() {
  static kiln::vector<float> x(100);
  const std::vector<float> before = x.to_host();
  x += 1.0F;
  const bool is_right = x.to_host() == std::vector<float>(100, before[0] + 1);
  for (int n = 0; n < 100; ++n) x += 1.0F;
  return is_right;
}
