#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include <kiln/primitives/shared/host_reflection.hpp>
#include <kiln/primitives/shared/solver_text.hpp>

// For kernels that give each small matrix to a team of items, and so take a whole batch in one launch.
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
#define NOTE(kind, col) atomic_min(fault, (kind) * 1024 + (col))
#define NO_FAULT 8192
#define NOTED (*fault == NO_FAULT ? 0 : FAULT(*fault / 1024, *fault % 1024))
// Local memory for each of the teams that share a group.
#define OF_TEAM(type, name, count)                                           \
  local type name##_of_all[MEMBERS][count] __attribute__((aligned(16)));     \
  local type* const name = name##_of_all[get_local_id(0) / ITEMS];
#define RAISE(place, value) (ITEMS == 1 ? *(place) = max(*(place), value) : atomic_max(place, value))
#define EACH(t, first, end) for (int t = (first) + item; t < (end); t += ITEMS)
#define EACH_COL(j, first, end) for (int j = (first) + item / DOWN; j < (end); j += ITEMS / DOWN)
#define EACH_ROW(i, first, end) for (int i = (first) + item % DOWN; i < (end); i += DOWN)
// An item owns one row, or a single item all of them. It keeps OWN things, of which that for row i is at HELD(i).
#define OWN (ITEMS == 1 ? MOST : 1)
#define HELD(i) (ITEMS == 1 ? (i) : 0)
#define OWNS(i) (ITEMS == 1 || item == (i))
// NVIDIA's compiler gets a single item's loop wrong if it tests both bounds.
#define EACH_OWN(i, first) for (int i = ITEMS == 1 ? (first) : item; (ITEMS == 1 || i >= (first)) && i < n; i = ITEMS == 1 ? i + 1 : n)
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

/// Needs `screens`, `noise`, a local `probe`, and the macros IS_HERMITIAN, HAS_LOWER, LOWER_DIAGONAL(i), LOWER(i, j)
/// and UPPER(i, j), in which row i is row PLACE(i) of the factors, and ORIGIN is the inverse of PLACE. It gives the
/// first item `weakest`: the column that depends on the others to within `noise`, or -1.
inline constexpr const char* inverse_size_text = R"(
// One solve, whose right-hand side is chosen to make the solution grow, clears most matrices.
#define RECIPROCAL(x) quotient(from_real(1), divisor_of(x))
#define PUSHED(x, j) ((x) + from_real(copysign(1 + (real)((j) * 37 & 63) / 128, real_part(x))))
const int screened = screens ? n : 0;
number rest[OWN], inverse[OWN];
EACH_OWN(i, n - screened) {
  rest[HELD(i)] = HAS_LOWER ? from_real(0) : PUSHED(from_real(0), i);
  inverse[HELD(i)] = RECIPROCAL(LOWER_DIAGONAL(i));
}
// Step `turn` finds unknown j, and takes it from the rows that are `later`.
#define SWEEP(count, column, later, FACTOR, given)                                                                   \
  for (int start = 0; start < (count); start += AHEAD) {                                                             \
    number row[AHEAD][OWN];                                                                                          \
    UNROLL for (int turn = start, t = 0; t < AHEAD; ++t, ++turn) {                                                   \
      const int j = column;                                                                                          \
      EACH_OWN(i, 0) if (later) row[t][HELD(i)] = FACTOR(i, j);                                                      \
    }                                                                                                                \
    UNROLL for (int turn = start, t = 0; t < AHEAD; ++t, ++turn) {                                                   \
      const int j = column;                                                                                          \
      EACH_OWN(i, 0) if (PLACE(i) == j) probe[j] = rest[HELD(i)] = times(given, inverse[HELD(i)]);                   \
      SYNC(CLK_LOCAL_MEM_FENCE);                                                                                     \
      EACH_OWN(i, 0) if (later) rest[HELD(i)] = minus_product(rest[HELD(i)], row[t][HELD(i)], probe[j]);             \
    }                                                                                                                \
  }
