#pragma once

#include <array>
#include <string_view>

// The kinds of kernel that expressions need, as profiles name them. Each is named as it is for column-major operands: a
// row-major matrix is the transpose of a column-major one, and takes the kind that fits its memory.
namespace kiln::generator::kinds {

inline constexpr std::string_view vector_saxpy = "vector_saxpy";  ///< element-wise work on one run of elements
inline constexpr std::string_view matrix_saxpy = "matrix_saxpy";  ///< element-wise work in two dimensions
inline constexpr std::string_view rank_update = "rank_update";    ///< element-wise work on one triangle
inline constexpr std::string_view scalar_reduction = "scalar_reduction";
/// One value for each line, where neighbours in memory lie on different lines, or on one line.
inline constexpr std::string_view matrix_vector_n = "matrix_vector_n";
inline constexpr std::string_view matrix_vector_t = "matrix_vector_t";
/// Reductions of lines, and then work on the same lines that uses them.
inline constexpr std::string_view line_sweep = "line_sweep";
inline constexpr std::string_view scan = "scan";  ///< running sums and products
inline constexpr std::string_view matrix_product_nn = "matrix_product_nn";
inline constexpr std::string_view matrix_product_nt = "matrix_product_nt";
inline constexpr std::string_view matrix_product_tn = "matrix_product_tn";
inline constexpr std::string_view matrix_product_tt = "matrix_product_tt";
/// Tried ahead of the four above where the accuracy mode allows. Most devices have no row for it.
inline constexpr std::string_view matrix_unit_product = "matrix_unit_product";
/// Not among `all`: like a primitive, it brings its own default rows.
inline constexpr std::string_view sparse_product = "sparse_product";
/// Tried ahead of all those for doubles. As with a primitive, its rows are judged only where they are used.
inline constexpr std::string_view residue_product = "residue_product";

inline constexpr std::array all{vector_saxpy,
                                matrix_saxpy,
                                rank_update,
                                scalar_reduction,
                                matrix_vector_n,
                                matrix_vector_t,
                                matrix_product_nn,
                                matrix_product_nt,
                                matrix_product_tn,
                                matrix_product_tt,
                                matrix_unit_product,
                                line_sweep,
                                scan};

/// Whether the kind has families and shape classes.
constexpr bool is_product(std::string_view kind) {
  return kind.starts_with("matrix_product") || kind == matrix_unit_product;
}

}  // namespace kiln::generator::kinds
