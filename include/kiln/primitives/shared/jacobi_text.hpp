#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <kiln/primitives/shared/member_text.hpp>

// Jacobi's method, for eigenvalues and for singular values. Each round diagonalises n / 2 blocks of 2 x 2 at once.
namespace kiln::primitives {

inline constexpr const char* rotation_text = R"(
// The unitary matrix [c, -conj(s); s, c]. `moved` is what it takes from the first diagonal element to the second.
typedef struct { real c, moved; number s; } rotation;

// The smaller of the rotations that make the Hermitian [first, conj(below); below, second] diagonal.
rotation diagonaliser(real first, real second, number below) {
  const real size = sqrt(squared_size(below)), lean = (second - first) / 2;
  const real tangent = size > 0 ? size / (lean + copysign(sqrt(lean * lean + size * size), lean)) : 0;
  const real c = 1 / sqrt(1 + tangent * tangent);
  const rotation made = {c, tangent * size, size > 0 ? below * (-tangent * c / size) : from_real(0)};
  return made;
}

// (p, q) = (p, q) times the rotation. As a small change to each, it keeps lengths better than c p + s q does.
#define TURN(p, q, c, s)                                                         \
  {                                                                              \
    const number old_p = p, old_q = q;                                           \
    p = old_p + (times(old_q, s) - old_p * (c));                                 \
    q = old_q - (times(old_p, conjugated(s)) + old_q * (c));                     \
  }
real versine(real c, number s) { return squared_size(s) / (1 + c); }
)";

inline constexpr const char* jacobi_text = R"(
local number sines[SIDES][MOST / 2], found[MOST];
local real versines[SIDES][MOST / 2], sizes[MOST];
local int partners[2][MOST / 2], ranks[MOST], fault, has_upper, unlike, last_move[2];
if (item == 0) fault = NO_FAULT, has_upper = 0, unlike = n, last_move[0] = last_move[1] = -1;
EACH_COL(j, 0, n) EACH_ROW(i, 0, n) {
  const number given = $is_given ? load(a, AT(a, i, j)) : from_real(0);
  M(i, j) = $taken;
  for (int side = 1; side <= SIDES; ++side) ROOM(side, i, j) = from_real(i == j);
}
SYNC(FENCES);
EACH(j, 0, n) {
  real largest = 0;
  for (int i = 0; i < n; ++i) largest = fmax(largest, checked_size(M(i, j)));
  if (largest == INFINITY) NOTE(NOT_FINITE, j);
  sizes[j] = largest;
}
SYNC(FENCES);
real largest = 0;
for (int j = 0; j < n; ++j) largest = fmax(largest, sizes[j]);
const int power = exponent_of(largest);
EACH_COL(j, 0, n) EACH_ROW(i, 0, n) M(i, j) = largest < INFINITY ? shifted(M(i, j), -power) : from_real(0);
SYNC(FENCES);
$prepare

// In a round robin one player stays and the rest go round. An odd number of columns gets one more, which sits out.
const int pairs = (n + 1) / 2, rounds = 2 * pairs - 1, most_turns = 64 * rounds;
int turn = 0;
for (int quiet = 0; quiet < rounds && turn < most_turns; ++turn) {
  EACH(t, 0, pairs) {
    const int one = (turn + t) % rounds, another = t == 0 ? rounds : (turn + rounds - t) % rounds;
    const int p = min(one, another), q = max(one, another) < n ? max(one, another) : p;
    partners[0][t] = p, partners[1][t] = q;
    for (int side = 0; side < SIDES; ++side) versines[side][t] = 0, sines[side][t] = from_real(0);
    $choose
  }
  SYNC(FENCES);
  const bool moves = last_move[turn % 2] == turn;
  quiet = moves ? 0 : quiet + 1;
  EACH_COL(u, 0, moves ? pairs : 0) {
    const int r = partners[0][u], s = partners[1][u];
    const real versine_u = versines[0][u];
    const number sine_u = sines[0][u];
    EACH_ROW(t, 0, pairs) {
      const int p = partners[0][t], q = partners[1][t];
      number pr = M(p, r), ps = M(p, s), qr = M(q, r), qs = M(q, s);
      if (t != u) {
        const number sine_t = conjugated(sines[SIDES - 1][t]);
        TURN(pr, ps, versine_u, sine_u)
        TURN(qr, qs, versine_u, sine_u)
        TURN(pr, qr, versines[SIDES - 1][t], sine_t)
        TURN(ps, qs, versines[SIDES - 1][t], sine_t)
        M(p, r) = pr, M(p, s) = ps, M(q, r) = qr, M(q, s) = qs;
      }
    }
    for (int side = 0; side < (has_vectors && r != s ? SIDES : 0); ++side) {
      const real versine_side = versines[side][u];
      const number sine_side = sines[side][u];
      EACH_ROW(i, 0, n) TURN(ROOM(side + 1, i, r), ROOM(side + 1, i, s), versine_side, sine_side)
    }
  }
  SYNC(FENCES);
}

EACH(j, 0, n) {
  found[j] = M(j, j);
  sizes[j] = $key;
}
SYNC(FENCES);
EACH(j, 0, n) {
  int rank = 0;
  for (int i = 0; i < n; ++i) rank += sizes[i] < sizes[j] || (sizes[i] == sizes[j] && i < j);
  ranks[j] = rank;
  const real value = real_part(shifted(from_real($value), power));
  values[AT(values, rank, 0)] = value;
  if (isinf(value)) NOTE(OVERFLOW, 0);
}
SYNC(FENCES);
EACH_COL(j, 0, has_vectors ? n : 0) EACH_ROW(i, 0, n) {
  $deliver
}
if (item == 0) *verdict = fault == NO_FAULT && turn == most_turns ? NO_CONVERGENCE : NOTED;
)";

/// Whether the columns of two matrices are equal to half of the type's digits.
inline bool are_close(const ir::host_array& A, const ir::host_array& B, ir::element_type type) {
  const double tolerance = generator::is_single_precision(type) ? 0x1p-12 : 0x1p-26;
  for (std::size_t k = 0; k < A.values.size(); ++k) {
    if (!detail::is_finite(A.values[k]) || std::abs(A.values[k] - B.values[k]) > tolerance) return false;
  }
  return true;
}

/// Whether A = U diag(values) V^H, with orthonormal U and V, and values in order.
inline bool decomposes(const ir::host_array& A, ir::host_array U, const ir::host_array& values, const ir::host_array& V,
                       bool ascends, ir::element_type type) {
  const ir::host_array ones = host_identity(A.cols, A.cols);
  if (!are_close(host_product(host_adjoint(U), U), ones, type) ||
      !are_close(host_product(host_adjoint(V), V), ones, type))
    return false;
  for (std::int64_t j = 0; j < A.cols; ++j) {
    if (j > 0 && (values(j).real() < values(j - 1).real()) == ascends) return false;
    for (std::int64_t i = 0; i < A.rows; ++i) U(i, j) *= values(j);
  }
  return are_close(host_product(U, host_adjoint(V)), A, type);
}

}  // namespace kiln::primitives