SWEEP(HAS_LOWER ? screened : 0, turn, PLACE(i) > j, LOWER, PUSHED(rest[HELD(i)], j))
// The squares of that half of a solve with L L^H are b^H A^-1 b. They clear a matrix as surely, by the margin's square.
const bool may_stop = IS_HERMITIAN && MEMBERS == 1 && screens;
real form = 0;
for (int j = 0; j < (may_stop ? n : 0); ++j) form += squared_size(probe[j]);
if (IS_HERMITIAN && MEMBERS == 1) SYNC(CLK_LOCAL_MEM_FENCE);
const int doubted = may_stop && form * noise < 1.0f / 65536 ? 0 : screened;
EACH_OWN(i, n - doubted) inverse[HELD(i)] = RECIPROCAL(UPPER(i, PLACE(i)));
SWEEP(doubted, n - 1 - turn, PLACE(i) < j, UPPER, rest[HELD(i)])
real inverse_size = 0;
for (int j = 0; j < (item == 0 ? doubted : 0); ++j) inverse_size += squared_size(probe[j]);
inverse_size = sqrt(inverse_size);

// For the rest, a step of the power method gives the inverse's norm.
int weakest = -1;
if (item == 0 && !(inverse_size * noise < 1.0f / 256) && screens) {
  real squared = 0;
  int last_large = 0;
  ROLLED for (int j = 0; j < n; ++j) {
    probe[j] /= inverse_size;
    last_large = size_of(probe[j]) * 8 * n < 1 ? last_large : j;
  }
  ROLLED for (int j = 0; j < n; ++j) {
    const number x = probe[j] = quotient(probe[j], divisor_of(conjugated(UPPER(ORIGIN(j), j))));
    for (int i = j + 1; i < n; ++i) probe[i] = minus_product(probe[i], conjugated(UPPER(ORIGIN(j), i)), x);
  }
  ROLLED for (int j = n - 1; j >= 0; --j) {
    const number x = quotient(probe[j], divisor_of(LOWER_DIAGONAL(ORIGIN(j))));
    for (int i = 0; i < (HAS_LOWER ? j : 0); ++i) probe[i] = minus_product(probe[i], conjugated(LOWER(ORIGIN(j), i)), x);
    squared += squared_size(x);
  }
  if (!(inverse_size < INFINITY && sqrt(squared) * noise < 1)) weakest = last_large;
}
)";

/// Needs `roundings`, and M with both triangles scaled so that the matrix's own size is about 1.
inline constexpr const char* hermitian_check_text = R"(
// An upper triangle of zeros stands for the mirror image of the lower one.
// Neighbouring items take a patch, of which the mirror image too lies in few lines of the cache.
bool sees_upper = false;
int first_unlike = n, first_unreal = n;
for (int j = item / PATCH; j < (roundings > 0 ? n : 0); j += ITEMS / PATCH) {
  _Pragma("unroll 4") for (int i = j / PATCH * PATCH + item % PATCH; i < n; i += PATCH) {
    const number below = M(i, j), above = M(j, i);
    const real gap = size_of(below - conjugated(above)), tolerance = roundings * EPSILON;
    const bool differs = !(gap <= tolerance) & !(gap < tolerance * size_of(below));
    sees_upper |= i > j & size_of(above) != 0;
    first_unlike = min(first_unlike, i > j & differs ? j : n);
    first_unreal = min(first_unreal, i == j & differs ? j : n);
  }
}
if (first_unreal < n) NOTE(NOT_HERMITIAN, first_unreal);
if (first_unlike < n) atomic_min(unlike, first_unlike);
if (sees_upper) atomic_or(has_upper, 1);
SYNC(FENCES);
if (item == 0 && *has_upper && *unlike < n) NOTE(NOT_HERMITIAN, *unlike);
)";

/// What the text of a member_primitive needs.
struct member_needs {
  int matrices;
  int lines;                     ///< of local memory, in numbers for each column
  const char* result = nullptr;  ///< an argument that can be the only matrix, where local memory cannot
  bool takes_pairs = false;      ///< an item works on blocks of 2 x 2, and not on a row
};

/// The side that a kernel is written for, and where its matrices lie.
struct member_shape {
  int least_group;
  int side;
  bool is_local;

  explicit member_shape(const generator::primitive_request& wanted)
      : least_group(wanted.parameters.group_size()),
        side(std::max(static_cast<int>(wanted.variant), wanted.parameters.power_of_two("least_side", 4, 4, 128))) {
    const int local_side = wanted.parameters.power_of_two("tile_cols", 8, 4, 64);
    // A single item gains nothing from knowing the side, and so two texts serve them all.
    if (least_group == 1) side = side <= local_side ? local_side : static_cast<int>(most_member_cols);
    is_local = side <= local_side;
  }
};

