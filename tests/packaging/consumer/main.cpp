#include <exception>
#include <iostream>

#include "square.hpp"

int main() try {
  const kiln::matrix<float> A{{1, 2}, {3, 4}};
  const kiln::matrix<float> C = square(A) + A;
  return C(0, 0) == 8 && C(0, 1) == 12 && C(1, 0) == 18 && C(1, 1) == 26 ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
