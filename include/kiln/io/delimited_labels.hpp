#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <kiln/detail/text.hpp>
#include <kiln/io/delimited_cells.hpp>
#include <kiln/io/delimited_table.hpp>

// pandas and R write a label before each row, in a column to which the header gives no name.
namespace kiln::io::delimited {

struct header_over_labels {
  line_cursor line;
  /// R's write.table leaves out the cell above the labels, where the others write an empty one.
  bool is_short = false;
};

class label_finder {
 public:
  /// `table` has its separator, and its first row is the first line after `top` that is not all words.
  label_finder(const table_layout& table, const line_cursor& top) : table_(table) {
    table_.options.missing.reset();
    const line_width row = width_of(table_.all_cells(table_.first_row));
    for (line_cursor at = top; table_.next_row(at) && at.number() < table_.first_row.number();) read_caption(at, row);
  }

  /// Empty if the rows have no labels. Throws io_error where they may have.
  std::optional<header_over_labels> find() const {
    if (first_column_has_name_) return std::nullopt;
    const line_cursor& first = table_.first_row;
    line_cursor second = first;
    const bool may_be_header =
        table_.next_row(second) && is_unnamed(first, width_of(table_.all_cells(second))) && !label_of(second).empty();
    const std::optional<line_cursor> header = may_be_header && numbers_are_names(second) ? first : unnamed_;
    if (!header) return has_short_header() ? std::optional<header_over_labels>({*last_caption_, true}) : std::nullopt;

    std::size_t unnamed_columns = 0;
    for (cell_cursor names = table_.all_cells(*header); names.next() && names.cell().empty();) ++unnamed_columns;
    const std::size_t skipped = table_.options.skip_columns;
    if (skipped == 0 && (unnamed_columns > 1 || may_be_named_above_)) {
      doubt_labels(*header, unnamed_columns > 1 ? unnamed_columns : 1);
    }
    return header_over_labels{*header};
  }

 private:
  /// What the first cells of the rows hold.
  struct label_survey {
    std::size_t rows = 0;
    bool count_up = true;  ///< from 0 or from 1
    bool are_text = true;
  };

  void read_caption(const line_cursor& at, line_width row) {
    // A blank line parts a header from the title and the details above it.
    if (!unnamed_ && last_caption_ && last_caption_->number() + 1 != at.number()) {
      first_column_has_name_ = may_be_named_above_ = false;
    }
    last_caption_ = at;
    if (is_unnamed(at, row)) {
      if (!unnamed_) unnamed_ = at;
      return;
    }
    cell_cursor rest = table_.all_cells(at);
    const line_width names = width_of(rest);
    if (!rest.next() || rest.cell().empty() || names.all != row.all || !census_of(rest).is_text()) return;
    (names.filled >= row.filled ? first_column_has_name_ : may_be_named_above_) = true;
  }

  std::string_view label_of(const line_cursor& at) const {
    cell_cursor cells = table_.all_cells(at);
    return cells.next() ? cells.cell() : std::string_view();
  }

  // Whether `at` has a cell over each column of `row` but the first.
  bool is_unnamed(const line_cursor& at, line_width row) const {
    if (!is_name_of_labels(label_of(at))) return false;
    const line_width names = width_of(table_.all_cells(at));
    return names.filled > 1 && names.filled >= row.filled && names.filled <= row.all;
  }

  label_survey survey_labels(line_cursor at) const {
    constexpr std::size_t enough = 100;
    const std::int64_t start = whole_number(label_of(at)) == 0 ? 0 : 1;
    label_survey labels;
    do {
      const std::string_view label = label_of(at);
      labels.count_up = labels.count_up && whole_number(label) == start + static_cast<std::int64_t>(labels.rows);
      labels.are_text = labels.are_text && is_text(label);
      ++labels.rows;
    } while (labels.rows != enough && labels.rows != table_.options.max_rows && table_.next_row(at));
    return labels;
  }

  static bool is_text(std::string_view label) {
    return !label.empty() && !format_of(label) && !is_missing_marker(label);
  }

  // ",0,1" is a header, or a row whose first value is missing. The rows from `second` on must tell which.
  bool numbers_are_names(const line_cursor& second) const {
    const line_cursor& first = table_.first_row;
    if (table_.options.numeric_header) return *table_.options.numeric_header;
    cell_cursor names = table_.all_cells(first);
    names.next();
    const cell_census census = census_of(names);
    if (census.markers == census.filled()) return false;
    const label_survey labels = survey_labels(second);
    const bool consecutive = count_consecutive(names) + 1 == width_of(table_.all_cells(first)).filled;
    names.next();
    const bool as_pandas_numbers_them = consecutive && names.cell() == "0";

    if (labels.are_text) return consecutive || !census.is_data() || !resembles_number(label_of(second));
    if (labels.count_up && (as_pandas_numbers_them || !census.is_data() || (consecutive && labels.rows > 1)))
      return true;
    if ((labels.count_up && labels.rows > 1) || as_pandas_numbers_them || unnamed_) doubt_header(first);
    return false;
  }

  bool has_short_header() const {
    const line_cursor& first = table_.first_row;
    if (!last_caption_ || last_caption_->number() + 1 != first.number()) return false;
    const std::size_t names = width_of(table_.all_cells(*last_caption_)).filled;
    if (names + 1 != width_of(table_.all_cells(first)).all) return false;
    const std::string_view label = label_of(first);
    const std::string_view row = trim(first.line());
    const bool quoted_as_by_r = last_caption_->line().starts_with('"') && row.starts_with('"') && !row.ends_with('"');
    if (quoted_as_by_r && (whole_number(label) || is_text(label))) return true;
    // One name may be a title, and so may any words between blanks.
    if (names < 2) return false;
    if (table_.options.skip_columns > 0) return true;
    const label_survey labels = survey_labels(first);
    if (table_.separator != ' ') return labels.are_text && !resembles_number(label);
    if (labels.count_up && labels.rows > 1) doubt_labels(*last_caption_, 1);
    return false;
  }

  [[noreturn]] static void doubt_labels(const line_cursor& header, std::size_t columns) {
    header.fail(detail::concat({excerpt(trim(header.line())), " has no name for the first ",
                                columns == 1 ? "column" : "columns",
                                ", which may hold labels or data: for labels, set text_options::skip_columns to ",
                                columns, "; for data, set text_options::skip_lines to ", header.number()}));
  }

  [[noreturn]] static void doubt_header(const line_cursor& at) {
    at.fail(detail::concat({excerpt(trim(at.line())),
                            " may be a header above labelled rows, or a row whose first value is missing: set "
                            "text_options::numeric_header to true for a header, or to false for data"}));
  }

  table_layout table_;
  std::optional<line_cursor> last_caption_;
  std::optional<line_cursor> unnamed_;  // The first line of words that gives the first column no name.
  bool first_column_has_name_ = false;
  bool may_be_named_above_ = false;  // As by "time,position," over ",x,y", which may also be a detail of the export.
};

}  // namespace kiln::io::delimited
