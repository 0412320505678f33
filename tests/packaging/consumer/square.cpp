#include "square.hpp"

kiln::matrix<float> square(const kiln::matrix<float>& A) { return prod(A, A); }
