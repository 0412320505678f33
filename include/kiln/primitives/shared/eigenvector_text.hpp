#pragma once

#include <complex>
#include <cstdint>

#include <kiln/primitives/shared/solver_text.hpp>

// The eigenvectors of a real matrix are kept in a real one: two columns have the real and the imaginary part of the
// vector of the first of two conjugate values. A table of `values` has their two parts as its columns.
namespace kiln::primitives {

inline constexpr const char* eigenvector_text = R"(
#define JOIN_NAMES(type, count) type##count
#define VECTOR_OF(type, count) JOIN_NAMES(type, count)
typedef VECTOR_OF(REAL_NAME, 2) pair;
pair product(pair a, pair b) { return (pair)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
real extent(pair z) { return fmax(fabs(z.x), fabs(z.y)); }
#if PARTS == 2
#define AS_PAIR(z) (z)
#define GET(array, i) load(array, AT(array, i, col))
#define PUT(array, i, z) store(array, AT(array, i, col), z)
#else
#define AS_PAIR(x) (pair)(x, 0)
#define GET(array, i) (pair)(array[AT(array, i, col)], is_pair ? array[AT(array, i, col + 1)] : 0)
#define PUT(array, i, z) (array[AT(array, i, col)] = (z).x, is_pair ? array[AT(array, i, col + 1)] = (z).y : 0)
#endif
)";

inline generator::primitive_text eigenvector_program(const generator::primitive_request& wanted, int group_size) {
  generator::primitive_text text = solver_text(wanted, group_size);
  text.program.constants({{"REAL_NAME", generator::real_name(wanted.type())}});
  text.add(eigenvector_text);
  return text;
}

}  // namespace kiln::primitives
