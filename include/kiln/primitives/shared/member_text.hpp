#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include <kiln/primitives/shared/host_reflection.hpp>
#include <kiln/primitives/shared/solver_text.hpp>

// For kernels that take a small matrix to a group, and so a whole batch in one launch.
namespace kiln::primitives {

/// The most columns that such a kernel takes.
inline constexpr std::int64_t most_member_cols = 128;

/// What is wrong with a member. Its status is this plus `member_faults` times the column at fault, or 0.
enum class member_fault : std::uint8_t {
  none,
  not_finite,
  no_pivot,
  singular,
  not_hermitian,
  no_convergence,
  overflow
};
inline constexpr std::int32_t member_faults = 8;

inline constexpr ir::argument status_argument{"verdict", ir::role::written, ir::argument_type::int32};

inline constexpr const char* member_helpers_text = R"(
enum { NOT_FINITE = 1, NO_PIVOT, SINGULAR, NOT_HERMITIAN, NO_CONVERGENCE, OVERFLOW };
#define FAULT(kind, col) ((kind) + 8 * (col))
#define NOTE(kind, col) atomic_min(&fault, (kind) * 1024 + (col))
#define NO_FAULT 8192
#define NOTED (fault == NO_FAULT ? 0 : FAULT(fault / 1024, fault % 1024))
#define DOWN (ITEMS >= 128 ? 32 : ITEMS >= 8 ? 8 : 1)
#define EACH(t, first, end) for (int t = (first) + item; t < (end); t += ITEMS)
#define EACH_COL(j, first, end) for (int j = (first) + item / DOWN; j < (end); j += ITEMS / DOWN)
#define EACH_ROW(i, first, end) for (int i = (first) + item % DOWN; i < (end); i += DOWN)
#define ROOM(which, i, j) room[(which) * area + (i) + (j) * lead]
#define M(i, j) ROOM(0, i, j)
real squared_size(number z) { return real_part(times(z, conjugated(z))); }
// Infinite for a NaN too.
real checked_size(number z) { return isnan(size_of(z)) ? INFINITY : larger_part(z); }
int exponent_of(real size) { return size > 0 && size < INFINITY ? ilogb(size) : 0; }
// z is taken to be near 1, or to matter little.
number phase_of(number z) {
  const number near_one = shifted(z, -exponent_of(larger_part(z)));
  return larger_part(z) > 0 ? near_one / sqrt(squared_size(near_one)) : from_real(1);
}
)";

/// Needs `screens`, `noise`, a local `probe`, and the macros HAS_LOWER, LOWER_DIAGONAL(j), LOWER(i, j) and UPPER(i, j).
/// It gives the first item `weakest`: the column that depends on the others to within `noise`, or -1.
inline constexpr const char* inverse_size_text = R"(
// One solve, whose right-hand side is chosen to make the solution grow, clears most matrices.
#define PUSHED(j) quotient(probe[j] + from_real(copysign(1 + (real)((j) * 37 % 64) / 128, real_part(probe[j]))), divisor_of(LOWER_DIAGONAL(j)))
const int screened = screens ? n : 0;
EACH(j, 0, screened) probe[j] = from_real(0);
SYNC(FENCES);
for (int j = 0; j < (HAS_LOWER ? screened - 1 : 0); ++j) {
  const number x = PUSHED(j);
  EACH(i, j + 1, n) probe[i] = minus_product(probe[i], LOWER(i, j), x);
  SYNC(FENCES);
}
EACH(j, 0, screened) probe[j] = PUSHED(j);
SYNC(FENCES);
real inverse_size = 0;
for (int j = screened - 1; j >= 0; --j) {
  const number x = quotient(probe[j], divisor_of(UPPER(j, j)));
  inverse_size += squared_size(x);
  EACH(i, 0, j) probe[i] = minus_product(probe[i], UPPER(i, j), x);
  SYNC(FENCES);
}
inverse_size = sqrt(inverse_size);

// For the rest, a step of the power method gives the inverse's norm.
int weakest = -1;
if (item == 0 && screens && !(inverse_size * noise < 1.0f / 256)) {
  real squared = 0;
  int last_large = 0;
  for (int j = 0; j < n; ++j) {
    probe[j] = quotient(probe[j], divisor_of(UPPER(j, j))) / inverse_size;
    last_large = size_of(probe[j]) * 8 * n < 1 ? last_large : j;
  }
  for (int j = 0; j < n; ++j) {
    const number x = probe[j] = quotient(probe[j], divisor_of(conjugated(UPPER(j, j))));
    for (int i = j + 1; i < n; ++i) probe[i] = minus_product(probe[i], conjugated(UPPER(j, i)), x);
  }
  for (int j = n - 1; j >= 0; --j) {
    const number x = quotient(probe[j], divisor_of(LOWER_DIAGONAL(j)));
    for (int i = 0; i < (HAS_LOWER ? j : 0); ++i) probe[i] = minus_product(probe[i], conjugated(LOWER(j, i)), x);
    squared += squared_size(x);
  }
  if (!(inverse_size < INFINITY && sqrt(squared) * noise < 1)) weakest = last_large;
}
)";

