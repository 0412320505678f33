#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <kiln/detail/config.hpp>
#include <kiln/io/host_matrix.hpp>

// Delimited text whose columns have names. Apart from matrix_file.hpp, so that a program which reads and writes whole
// matrices generates none of this code.
namespace kiln::io {

/// Reads the columns that `request.text` chooses. Throws io_error.
template <element T>
host_matrix<T> read_columns(const std::string& path, const read_request& request);

KILN_DECL std::vector<std::string> read_column_names(const std::string& path, const text_options& options);

/// The line that `write_matrix` puts above a matrix of this shape. Throws io_error for names that could not be loaded.
KILN_DECL std::string format_header(const std::string& path, const std::vector<std::string>& names, std::size_t rows,
                                    std::size_t cols);

}  // namespace kiln::io

#ifndef KILN_COMPILED
#include <kiln/io/table_file.ipp>
#endif
