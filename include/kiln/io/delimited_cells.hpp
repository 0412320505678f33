#pragma once

#include <charconv>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <system_error>

#include <kiln/io/ascii.hpp>
#include <kiln/io/number_parser.hpp>
#include <kiln/io/text_options.hpp>

// Splits a line of delimited text into cells, and tells what each holds.
namespace kiln::io::delimited {

/// These look like comments, and taking one for a comment would drop data.
inline bool starts_with_spreadsheet_error(std::string_view text) {
  if (!text.starts_with('#')) return false;
  for (const std::string_view code :
       {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!", "#WERT!",
        "#ZAHL!", "#BEZUG!", "#VALEUR!", "#NOMBRE!", "#VALOR!"}) {
    if (text.starts_with(code)) return true;
  }
  // "#N/A" in other languages, which are short enough to begin a word of a comment.
  const std::string_view word = text.substr(0, text.substr(0, 5).find_first_of(",;|\t "));
  return word == "#NA" || word == "#NV" || word == "#N/D" || word == "#N/B";
}

/// A comment is a line that starts with #, %, // or a code fence, or the rest of a line from a # after a blank.
inline std::string_view without_comment(std::string_view line) {
  const std::string_view content = trim(line);
  if (content.starts_with('%') || content.starts_with("//") || content.starts_with("```")) return {};
  if (!has(content, '#')) return line;
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') quoted = !quoted;
    if (line[i] != '#' || quoted || (i > 0 && !is_blank(line[i - 1]))) continue;
    if (!starts_with_spreadsheet_error(line.substr(i))) return line.substr(0, i);
  }
  return line;
}

/// Walks the cells of a line, without their quotes and surrounding blanks.
class cell_cursor {
 public:
  /// A space as `separator` stands for any run of blanks. Only the columns that `options` asks for are seen.
  cell_cursor(std::string_view line, char separator, const text_options& options)
      : position_(line.data()), end_(line.data() + line.size()), separator_(separator) {
    for (std::size_t skipped = 0; skipped < options.skip_columns && next();) ++skipped;
    if (options.max_columns && allowed_ > *options.max_columns) allowed_ = *options.max_columns;
  }

  /// Moves to the next cell. False at the end.
  bool next() {
    if (allowed_ == 0) return false;
    const char* const begin = skip_padding(position_);
    if (begin == end_ && separator_ == ' ') return false;
    const char* stop = begin != end_ && *begin == '"' ? take_quoted(begin) : nullptr;
    if (stop == nullptr) {
      stop = begin;
      while (stop != end_ && !is_separator(*stop)) ++stop;
      cell_ = trim({begin, static_cast<std::size_t>(stop - begin)});
    }
    allowed_ = stop == end_ ? 0 : allowed_ - 1;
    position_ = stop == end_ ? stop : stop + 1;
    return true;
  }

  std::string_view cell() const { return cell_; }

 private:
  bool is_separator(char c) const { return c == separator_ || (c == '\t' && separator_ == ' '); }

  const char* skip_padding(const char* from) const {
    while (from != end_ && (*from == ' ' || (*from == '\t' && separator_ != '\t'))) ++from;
    return from;
  }

  // Returns where the cell stops, or null if the quotes do not enclose all of it.
  const char* take_quoted(const char* open) {
    for (const char* close = open + 1; close != end_; ++close) {
      if (*close != '"') continue;
      if (close + 1 != end_ && close[1] == '"') {
        ++close;
        continue;
      }
      const char* const stop = separator_ == ' ' ? close + 1 : skip_padding(close + 1);
      cell_ = trim({open + 1, static_cast<std::size_t>(close - open - 1)});
      return stop == end_ || is_separator(*stop) ? stop : nullptr;
    }
    return nullptr;
  }

  const char* position_;
  const char* end_;
  char separator_;
  std::size_t allowed_ = std::numeric_limits<std::size_t>::max();  // Cells still to come, at most.
  std::string_view cell_;
};

inline bool is_missing_marker(std::string_view cell) {
  constexpr std::size_t longest = 16;
  if (cell.size() > longest) return starts_with_spreadsheet_error(cell);
  // Not "nm", "ns" or "nr", which are units and names.
  // clang-format off
  for (const std::string_view marker : {
      // Absent.
      "na", "n/a", "n.a.", "n.a", "<na>", "not available", "not applicable", "null", "\\n", "none", "nil",
      "missing", "no data", "nodata", "undefined", "unknown",
      // Not measured, or below an instrument's limit.
      "nd", "n/d", "n.d.", "n.d", "n. d.", "not detected", "not determined", "not measured", "n.m.",
      "<lloq", "bdl", "b.d.l.", "bld", "blq", "bql", "<dl", "<mdl", "<lod", "< lod", "<loq", "< loq",
      // Dashes and dots.
      "-", "--", "---", "\xe2\x80\x93", "\xe2\x80\x94", "?", ".", "..", "..."}) {
    if (equals_in_any_case(cell, marker)) return true;
  }
  // clang-format on
  return starts_with_spreadsheet_error(cell);
}

