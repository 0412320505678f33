#pragma once

#include <new>
#include <string>
#include <string_view>

#include <kiln/io/default_arithmetic.hpp>
#include <kiln/io/delimited.hpp>
#include <kiln/io/file_format.hpp>
#include <kiln/io/matrix_file.hpp>
#include <kiln/io/matrix_market.hpp>
#include <kiln/io/npy.hpp>

namespace kiln::io {

template <element T>
host_matrix<T> read_matrix(const std::string& path, const read_request& request) {
  const file_format format = format_by_extension(path);
  if (format == file_format::npz) {
    throw io_error(
        path, 0,
        "an array in a .npz archive is loaded by its name, as in load<M>(path, \"x\"); array_names(path) lists them");
  }
  const default_arithmetic arithmetic;
  input_file file(path);
  try {
    if (format == file_format::mtx) return matrix_market::read<T>(file, request);
    if (format == file_format::npy) return npy::read_values<T>(file, npy::read_header(file), request);
    return delimited::read<T>(file, request, separator_of(format));
  } catch (const std::bad_alloc&) {
    file.fail("the host has too little memory to read it");
  }
}

template <element T>
void write_matrix(const std::string& path, const host_matrix<T>& matrix, bool is_vector, std::string_view header) {
  if (saturating_product(matrix.rows, matrix.cols) != matrix.values.size() ||
      (is_vector && matrix.rows > 1 && matrix.cols > 1)) {
    throw shape_error(detail::concat({"cannot save ", matrix.values.size(), " values as a ", matrix.rows, " x ",
                                      matrix.cols, is_vector ? " vector" : " matrix"}));
  }
  const file_format format = format_by_extension(path);
  if (format == file_format::npz) {
    throw io_error(path, 0, "an array in a .npz archive needs a name, as in save(path, named(\"x\", x))");
  }
  const default_arithmetic arithmetic;
  atomic_file file(path);
  if (format == file_format::mtx) {
    matrix_market::write(file, matrix);
  } else if (format == file_format::npy) {
    npy::write(file, matrix, is_vector);
  } else {
    file.write(header);
    delimited::write(file, matrix, separator_of(format));
  }
  file.commit();
}

#ifdef KILN_COMPILED
#define KILN_INSTANTIATE_FILES(T)                                               \
  template host_matrix<T> read_matrix(const std::string&, const read_request&); \
  template void write_matrix(const std::string&, const host_matrix<T>&, bool, std::string_view)
KILN_FOR_EACH_ELEMENT(KILN_INSTANTIATE_FILES);
#undef KILN_INSTANTIATE_FILES
#endif

}  // namespace kiln::io
