#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <kiln/files.hpp>
#include <kiln/io/sparse_file.hpp>
#include <kiln/sparse/matrix.hpp>

namespace kiln {

namespace detail {

/// A list that owns its items, so that they go as soon as the device has them.
template <class T>
given_list handed_over(std::vector<T>&& items) {
  const auto owner = std::make_shared<const std::vector<T>>(std::move(items));
  given_list list = list_on_host<T>(*owner, nullptr);
  list.converted = owner;
  return list;
}

}  // namespace detail

/// Reads or writes a sparse matrix as a Matrix Market file, without making it dense.
///
///     kiln::save("S.mtx", to_sparse(A));
///     const auto S = kiln::load<kiln::sparse_matrix<double>>("S.mtx");
template <class Container, detail::path_like Path>
requires detail::sparse_operand<Container> Container load(const Path& path, const context& where = default_context()) {
  const std::string file = detail::path_text(path);
  return detail::reading(file, [&] {
    auto host = io::read_entries<typename Container::value_type>(file);
    return detail::access::make<Container>(detail::sparse_of_triplets(
        host.rows, host.cols, detail::handed_over(std::move(host.row_indices)),
        detail::handed_over(std::move(host.col_indices)), detail::handed_over(std::move(host.values)), &where));
  });
}

template <detail::path_like Path, class T>
void save(const Path& path, const sparse_matrix<T>& A) {
  const csr_arrays<T> host = A.to_csr();
  io::write_entries(detail::path_text(path), A.cols(), host.offsets, host.columns, host.values);
}

}  // namespace kiln
