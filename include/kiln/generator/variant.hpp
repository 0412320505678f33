#pragma once

#include <algorithm>
#include <cstdint>

#include <kiln/generator/routine.hpp>
#include <kiln/profiles/profile.hpp>
#include <kiln/types/accuracy.hpp>

// What the sizes of one run decide about a step's kernels. Everything else is decided by the plan.
namespace kiln::generator {

/// How the operands of a product reach the matrix units.
enum class unit_format : std::uint8_t {
  none,
  halves,            ///< as they are
  halves_in_place,   ///< and not packed either
  rounded,           ///< floats, each scaled and rounded to a half, which has the precision of TF32
  split,             ///< floats, each scaled and split into two halves
  doubles,           ///< as they are
  doubles_in_place,  ///< and not packed either
  residues,          ///< doubles, each scaled to a whole number and taken modulo several bytes
};

constexpr bool is_in_place(unit_format format) {
  return format == unit_format::halves_in_place || format == unit_format::doubles_in_place;
}

struct variant {
  profiles::shape_class shape = profiles::shape_class::any;
  bool flipped = false;  ///< a product is computed as its transpose
  unit_format format = unit_format::none;
  bool mirrored = false;  ///< one triangle of a symmetric product is computed, and written twice
  int menu_row = -1;      ///< the row of the class `modelled` that serves, in place of the shape's own
  bool is_long = false;   ///< one more launch would not be felt

  friend bool operator==(const variant&, const variant&) = default;
};

/// `stores_by_rows` is whether the step's destinations are contiguous along their rows.
constexpr variant product_variant(const problem& sizes, bool stores_by_rows, bool is_cpu) {
  using profiles::shape_class;
  const std::int64_t narrow = std::min(sizes.rows, sizes.cols);
  const std::int64_t wide = std::max(sizes.rows, sizes.cols);
  // A CPU's vectors run down the rows, so a few rows leave many lanes idle.
  const bool has_few_rows =
      narrow == (stores_by_rows ? sizes.cols : sizes.rows) && narrow <= 48 && wide >= 6 * narrow + 48;
  if ((narrow <= 128 && wide >= 512) || (is_cpu && has_few_rows && sizes.depth >= 256)) {
    const shape_class shape = narrow <= 16   ? shape_class::skinny16
                              : narrow <= 32 ? shape_class::skinny32
                              : narrow <= 64 ? shape_class::skinny64
                                             : shape_class::skinny;
    // A skinny profile has few columns. Writing against the grain for its sake does not pay if that is most of the
    // work. On a CPU it costs more.
    const bool flipped = sizes.rows < sizes.cols;
    if (flipped != stores_by_rows && narrow > 16 && sizes.depth < (is_cpu ? 3 : 2) * narrow)
      return {shape_class::medium, stores_by_rows};
    return {shape, flipped};
  }
  const std::int64_t tiles = divide_up(sizes.rows, 128) * divide_up(sizes.cols, 128) * sizes.batches;
  shape_class shape = 2 * tiles < 3 * sizes.compute_units ? shape_class::medium : shape_class::large;
  const bool has_few_tiles = 4 * tiles <= sizes.compute_units;
  if (has_few_tiles || wide <= 64) shape = shape_class::small;
  if (wide <= 32) shape = shape_class::tiny;
  const bool is_deep = sizes.depth >= 1024 && (has_few_tiles || (wide < 512 && sizes.depth >= 8 * wide));
  if (is_deep && sizes.batches == 1) shape = shape_class::deep;
  return {shape, stores_by_rows};
}

/// Writing a triangle against the grain costs as much as some hundreds of terms for each of its elements.
constexpr bool mirroring_pays(const problem& sizes) {
  return sizes.rows >= 32 && sizes.depth >= std::min<std::int64_t>(512, 2 * sizes.rows);
}

/// The format in which matrix units may take a product's operands where they lie, if they may.
constexpr unit_format direct_format_for(ir::element_type type, accuracy mode, std::int64_t depth) {
  if (type == ir::element_type::float64) return unit_format::doubles;
  // A split costs some 20 roundings and one for each 8 terms, and the classical bound allows one for each term.
  if (mode == accuracy::strict || depth < 64) return unit_format::none;
  if (type == ir::element_type::half) return unit_format::halves;
  return mode == accuracy::fast ? unit_format::rounded : unit_format::split;
}

/// Every packed tile has this many lines, and every tile of a product this many rows.
inline constexpr int unit_tile_lines = 128;

/// The format in which matrix units may take a product, if they may and it is large enough to repay the packing.
constexpr unit_format unit_format_for(ir::element_type type, accuracy mode, const problem& sizes) {
  const ir::element_type real = ir::real_type(type);
  if (!ir::is_floating(real) || sizes.batches != 1 || std::min(sizes.rows, sizes.cols) <= 64) return unit_format::none;

  // The narrowest panels, over the whole depth, must fit the scratch.
  const auto bytes = static_cast<std::int64_t>(ir::size_of(type));
  if ((sizes.depth + 128) * bytes * 3 * unit_tile_lines > sizes.scratch_limit / 4) return unit_format::none;

  // Their multiply-adds in double are IEEE's, so every mode may use them.
  if (real == ir::element_type::float64) return sizes.depth < 32 ? unit_format::none : unit_format::doubles;
  if (mode == accuracy::strict) return unit_format::none;
  if (real == ir::element_type::half) return sizes.depth < 64 ? unit_format::none : unit_format::halves;
  // A split costs some 60 roundings whatever the depth, and the classical bound allows one for each term.
  if (sizes.depth < 256) return unit_format::none;
  return mode == accuracy::fast ? unit_format::rounded : unit_format::split;
}

}  // namespace kiln::generator
