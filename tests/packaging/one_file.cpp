#include <kiln/core.hpp>

int main() { return sum(kiln::vector<float>{1, 2, 3}).value() == 6 ? 0 : 1; }
