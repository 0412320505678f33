#pragma once

#include <kiln/detail/hide_macros.hpp>

// The bridge to Eigen, whose headers must be on the include path. <kiln/kiln.hpp> leaves it out.

#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include <Eigen/Core>
#include <Eigen/SparseCore>

#include <kiln/core.hpp>
#include <kiln/sparse/matrix.hpp>

namespace kiln {

namespace detail {

template <class Derived>
void take_eigen_dense(const Eigen::DenseBase<Derived>&);

template <class Dense>
concept eigen_dense = requires(const Dense& dense) {
  detail::take_eigen_dense(dense);
};

template <class Dense>
using eigen_layout = std::conditional_t<Dense::IsRowMajor != 0, row_major, column_major>;

/// Where Eigen's vectors count as contiguous ranges, the `wrap` for those takes them.
template <class Dense, class Plain = std::remove_cvref_t<Dense>>
concept wrappable_eigen = eigen_dense<Plain> && !range_of<Dense, typename Plain::Scalar>;

/// `trailing` is what follows the layout in the `wrap` of a pointer.
template <class Dense, class... Trailing>
decltype(auto) wrapped_eigen(Dense&& host, const Trailing&... trailing) {
  using plain = std::remove_cvref_t<Dense>;
  static_assert((static_cast<unsigned>(plain::Flags) & Eigen::DirectAccessBit) != 0,
                "kiln: an Eigen expression has no memory to wrap; copy it with kiln::from_eigen(e)");
  static_assert(std::is_lvalue_reference_v<Dense> || !std::is_base_of_v<Eigen::PlainObjectBase<plain>, plain>,
                "kiln: a temporary would not outlive its wrap; give it a name, or copy it with kiln::from_eigen(m)");
  if constexpr (plain::IsVectorAtCompileTime != 0) {
    return kiln::wrap(host.data(), 1, host.size(), host.size() > 1 ? host.innerStride() : 1, column_major{},
                      trailing...)
        .row(0);
  } else {
    if (host.innerStride() != 1 && host.innerSize() > 1) {
      throw shape_error(concat({"an Eigen matrix with an inner stride of ", host.innerStride(),
                                " cannot be wrapped; copy it with kiln::from_eigen"}));
    }
    return kiln::wrap(host.data(), host.rows(), host.cols(),
                      host.outerSize() > 1 ? host.outerStride() : host.innerSize(), eigen_layout<plain>{}, trailing...);
  }
}

}  // namespace detail

/// Copies any dense Eigen expression to the device: into a vector if its type is a row or a column, and otherwise into
/// a matrix of its layout.
///
///     A = kiln::from_eigen(Eigen::MatrixXd::Ones(2, 2));
template <class Derived>
auto from_eigen(const Eigen::DenseBase<Derived>& source, const context& where = default_context()) {
  using T = typename Derived::Scalar;
  const auto& host = source.derived().eval();
  using plain = std::remove_cvref_t<decltype(host)>;
  const std::span<const T> elements(host.data(), static_cast<std::size_t>(host.size()));
  if constexpr (plain::IsVectorAtCompileTime != 0) {
    return vector<T>(elements, where);
  } else {
    return matrix<T, detail::eigen_layout<plain>>(host.rows(), host.cols(), elements, where);
  }
}

/// Copies a container, a view or an expression into an Eigen column vector, or a matrix of its layout. It waits.
///
///     const Eigen::MatrixXd host = to_eigen(A + B);
template <expr::array_operand E>
auto to_eigen(const E& source) {
  if constexpr (requires { source.map(); }) {
    constexpr expr::facts known = expr::facts_of<E>;
    constexpr int cols = known.rank == expr::rank::vector ? 1 : Eigen::Dynamic;
    const ir::operand& shape = detail::access::ref(source).at;
    Eigen::Matrix<typename E::value_type, Eigen::Dynamic, cols, known.by_rows ? Eigen::RowMajor : Eigen::ColMajor> host;
    host.resize(shape.rows, shape.cols);
    source.copy_to(std::span(host.data(), source.size()));
    return host;
  } else {
    return kiln::to_eigen(kiln::eval(source));
  }
}

/// Copy a sparse Eigen matrix or expression of either order to the device, or a sparse matrix back. Both wait.
///
///     const Eigen::SparseMatrix<double> host = to_eigen(to_sparse(A));
///     y = prod(kiln::from_eigen(host), x);
template <class Derived>
auto from_eigen(const Eigen::SparseMatrixBase<Derived>& source, const context& where = default_context()) {
  using T = typename Derived::Scalar;
  Eigen::SparseMatrix<T, Eigen::RowMajor, typename Derived::StorageIndex> host = source.derived();
  host.makeCompressed();
  const auto entries = static_cast<std::size_t>(host.nonZeros());
  return sparse_matrix<T>::from_csr(
      host.rows(), host.cols(), std::span(host.outerIndexPtr(), static_cast<std::size_t>(host.rows()) + 1),
      std::span(host.innerIndexPtr(), entries), std::span(host.valuePtr(), entries), where);
}

template <class T>
Eigen::SparseMatrix<T, Eigen::RowMajor> to_eigen(const sparse_matrix<T>& source) {
  const csr_arrays<T> host = source.to_csr();
  return Eigen::Map<const Eigen::SparseMatrix<T, Eigen::RowMajor>>(
      static_cast<Eigen::Index>(source.rows()), static_cast<Eigen::Index>(source.cols()),
      static_cast<Eigen::Index>(source.nonzeros()), host.offsets.data(), host.columns.data(), host.values.data());
}

/// A view over the memory of an Eigen matrix, array, map, block or transpose, under the rules of any other `wrap`.
template <detail::wrappable_eigen Dense>
decltype(auto) wrap(Dense&& host, const context& where = default_context()) {
  return detail::wrapped_eigen(std::forward<Dense>(host), where);
}

template <detail::wrappable_eigen Dense>
decltype(auto) wrap(Dense&& host, deferred rule, const context& where = default_context()) {
  return detail::wrapped_eigen(std::forward<Dense>(host), rule, where);
}

}  // namespace kiln

#include <kiln/detail/restore_macros.hpp>
