#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <unordered_map>
#include <vector>

#include <kiln/io/default_arithmetic.hpp>
#include <kiln/io/file_format.hpp>
#include <kiln/io/matrix_market.hpp>
#include <kiln/io/sparse_file.hpp>

namespace kiln::io {

namespace matrix_market {

/// Lists the entries as they come. The device adds the repeats.
template <element T>
struct entry_list {
  T earlier(std::size_t /*i*/, std::size_t /*j*/) const { return {}; }

  void put(std::size_t i, std::size_t j, T value) {
    if (!keeps_zeros && is_zero(value)) return;
    all.row_indices.push_back(static_cast<std::int32_t>(i));
    all.col_indices.push_back(static_cast<std::int32_t>(j));
    all.values.push_back(value);
    total_size += std::abs(std::real(value)) + std::abs(std::imag(value));
  }

  host_entries<T> all;
  bool keeps_zeros;
  component_of<T> total_size = 0;  ///< while it is finite, no sum of repeats overflows
};

/// Remembers each entry, so that the reader can judge its repeats.
template <element T>
struct entry_map {
  T earlier(std::size_t i, std::size_t j) { return known[i << 32U | j]; }
  void put(std::size_t i, std::size_t j, T value) { known[i << 32U | j] = value; }

  std::unordered_map<std::uint64_t, T> known;
};

inline void require_extension(const std::string& path) {
  if (format_by_extension(path) != file_format::mtx)
    throw io_error(path, 0,
                   "the file of a sparse matrix is a .mtx file; for a dense file use to_sparse, and for the arrays of "
                   "SciPy's .npz use from_csr");
}

}  // namespace matrix_market

template <element T>
host_entries<T> read_entries(const std::string& path) {
  matrix_market::require_extension(path);
  const default_arithmetic arithmetic;
  input_file file(path);
  const std::string text = read_text(file);
  matrix_market::reader<T> reader(line_cursor(text, file.name()));
  const matrix_market::header given = reader.given();
  if (std::max({given.rows, given.cols, given.coordinate ? given.entries : 0}) > INT32_MAX) {
    reader.lines().fail(detail::concat({"a sparse matrix has fewer than 2^31 rows, columns and entries, not ",
                                        given.rows, ", ", given.cols, " and ", given.entries}));
  }

  matrix_market::entry_list<T> list{{static_cast<std::int64_t>(given.rows), static_cast<std::int64_t>(given.cols)},
                                    given.coordinate};
  const std::size_t most =
      !given.coordinate ? 0 : given.entries * (given.symmetry == matrix_market::symmetry_kind::general ? 1 : 2);
  list.all.row_indices.reserve(most);
  list.all.col_indices.reserve(most);
  list.all.values.reserve(most);
  reader.read_into(list);
  if (given.coordinate && (reader.may_repeat_mirror() || !detail::is_finite(2 * list.total_size))) {
    matrix_market::entry_map<T> map;
    matrix_market::reader<T>(line_cursor(text, file.name())).read_into(map);
  }
  return std::move(list.all);
}

template <element T>
void write_entries(const std::string& path, std::size_t cols, const std::vector<std::int32_t>& offsets,
                   const std::vector<std::int32_t>& columns, const std::vector<T>& values) {
  matrix_market::require_extension(path);
  const default_arithmetic arithmetic;
  atomic_file file(path);
  text_writer out(file);
  out.write(detail::concat({"%%MatrixMarket matrix coordinate ", matrix_market::field_name<T>, " general\n",
                            offsets.size() - 1, " ", cols, " ", values.size(), "\n"}));
  for (std::size_t entry = 0, row = 0; entry < values.size(); ++entry) {
    while (static_cast<std::size_t>(offsets[row]) <= entry) ++row;
    for (const std::size_t counted_from_one : {row, static_cast<std::size_t>(columns[entry]) + 1}) {
      out.write(number_text(counted_from_one).view());
      out.write(" ");
    }
    matrix_market::write_value(out, values[entry]);
  }
  out.flush();
  file.commit();
}

#ifdef KILN_COMPILED
#define KILN_INSTANTIATE_SPARSE_FILES(T)                                                         \
  template host_entries<T> read_entries(const std::string&);                                     \
  template void write_entries(const std::string&, std::size_t, const std::vector<std::int32_t>&, \
                              const std::vector<std::int32_t>&, const std::vector<T>&)
KILN_INSTANTIATE_SPARSE_FILES(float);
KILN_INSTANTIATE_SPARSE_FILES(double);
KILN_INSTANTIATE_SPARSE_FILES(std::complex<float>);
KILN_INSTANTIATE_SPARSE_FILES(std::complex<double>);
#undef KILN_INSTANTIATE_SPARSE_FILES
#endif

}  // namespace kiln::io