/// Needs `roundings`, and M with both triangles scaled so that the matrix's own size is about 1.
inline constexpr const char* hermitian_check_text = R"(
// An upper triangle of zeros stands for the mirror image of the lower one.
EACH_COL(j, 0, roundings > 0 ? n : 0) EACH_ROW(i, j, n) {
  const real gap = size_of(M(i, j) - conjugated(M(j, i))), tolerance = roundings * EPSILON;
  if (i > j && size_of(M(j, i)) != 0) atomic_or(&has_upper, 1);
  if (!(gap <= tolerance) && !(gap < tolerance * size_of(M(i, j)))) {
    if (i == j) NOTE(NOT_HERMITIAN, j);
    else atomic_min(&unlike, j);
  }
}
SYNC(FENCES);
if (item == 0 && has_upper && unlike < n) NOTE(NOT_HERMITIAN, unlike);
)";

/// A primitive with two kernels of one text. The first keeps its matrices in local memory, and the second, for larger
/// ones, in scratch. The text has `m`, `n`, `item`, ITEMS, FENCES, and the matrices ROOM(which, i, j).
class member_primitive : public generator::primitive {
 public:
  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=32 large_group_size=256 tile_cols=32"},
      {profiles::device_type::gpu, "group_size=32 large_group_size=256 tile_cols=16"},
      {profiles::device_type::gpu, "group_size=32 large_group_size=64 tile_cols=16"},
      {profiles::device_type::cpu, "tile_cols=32"},
  });

  /// The first argument has the shape of the matrices.
  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const ir::operand& A = call.arrays[0];
    require_within_block("a kernel for small matrices", "columns", A.cols, most_member_cols);
    const bool fits = A.rows <= side_ && A.cols <= side_;
    if (!fits) out.reserve(generator::scratch_slot::workspace, matrices_ * (A.rows | 1) * A.cols * A.element_bytes());
    out.launch(fits ? 0 : 1, 1, {A.rows, A.cols});
  }

 protected:
  /// `lines` is the local memory that the text declares, in numbers for each column.
  member_primitive(const generator::primitive_request& wanted, int matrices, int lines,
                   std::initializer_list<const char*> functions, const std::string& body)
      : primitive(wanted), side_(wanted.parameters.power_of_two("tile_cols", 8, 4, 64)), matrices_(matrices) {
    const int small_group = wanted.parameters.group_size();
    const int large_group =
        small_group == 1 ? 1 : wanted.parameters.power_of_two("large_group_size", small_group, 2, 1024);
    generator::primitive_text text = solver_text(wanted, small_group, {shifting_text, member_helpers_text});
    for (const char* const each : functions) text.add(each);
    for (const bool is_local : {true, false}) {
      generator::kernel_frame frame = text.frame({"rows", "cols"});
      if (!is_local) frame.scratch(generator::scratch_slot::workspace, "number", "room");
      const std::string opening = generator::fill(
          opening_text,
          {{"items", is_local ? small_group : large_group},
           {"most", is_local ? side_ : most_member_cols},
           {"fences", is_local ? "CLK_LOCAL_MEM_FENCE" : "(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)"},
           {"room", is_local ? detail::concat({"local number room[", matrices * side_ * (side_ + 1), "];"}) : ""}});
      text.finish(*this, frame, is_local ? "in_local_memory" : "in_global_memory", opening + body,
                  is_local ? small_group : large_group);
    }
    local_memory_bytes = ir::size_of(type) * static_cast<std::size_t>(std::max<std::int64_t>(
                                                 side_ * (matrices * (side_ + 1) + lines), lines * most_member_cols));
  }

  /// One for each kernel.
  std::array<std::int64_t, 2> example_sides() const { return {3, side_ + 1}; }

  /// Hermitian, with a diagonal from 2 to 3 that dominates.
  ir::host_array definite_sample(std::int64_t n) const {
    ir::host_array A = ir::host_array::sample(type, n, n);
    for (std::int64_t j = 0; j < n; ++j) {
      A(j, j) = 2.5 + A(j, j).real();
      for (std::int64_t i = j + 1; i < n; ++i) A(j, i) = std::conj(A(i, j) /= 8);
    }
    return A;
  }

 private:
  static constexpr const char* opening_text = R"(
#undef ITEMS
#undef MOST
#undef FENCES
#define ITEMS $items
#define MOST $most
#define FENCES $fences
$room
const int item = get_local_id(0), m = rows, n = cols, lead = m | 1, area = lead * n;
)";

  std::int64_t side_;
  std::int64_t matrices_;
};

}  // namespace kiln::primitives
