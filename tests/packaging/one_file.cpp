#include <cstdio>
#include <exception>

#include <kiln/core.hpp>

int main() try {
  return sum(kiln::vector<float>{1, 2, 3}).value() == 6 ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
