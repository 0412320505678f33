#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include <kiln/detail/text.hpp>
#include <kiln/io/allocation.hpp>
#include <kiln/io/ascii.hpp>
#include <kiln/io/text_lines.hpp>

namespace kiln::io::matrix_market {

enum class field_kind : std::uint8_t { real, complex, pattern };
enum class symmetry_kind : std::uint8_t { general, symmetric, skew_symmetric, hermitian };

/// What the banner and the size line say.
struct header {
  bool coordinate = false;
  field_kind field = field_kind::real;
  symmetry_kind symmetry = symmetry_kind::general;
  std::uint64_t rows = 0;
  std::uint64_t cols = 0;
  /// The lines of data that must follow.
  std::uint64_t entries = 0;

  std::size_t words_per_entry() const {
    return (coordinate ? 2U : 0U) + (field == field_kind::complex ? 2U : field == field_kind::real ? 1U : 0U);
  }
};

/// Moves to the next line that is neither blank nor a comment. False at the end.
inline bool next_content(line_cursor& lines) {
  while (lines.next()) {
    const std::string_view content = trim(lines.line());
    if (!content.empty() && content.front() != '%') return true;
  }
  return false;
}

inline bool is_banner(std::string_view line) {
  const std::string_view word = take_word(line);
  // A writer that passes the banner to printf as its format loses one percent sign.
  return equals_in_any_case(word, "%%matrixmarket") || equals_in_any_case(word, "%matrixmarket");
}

/// Takes the banner's next word from `rest`, and returns its index among `choices`.
inline std::size_t take_keyword(std::string_view& rest, std::string_view role,
                                std::initializer_list<std::string_view> choices, const line_cursor& lines) {
  const std::string_view word = take_word(rest);
  std::string listed;
  std::size_t index = 0;
  for (const std::string_view choice : choices) {
    if (equals_in_any_case(word, choice)) return index;
    listed.append(index++ == 0 ? "" : ", ").append(choice);
  }
  lines.fail(detail::concat({"the banner's ", role, " is ", word.empty() ? "missing" : excerpt(word).c_str(),
                             "; expected ", choices.size() > 1 ? "one of " : "", listed}));
}

inline void parse_banner(line_cursor& lines, header& result) {
  while (trim(lines.line()).empty() && lines.next()) {
  }
  std::string_view rest = lines.line();
  if (!is_banner(take_word(rest))) {
    lines.fail(detail::concat(
        {"expected a banner such as \"%%MatrixMarket matrix array real general\", but found ", excerpt(lines.line())}));
  }
  take_keyword(rest, "object", {"matrix"}, lines);
  result.coordinate = take_keyword(rest, "format", {"array", "coordinate"}, lines) == 1;
  const std::size_t field =
      take_keyword(rest, "field", {"complex", "pattern", "real", "integer", "double", "unsigned-integer"}, lines);
  result.field = field == 0 ? field_kind::complex : field == 1 ? field_kind::pattern : field_kind::real;
  result.symmetry = static_cast<symmetry_kind>(
      take_keyword(rest, "symmetry", {"general", "symmetric", "skew-symmetric", "hermitian"}, lines));
  if (!trim(rest).empty()) lines.fail(detail::concat({"unexpected ", excerpt(trim(rest)), " after the banner"}));
  if (result.field == field_kind::pattern && !result.coordinate) lines.fail("a pattern needs the coordinate format");
}

inline void parse_sizes(line_cursor& lines, header& result) {
  if (!next_content(lines)) lines.fail("the file ends before the line that gives the matrix's size");
  std::string_view rest = lines.line();
  if (!parse_count(take_word(rest), result.rows) || !parse_count(take_word(rest), result.cols) ||
      (result.coordinate && !parse_count(take_word(rest), result.entries)) || !trim(rest).empty()) {
    lines.fail(detail::concat({"expected the numbers of ",
                               result.coordinate ? "rows, columns and entries" : "rows and columns", ", but found ",
                               excerpt(lines.line())}));
  }
  if (result.symmetry != symmetry_kind::general && result.rows != result.cols) {
    lines.fail(detail::concat({"a matrix with a symmetry must be square, not ", result.rows, " x ", result.cols}));
  }
  if (result.coordinate) return;
  result.entries = saturating_product(result.rows, result.cols);
  // Sizes this large are refused whatever their symmetry; the arithmetic below would overflow.
  if (result.symmetry == symmetry_kind::general || result.rows >> 32U != 0) return;
  const std::uint64_t below_diagonal = (result.entries - result.rows) / 2;
  result.entries = below_diagonal + (result.symmetry == symmetry_kind::skew_symmetric ? 0 : result.rows);
}

/// Leaves `lines` on the size line, having checked that the rest of the file is long enough for the entries.
inline header parse_header(line_cursor& lines) {
  header result;
  parse_banner(lines, result);
  parse_sizes(lines, result);
  // Every word but the file's last is followed by a blank or a line end.
  if (saturating_product(result.entries, 2 * result.words_per_entry()) > lines.rest().size() + 1) {
    lines.fail(detail::concat({"the file is truncated: its last ", lines.rest().size(), " bytes cannot hold the ",
                               result.entries, " entries of this ", result.rows, " x ", result.cols, " matrix"}));
  }
  return result;
}

}  // namespace kiln::io::matrix_market
