#pragma once

#include <string>
#include <string_view>

#include <kiln/io/host_matrix.hpp>
#include <kiln/io/text_options.hpp>
#include <kiln/types/element.hpp>
#include <kiln/types/error.hpp>

namespace kiln::io {

/// Reads a .mtx, .npy, .csv, .tsv or .txt file. A one-dimensional .npy array is one column.
/// Throws io_error, also for a value that `T` cannot hold.
template <element T>
host_matrix<T> read_matrix(const std::string& path, const read_request& request);

/// Writes the format that the extension names. A failure leaves any old file whole.
/// `is_vector` saves a single row or column as a one-dimensional .npy array. `header` is from `format_header`.
template <element T>
void write_matrix(const std::string& path, const host_matrix<T>& matrix, bool is_vector, std::string_view header = {});

}  // namespace kiln::io

#ifndef KILN_COMPILED
#include <kiln/io/matrix_file.ipp>
#endif