/// A primitive whose variant is a side. Its matrices, ROOM(which, i, j), are in local memory if they fit, and otherwise
/// in global memory. Its text has `m`, `n`, `item`, ITEMS, MOST, STRIP and FENCES, and AHEAD: the steps whose
/// loads are best made together.
class member_primitive : public generator::primitive {
 public:
  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=64 tile_cols=32"},
      {profiles::device_type::gpu, "group_size=32 tile_cols=32"},
      {profiles::device_type::gpu, "group_size=32 tile_cols=16"},
      {profiles::device_type::cpu, "tile_cols=32"},
  });

  /// The last takes any number of rows.
  static constexpr std::array<std::int64_t, 6> variants{4, 8, 16, 32, 64, most_member_cols};

  static constexpr std::int64_t variant_for(std::int64_t side) {
    return std::int64_t{1} << generator::bits_for(std::max(side, variants.front()), most_member_cols);
  }

  /// The first argument has the shape of the matrices.
  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const ir::operand& A = call.arrays[0];
    require_within_block("a kernel for small matrices", "columns", A.cols, side_);
    if (side_ < most_member_cols) require_within_block("a kernel for small matrices", "rows", A.rows, side_);
    if (in_scratch_ > 0)
      out.reserve(generator::scratch_slot::workspace, in_scratch_ * (A.rows | 1) * A.cols * A.element_bytes());
    out.launch(0, 1, {A.rows, A.cols});
  }

 protected:
  member_primitive(const generator::primitive_request& wanted, const member_needs& needs,
                   std::initializer_list<const char*> functions, const std::string& body)
      : primitive(wanted) {
    const auto [least_group, side, is_local] = member_shape(wanted);
    side_ = side;
    const int strip = wanted.parameters.power_of_two("panel_cols", least_group == 1 || side_ <= 32 ? 8 : 16, 2, 32);
    const int share = wanted.parameters.power_of_two("item_elements", 8, 4, 64);
    const int items = least_group == 1 ? 1 : needs.takes_pairs ? std::clamp(side_ * side_ / share, side_, 256) : side_;
    const int members = is_local || needs.matrices == 0 ? std::max(least_group / items, 1) : 1;
    // The lead keeps the items that read together in different banks.
    const bool is_staggered =
        needs.takes_pairs && items > 1 && static_cast<std::size_t>(side_) * ir::size_of(type) <= 128;
    const int lead = side_ + (is_staggered ? side_ / 2 : 1);

    generator::primitive_text text = solver_text(wanted, items * members, {shifting_text});
    const int down = needs.takes_pairs ? std::min(side_ / 2, items) : items;
    text.program.constants(
        {{"ITEMS", items},
         {"MEMBERS", members},
         {"MOST", side_},
         {"DOWN", down},
         {"PATCH", is_local ? down : std::min(items, 8)},
         {"STRIP", std::min(strip, side_)},
         {"AHEAD", items == 1 || (is_local && needs.matrices > 0) ? 1 : std::min({side_, strip, 8})},
         {"FENCES", is_local ? "CLK_LOCAL_MEM_FENCE" : "(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)"}});
    text.add(member_helpers_text);
    for (const char* const each : functions) text.add(each);
    generator::kernel_frame frame = text.frame({"rows", "cols"}, members);
    std::string room;
    if (needs.matrices > 0 && is_local) {
      room = generator::fill(
          "const int lead = $lead, area = $lead * MOST;\nOF_TEAM(number, room, $count * $lead * MOST)\n",
          {{"lead", lead}, {"count", needs.matrices}});
    } else if (needs.result != nullptr) {
      room = generator::fill(
          "const int lead = $a_col_stride, area = 0;\nglobal number* const room = (global number*)$a;\n",
          {{"a", needs.result}});
    } else if (needs.matrices > 0) {
      room = "const int lead = m | 1, area = lead * n;\n";
      frame.scratch(generator::scratch_slot::workspace, "number", "room");
      in_scratch_ = needs.matrices;
    }
    text.finish(*this, frame, wanted.declared.name,
                detail::concat({"const int item = get_local_id(0) % ITEMS, m = rows, n = ",
                                needs.matrices > 0 ? "cols" : "rows", ";\n", room, body}));
    group_members = members;
    local_memory_bytes =
        ir::size_of(type) *
        static_cast<std::size_t>(members * side_ * ((is_local ? needs.matrices * lead : 0) + needs.lines));
  }

  std::int64_t side() const { return side_; }

  /// The larger has several strips where a side can.
  std::array<std::int64_t, 2> example_sides() const { return {3, std::min(side_, 33)}; }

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
  int side_;
  std::int64_t in_scratch_ = 0;  ///< matrices
};

}  // namespace kiln::primitives
