#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include <kiln/expr/generated.hpp>
#include <kiln/solvers/operands.hpp>
#include <kiln/sparse/lists.hpp>

namespace kiln {

template <class T>
class sparse_matrix;

namespace detail {

template <class T>
inline constexpr bool is_sparse = false;
template <class T>
inline constexpr bool is_sparse<sparse_matrix<T>> = true;

template <class S>
concept sparse_operand = is_sparse<std::remove_cvref_t<S>>;

/// A view of the entries, in the order of their rows.
template <class T>
vector_view<const T> values_of(const sparse_matrix<T>& A) {
  return access::make<vector_view<const T>>(access::ref(A)->values, nullptr);
}

/// The pattern of `A`, with the values of an expression.
template <class T, class E>
auto with_values(const sparse_matrix<T>& A, const E& values) {
  using result = host_type<expr::facts_of<E>.type>;
  const vector<result> computed(values, A.context());
  return access::make<sparse_matrix<result>>(detail::with_values(access::ref(A), access::ref(computed)));
}

}  // namespace detail

/// Compressed rows on the host. Row i has the entries from `offsets[i]` up to `offsets[i + 1]`, and their columns
/// ascend.
///
///     const kiln::csr_arrays<double> host = to_sparse(A).to_csr();
template <class T>
struct csr_arrays {
  std::vector<std::int32_t> offsets;
  std::vector<std::int32_t> columns;
  std::vector<T> values;
};

/// A matrix on a device that stores only some entries; the others are zero. Copies share them, and they never change.
/// Indices and values come in braces, in ranges on the host, or in vectors on the device, whose context it then takes.
///
///     const kiln::sparse_matrix<double> S(3, 3, {0, 1, 2, 0}, {0, 1, 2, 2}, {4, 5, 6, -1});
///     y = b - prod(S, x);
template <class T>
class sparse_matrix {
  static_assert(detail::solvable<T>, "kiln: a sparse matrix holds float, double or std::complex of those");

 public:
  using value_type = T;

  sparse_matrix() : ref_(nothing()) {}
  sparse_matrix(const sparse_matrix&) = default;  // declared so that a move copies, and leaves no matrix unusable
  sparse_matrix& operator=(const sparse_matrix&) = default;

  /// With no entries.
  sparse_matrix(detail::index rows, detail::index cols, const kiln::context& where = default_context())
      : ref_(detail::sparse_zeros(type, rows.value, cols.value, where)) {}

  /// From entries in any order. Repeats are added, and zeros are stored. It waits.
  sparse_matrix(detail::index rows, detail::index cols, detail::index_list row_indices, detail::index_list col_indices,
                detail::value_list<T> values)
      : ref_(detail::sparse_of_triplets(rows.value, cols.value, std::move(row_indices), std::move(col_indices),
                                        std::move(values), nullptr)) {}
  sparse_matrix(detail::index rows, detail::index cols, detail::index_list row_indices, detail::index_list col_indices,
                detail::value_list<T> values, const kiln::context& where)
      : ref_(detail::sparse_of_triplets(rows.value, cols.value, std::move(row_indices), std::move(col_indices),
                                        std::move(values), &where)) {}

  /// The same entries in another type. Only a wider one is implicit.
  template <class Other>
  explicit(!expr::holds(detail::element_type_of<T>, detail::element_type_of<Other>))
      sparse_matrix(const sparse_matrix<Other>& other)
      : sparse_matrix(detail::with_values(other, kiln::cast<T>(detail::values_of(other)))) {}

