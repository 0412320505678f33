#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>
#include <vector>

#include <kiln/primitives/shared/host_reflection.hpp>
#include <kiln/primitives/shared/secular_table.hpp>

namespace kiln::primitives {

inline constexpr const char* secular_vectors_text = R"(
local real room[GROUP];
const int item = get_local_id(0), col = get_group_id(0);
const int first = INDEX(FIRST, col), end = INDEX(END, col), root = INDEX(SOURCE, col);
const bool is_deflated = root >= first + INDEX(COUNT, col);
const int poles_end = is_deflated ? first : first + INDEX(COUNT, col);
global real* const w = joining + col * joining_col_stride;
// A left vector is the image of the right one, over the singular value.
const real shift = REAL(SHIFT, root), inverse = of_left ? 1 / sqrt(REAL(BASE, root) * REAL(BASE, root) + shift) : 0;
real squared[1] = {0};
for (int j = first + item; j < poles_end; j += GROUP) {
  const real right = ELEMENT(j, root), element = !of_left ? right : j == first ? -shift * inverse : REAL(POLE, j) * inverse * right;
  w[INDEX(SLOT, j)] = element;
  squared[0] += element * element;
}
for (int j = poles_end + item; j < end; j += GROUP) w[INDEX(SLOT, j)] = j == root;
OVER_GROUP(squared, 1, +=)
SYNC(CLK_GLOBAL_MEM_FENCE);
const real scale = 1 / sqrt(squared[0]);
for (int i = first + item; i < (is_deflated ? first : end); i += GROUP) w[i] *= scale;
SYNC(CLK_GLOBAL_MEM_FENCE);
// The first rotation of singular vectors joins the two null vectors, which only the right side has.
for (int t = first + INDEX(TURNS, col) - 1; t >= first + of_left && item == 0; --t) {
  const int p = INDEX(TURNED_FROM, t), q = INDEX(TURNED_TO, t);
  const real c = REAL(COSINE, t), s = REAL(SINE, t), at_p = w[p], at_q = w[q];
  w[p] = c * at_p - s * at_q;
  w[q] = s * at_p + c * at_q;
}
SYNC(CLK_GLOBAL_MEM_FENCE);
const int middle = INDEX(MIDDLE, col);
for (int i = first + item; i < (multiplies ? end : first); i += GROUP) {
  real sum = 0;
  for (int j = i < middle ? first : middle; j < (i < middle ? middle : end); ++j) sum += before[AT(before, i, j)] * w[j];
  after[AT(after, i, col)] = sum;
}
)";

/// Writes, on the diagonal of `joining`, the orthogonal block by which each join multiplies its old vectors. For
/// singular values, it is that `of_left` vectors or of right ones. If it `multiplies`, as suits small joins, it also
/// writes those blocks of `after` = `before` `joining`.
class secular_vectors final : public generator::primitive {
 public:
  static constexpr const char* name = "secular_vectors";
  static constexpr std::string_view types = "float,double";

  enum position : std::uint8_t { joining, after, before, reals, indices, squares, of_left, multiplies };
  static constexpr auto arguments = std::to_array<ir::argument>({
      columns_argument("joining"),
      columns_argument("after"),
      {"before", ir::role::read, ir::argument_type::element, ir::layout::contiguous_columns},
      {"reals", ir::role::read, ir::argument_type::element, ir::layout::contiguous_columns},
      secular::indices_argument,
      {"squares", ir::role::number},
      {"of_left", ir::role::number},
      {"multiplies", ir::role::number},
  });

  static constexpr std::array default_rows{
      profiles::default_row{profiles::device_type::gpu, "group_size=32 block_cols=128"}};

  explicit secular_vectors(const generator::primitive_request& wanted)
      : primitive(wanted), largest_(wanted.parameters.power_of_two("block_cols", 32, 2, 256)) {
    wanted.parameters.require(!ir::is_complex(type), {"it computes in real types"});
    generator::primitive_text text = solver_text(wanted, wanted.parameters.group_size(), {secular::table_text});
    text.finish(*this, text.frame(), "join_vectors", secular_vectors_text);
  }

  /// The largest join that it should multiply itself.
  std::int64_t block() const { return largest_; }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    out.launch(0, call.arrays[reals].rows, {});
  }

  std::vector<generator::host_call> examples() const override {
    const auto [of_indices, of_reals] = secular::example_tables(type, 9);
    const ir::host_array square = ir::host_array::sample(type, 9, 9);
    return {{square, square, square, of_reals, of_indices, 0, 0, 1},
            {square, square, square, of_reals, of_indices, 1, 1, 0}};
  }

  /// For one join.
  void reference(generator::host_call& call) const override {
    using namespace secular;
    const ir::host_array& table = call[reals];
    const auto index = [&](std::int64_t column, std::int64_t row) {
      return call[indices].integer(column * table.rows + row);
    };
    const std::int64_t n = table.rows, left = call[of_left].integer();
    ir::host_array& W = call[joining] = ir::host_array(n, n);
    for (std::int64_t col = 0; col < n; ++col) {
      const std::int64_t root = index(secular::source, col);
      W(index(slot, root), col) = 1;
      double squared = root < index(count, col) ? 0 : 1;
      for (std::int64_t j = 0; j < index(count, col) && root < index(count, col); ++j) {
        const double right = element(table, j, root, call[squares].integer() != 0);
        squared += std::norm(W(index(slot, j), col) = left == 0 ? right
                                                      : j == 0  ? -table(root, shift)
                                                                : table(j, pole) * right);
      }
      for (std::int64_t i = 0; i < n; ++i) W(i, col) /= std::sqrt(squared);
      for (std::int64_t t = index(turns, col) - 1; t >= left; --t) {
        ir::number &p = W(index(turned_from, t), col), &q = W(index(turned_to, t), col);
        const ir::number turned = table(t, cosine) * p - table(t, sine) * q;
        q = table(t, sine) * p + table(t, cosine) * q;
        p = turned;
      }
    }
    if (call[multiplies].integer() != 0) call[after] = host_product(call[before], W);
  }

 private:
  int largest_;
};

}  // namespace kiln::primitives
