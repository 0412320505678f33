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

// The smaller of the rotations that make the Hermitian [first, conj(below); below, second] diagonal. A `below`
// whose square is nearly subnormal has no exact size, and is negligible, since the block is near 1.
rotation diagonaliser(real first, real second, number below) {
  const real size = sqrt(squared_size(below)), lean = (second - first) / 2;
  const bool turns = size > sqrt(TINY) / 2;
  const real tangent = turns ? size / (lean + copysign(sqrt(lean * lean + size * size), lean)) : 0;
  const real c = 1 / sqrt(1 + tangent * tangent);
  const rotation made = {c, tangent * size, turns ? below * (-tangent * c / size) : from_real(0)};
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

// Two lines, and how each side turns them.
typedef struct __attribute__((aligned(16))) { number sines[SIDES]; real versines[SIDES]; int p, q; } pairing;
)";

inline constexpr const char* jacobi_text = R"(
OF_TEAM(pairing, pairings, MOST / 2)
OF_TEAM(number, found, MOST)
OF_TEAM(real, sizes, MOST)
OF_TEAM(int, ranks, MOST)
OF_TEAM(int, fault, 1)
OF_TEAM(int, has_upper, 1)
OF_TEAM(int, unlike, 1)
local int last_move[2];  // of any team, since they share their barriers
if (item == 0) *fault = NO_FAULT, *has_upper = 0, *unlike = n;
if (get_local_id(0) == 0) last_move[0] = last_move[1] = -1;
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
ROLLED for (int turn = 0, first = 0, quiet = 0; quiet < rounds && turn < most_turns; ++turn) {
  EACH(t, 0, pairs) {
    const int p = first + t - (first + t < rounds ? 0 : rounds), another = t == 0 ? rounds : first - t + (first < t ? rounds : 0);
    const int q = another < n ? another : p;
    pairing own = {.p = p, .q = q};
    bool turns = false;
    $choose
    pairings[t] = own;
    if (turns) atomic_xchg(&last_move[turn & 1], turn);
    if (turns && turn >= most_turns - rounds) NOTE(NO_CONVERGENCE, 0);
  }
  first = first + 1 < rounds ? first + 1 : 0;
  SYNC(FENCES);
  const bool moves = last_move[turn & 1] == turn;
  quiet = moves ? 0 : quiet + 1;
  EACH_ROW(t, 0, moves ? pairs : 0) {
    const pairing of_rows = pairings[t];
    const number sine = conjugated(of_rows.sines[SIDES - 1]);
    EACH_COL(u, 0, pairs) {
      const pairing of_cols = pairings[u];
      const int p = of_rows.p, q = of_rows.q, r = of_cols.p, s = of_cols.q;
      UNROLL for (int which = 0; which <= SIDES; ++which) if (which == 0 ? t != u : has_vectors) {
        number pr = ROOM(which, p, r), ps = ROOM(which, p, s), qr = ROOM(which, q, r), qs = ROOM(which, q, s);
        const int side = max(which - 1, 0);
        TURN(pr, ps, of_cols.versines[side], of_cols.sines[side])
        TURN(qr, qs, of_cols.versines[side], of_cols.sines[side])
        if (which == 0) {
          TURN(pr, qr, of_rows.versines[SIDES - 1], sine)
          TURN(ps, qs, of_rows.versines[SIDES - 1], sine)
        }
        ROOM(which, p, r) = pr, ROOM(which, p, s) = ps, ROOM(which, q, r) = qr, ROOM(which, q, s) = qs;
      }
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
if (item == 0) *verdict = NOTED;
)";

/// Up to this side, Jacobi's method on a batch is quicker than a reduction of each member in turn.
inline std::int64_t largest_jacobi_side(const generator::primitive_request& wanted, int group_size) {
  return wanted.parameters.power_of_two("block_cols", group_size == 1 ? 64 : 128, 32, 128);
}

/// Whether two matrices are equal to half of the type's digits.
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