  /// Row i has the entries from `offsets[i]` up to `offsets[i + 1]`. Its columns may come in any order, and repeat.
  static sparse_matrix from_csr(detail::index rows, detail::index cols, detail::index_list offsets,
                                detail::index_list columns, detail::value_list<T> values) {
    return sparse_matrix(detail::sparse_of_rows(rows.value, cols.value, std::move(offsets), std::move(columns),
                                                std::move(values), nullptr));
  }
  static sparse_matrix from_csr(detail::index rows, detail::index cols, detail::index_list offsets,
                                detail::index_list columns, detail::value_list<T> values, const kiln::context& where) {
    return sparse_matrix(detail::sparse_of_rows(rows.value, cols.value, std::move(offsets), std::move(columns),
                                                std::move(values), &where));
  }

  template <expr::array_operand E>
  static sparse_matrix from_diagonal(const E& values) {
    const vector<T> own(values);  // NOLINT(performance-unnecessary-copy-initialization): most are expressions
    return sparse_matrix(detail::sparse_of_diagonal(detail::access::ref(own)));
  }

  static sparse_matrix identity(detail::index size, const kiln::context& where = default_context()) {
    return from_diagonal(kiln::constant<T>(size, 1, where));
  }

  std::size_t rows() const { return static_cast<std::size_t>(ref_->rows); }
  std::size_t cols() const { return static_cast<std::size_t>(ref_->cols); }
  /// The stored entries, some of which may be zero.
  std::size_t nonzeros() const { return static_cast<std::size_t>(ref_->values.at.rows); }
  kiln::context context() const { return detail::context_of(ref_->offsets); }

  /// A copy of the diagonal. It is const, so that assigning to it does not compile.
  const vector<T> diag() const { return detail::owner_of<vector<T>>(detail::diagonal_of(ref_)); }

  /// It waits.
  csr_arrays<T> to_csr() const {
    csr_arrays<T> host{std::vector<std::int32_t>(rows() + 1), std::vector<std::int32_t>(nonzeros()),
                       std::vector<T>(nonzeros())};
    if (nonzeros() == 0) return host;
    detail::copy_to_host(ref_->offsets, false, host.offsets.data(), host.offsets.size());
    detail::copy_to_host(ref_->columns, false, host.columns.data(), host.columns.size());
    detail::copy_to_host(ref_->values, false, host.values.data(), host.values.size());
    return host;
  }

 private:
  friend struct detail::access;
  static constexpr ir::element_type type = detail::element_type_of<T>;

  explicit sparse_matrix(detail::sparse_ref held) : ref_(std::move(held)) {}

  static detail::sparse_ref nothing() {
    const runtime::array_ref indices{nullptr, ir::by_columns(nullptr, ir::element_type::int32, 0, 1, 0)};
    const runtime::array_ref values{nullptr, ir::by_columns(nullptr, type, 0, 1, 0)};
    return std::make_shared<const detail::sparse_storage>(
        detail::sparse_storage{{0, 0, indices, indices, indices, values}});
  }

  detail::sparse_ref ref_;
};

/// Prints a line for each stored entry of a sparse matrix, with its row and its column. It waits.
///
///     std::cout << to_sparse(A);
template <class Traits, class T>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const sparse_matrix<T>& A) {
  const csr_arrays<T> host = A.to_csr();
  for (std::size_t entry = 0, next_row = 0; entry < host.values.size(); ++entry) {
    while (static_cast<std::size_t>(host.offsets[next_row]) <= entry) ++next_row;
    out << (entry == 0 ? "(" : "\n(") << next_row - 1 << ", " << host.columns[entry] << ") " << host.values[entry];
  }
  return out;
}

/// A sparse matrix of the elements that are not zero, which waits; or a dense one of a sparse one's.
///
///     B = to_dense(to_sparse(A));
template <detail::matrix_operand E>
auto to_sparse(const E& dense) {
  using T = detail::solver_type<E>;
  return detail::access::make<sparse_matrix<T>>(detail::sparse_of_dense(detail::evaluated<T>(dense)));
}

template <class T>
matrix<T> to_dense(const sparse_matrix<T>& A) {
  return detail::owner_of<matrix<T>>(detail::dense_of(detail::access::ref(A)));
}

}  // namespace kiln
