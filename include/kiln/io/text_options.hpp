#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <kiln/io/column_list.hpp>

namespace kiln {

/// Settles what a .csv, .tsv or .txt file leaves open. Most files need none of these, and an error names the one that
/// would help.
///
///     A = kiln::load<kiln::matrix<double>>("a.csv", kiln::text_options{.decimal = ',', .skip_lines = 2});
struct text_options {
  /// The character between cells. A space stands for any run of spaces and tabs. Detected by default.
  std::optional<char> separator = std::nullopt;
  /// '.' or ','. Detected by default.
  std::optional<char> decimal = std::nullopt;
  /// The mark between groups of three digits: ',', '.', '\'' or ' ', which also stands for no-break spaces.
  std::optional<char> thousands = std::nullopt;
  /// Lines to ignore at the top, counting blank lines and comments.
  std::size_t skip_lines = 0;
  /// Cells to ignore at the start of each row, such as its label.
  std::size_t skip_columns = 0;
  /// Cells to read in each row, after those skipped. Whatever follows them is ignored.
  std::optional<std::size_t> max_columns = std::nullopt;
  /// Rows of numbers to read. Whatever follows them is ignored.
  std::optional<std::size_t> max_rows = std::nullopt;
  /// The value of a cell that is empty or holds a marker such as NA. Without it, such a cell is an error.
  std::optional<double> missing = std::nullopt;
  /// The value that completes rows shorter than the longest. Without it, ragged rows are an error.
  std::optional<double> pad = std::nullopt;
  /// Whether the first row of numbers names the columns, as 0,1,2 or 2019,2020,2021 may. Without it, a doubt is an
  /// error.
  std::optional<bool> numeric_header = std::nullopt;
  /// In a file of one column, blank lines mean nothing. Otherwise those between values are empty cells.
  bool skip_blank_lines = false;
  /// The columns to read, in this order: names, positions from 0, or a range of either. The others may hold any text.
  io::column_list columns{};
};

/// What `save` adds to a .csv, .tsv or .txt file.
///
///     kiln::save("points.csv", A, kiln::save_options{.header = {"t", "x"}});
struct save_options {
  /// A name for each column, all different. One that a spreadsheet would run as a formula is saved as text.
  std::vector<std::string> header{};
};

}  // namespace kiln
