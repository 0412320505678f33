#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <kiln/io/allocation.hpp>
#include <kiln/io/conversion.hpp>
#include <kiln/io/delimited_cells.hpp>
#include <kiln/io/delimited_errors.hpp>
#include <kiln/io/delimited_header.hpp>
#include <kiln/io/delimited_layout.hpp>
#include <kiln/io/host_matrix.hpp>
#include <kiln/io/number_parser.hpp>
#include <kiln/io/text_lines.hpp>
#include <kiln/io/text_writer.hpp>

namespace kiln::io::delimited {

/// A matrix with no elements has no rows to show its shape, so it is saved as this comment, as in "... 0 x 3".
inline constexpr std::string_view empty_matrix_comment = "# empty matrix:";

inline bool parse_empty_shape(std::string_view text, std::uint64_t& rows, std::uint64_t& cols) {
  if (!text.starts_with(empty_matrix_comment)) return false;
  text.remove_prefix(empty_matrix_comment.size());
  if (text.ends_with('\n')) text.remove_suffix(1);
  return parse_count(take_word(text), rows) && take_word(text) == "x" && parse_count(trim(text), cols) &&
         (rows == 0 || cols == 0);
}

/// One long row above many short ones must not cost the memory of a full matrix.
inline void require_room_for_cells(const table_layout& table, std::size_t text_size) {
  if (table.options.pad || saturating_product(table.rows, table.cols) <= text_size + 1) return;
  std::size_t row = 0;
  table.every_row([&](const line_cursor& at) {
    if (width_of(table.cells(at)).all < table.cols) fail_ragged(table, at, row);
    ++row;
    return true;
  });
}

template <element T>
std::optional<T> convert_option(std::optional<double> value, std::string_view name, const input_file& file) {
  if (!value) return std::nullopt;
  T result{};
  const value_fault fault = convert(*value, result);
  if (fault != value_fault::none) file.fail(describe(fault, name, detail::element_type_of<T>));
  return result;
}

template <element T>
value_fault parse_cell(number_parser& numbers, std::string_view cell, T& result) {
  const value_fault fault = numbers.parse(cell, result);
  if (fault != value_fault::not_a_number) return fault;
  const std::optional<bool> truth = truth_of(cell);
  return truth ? convert(*truth ? 1 : 0, result) : fault;
}

template <element T>
void read_rows(const table_layout& table, const input_file& file, host_matrix<T>& matrix) {
  const std::optional<T> missing = convert_option<T>(table.options.missing, "text_options::missing", file);
  const std::optional<T> pad = convert_option<T>(table.options.pad, "text_options::pad", file);
  number_parser numbers(table.format);
  line_cursor at = table.first_row;
  for (std::size_t i = 0; i < matrix.rows; ++i, table.next_row(at)) {
    cell_cursor cells = table.cells(at);
    std::size_t j = 0;
    for (; j < matrix.cols && cells.next(); ++j) {
      const std::string_view cell = cells.cell();
      const value_fault fault = parse_cell(numbers, cell, matrix.at(i, j));
      if (fault == value_fault::none) continue;
      if (!cell.empty() && !is_missing_marker(cell))
        fail_value(table, at, i, j, cell, fault, detail::element_type_of<T>);
      if (missing) {
        matrix.at(i, j) = *missing;
      } else if (pad && cell.empty() && width_of(cells).filled == 0) {
        break;  // A short row with a trailing separator.
      } else {
        fail_missing(table, at, j, cell);
      }
    }
    if ((j < matrix.cols && !pad) || width_of(cells).filled > 0) fail_ragged(table, at, i);
    for (; j < matrix.cols; ++j) matrix.at(i, j) = *pad;
  }
}

/// `usual_separator` is the one that the file's extension suggests.
template <element T>
host_matrix<T> read(input_file& file, const read_request& request, char usual_separator) {
  const std::string text = read_text(file);
  const quoted_header header = find_quoted_header(text, usual_separator);
  if (std::uint64_t rows = 0, cols = 0; parse_empty_shape(header.names > 0 ? header.below : text, rows, cols)) {
    return allocate_matrix<T>(rows, cols, request, file.name(), 1);
  }
  const table_layout table = layout_detector(line_cursor(text, file.name()), request.text, usual_separator).detect();
  require_room_for_cells(table, text.size());
  host_matrix<T> matrix = allocate_matrix<T>(table.rows, table.cols, request, file.name(), 0);
  read_rows(table, file, matrix);
  return matrix;
}

/// Whether the reader could take the first row, or some of its columns, for a header.
template <element T>
bool first_row_resembles_header(const host_matrix<T>& matrix) {
  if constexpr (is_complex_element<T> || std::integral<T>) {
    return false;
  } else {
    bool has_run = false;
    for (std::size_t first = 0; !has_run && first + shortest_numeric_header <= matrix.cols; ++first) {
      consecutive_run run;
      while (!has_run && run.extend(number_text(matrix.at(0, first + run.length())).view())) {
        has_run = run.length() == shortest_numeric_header;
      }
    }
    for (std::size_t k = 0; has_run && matrix.rows > 1 && k < matrix.values.size(); ++k) {
      if (is_spelled_as_fraction(number_text(matrix.values[k]).view())) return true;
    }
    return false;
  }
}

/// Writes a line for each row, with complex numbers as 1.5-2j.
template <element T>
void write(atomic_file& file, const host_matrix<T>& matrix, char separator) {
  if (matrix.values.empty()) {
    file.write(detail::concat({empty_matrix_comment, " ", matrix.rows, " x ", matrix.cols, "\n"}));
    return;
  }
  const bool mark_first_row = first_row_resembles_header(matrix);
  text_writer out(file);
  for (std::size_t i = 0; i < matrix.rows; ++i) {
    for (std::size_t j = 0; j < matrix.cols; ++j) {
      const T value = matrix.at(i, j);
      if constexpr (is_complex_element<T>) {
        const number_text imaginary(value.imag());
        out.write(number_text(value.real()).view());
        if (!imaginary.view().starts_with('-')) out.write("+");
        out.write(imaginary.view());
        out.write("j");
      } else {
        const number_text number(value);
        out.write(number.view());
        if (i == 0 && mark_first_row && whole_number(number.view())) out.write(".0");
      }
      out.write(j + 1 == matrix.cols ? std::string_view("\n") : std::string_view(&separator, 1));
    }
  }
  out.flush();
}

}  // namespace kiln::io::delimited