/// True or False, in any case.
inline std::optional<bool> truth_of(std::string_view cell) {
  if (equals_in_any_case(cell, "true")) return true;
  return equals_in_any_case(cell, "false") ? std::optional(false) : std::nullopt;
}

/// What stands above row labels. pandas writes "Unnamed: 0" once it has read the empty name.
inline bool is_name_of_labels(std::string_view name) { return name.empty() || name == "Unnamed: 0"; }

inline bool is_number(std::string_view cell, number_format format) {
  std::complex<double> value;
  return number_parser(format).parse(cell, value) != value_fault::not_a_number;
}

/// The first of the usual formats in which `cell` is a number.
inline std::optional<number_format> format_of(std::string_view cell) {
  // Only inf and nan start with a letter, and nothing else is worth trying seven times.
  if (cell.empty() || (is_letter(cell.front()) && !has("inIN", cell.front()))) return std::nullopt;
  for (const number_format format :
       {number_format{'.', '\0'}, {',', '\0'}, {'.', ','}, {',', '.'}, {'.', ' '}, {',', ' '}, {'.', '\''}}) {
    if (is_number(cell, format)) return format;
  }
  return std::nullopt;
}

/// The value of a cell that is nothing but digits, after any minus.
inline std::optional<std::int64_t> whole_number(std::string_view cell) {
  std::int64_t value = 0;
  const auto [end, status] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  return status == std::errc{} && end == cell.data() + cell.size() ? std::optional(value) : std::nullopt;
}

/// Counts the whole numbers that rise by one, or fall by one, from the first that it is given.
class consecutive_run {
 public:
  /// False, and the run stays as it was, unless `cell` continues it.
  bool extend(std::string_view cell) {
    const std::optional<std::int64_t> next = whole_number(cell);
    if (!next) return false;
    if (length_ == 1) rises_ = *next > last_;
    if (length_ > 0 && (rises_ ? *next <= last_ || *next - 1 != last_ : *next >= last_ || *next + 1 != last_))
      return false;
    last_ = *next;
    ++length_;
    return true;
  }

  std::size_t length() const { return length_; }

 private:
  std::int64_t last_ = 0;
  std::size_t length_ = 0;
  bool rises_ = false;
};

/// The length of the run with which `cells` start.
inline std::size_t count_consecutive(cell_cursor cells) {
  consecutive_run run;
  while (cells.next() && run.extend(cells.cell())) {
  }
  return run.length();
}

/// True where a digit comes before any letter, as in 12kg, $5 or 1.2.3: more likely a spoilt number than a name.
inline bool resembles_number(std::string_view cell) {
  for (std::size_t i = 0; i < cell.size(); ++i) {
    const auto byte = static_cast<unsigned char>(cell[i]);
    const bool full_width_digit = cell.substr(i).starts_with("\xef\xbc") && i + 2 < cell.size() &&
                                  static_cast<unsigned char>(cell[i + 2]) - 0x90U < 10U;
    if (is_digit(cell[i]) || full_width_digit) return true;
    // In UTF-8, currency signs and punctuation start with C2 or E2, and the letters of other scripts with the rest.
    if (is_letter(cell[i]) || (byte > 0xc2 && byte != 0xe2)) return false;
  }
  return false;
}

/// How many cells a line has, with and without the empty ones at its end.
struct line_width {
  std::size_t all = 0;
  std::size_t filled = 0;
};

inline line_width width_of(cell_cursor cells) {
  line_width width;
  while (cells.next()) {
    ++width.all;
    if (!cells.cell().empty()) width.filled = width.all;
  }
  return width;
}

/// How many of a line's cells are of each kind.
struct cell_census {
  std::size_t numbers = 0;
  std::size_t truths = 0;
  std::size_t markers = 0;
  std::size_t spoilt_numbers = 0;
  std::size_t words = 0;

  std::size_t filled() const { return numbers + truths + markers + spoilt_numbers + words; }
  bool is_data() const { return numbers > 0 && words == 0 && spoilt_numbers == 0; }
  bool is_text() const { return words > 0 && numbers == 0; }
};

/// Of the first cells that are not empty, which tell a header from a row however long it is.
inline cell_census census_of(cell_cursor cells) {
  constexpr std::size_t enough = 4096;
  cell_census census;
  while (census.filled() < enough && cells.next()) {
    const std::string_view cell = cells.cell();
    if (cell.empty()) continue;
    ++(format_of(cell)           ? census.numbers
       : truth_of(cell)          ? census.truths
       : is_missing_marker(cell) ? census.markers
       : resembles_number(cell)  ? census.spoilt_numbers
                                 : census.words);
  }
  return census;
}

}  // namespace kiln::io::delimited
