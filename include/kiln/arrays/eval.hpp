#pragma once

#include <cstddef>
#include <ostream>
#include <sstream>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <kiln/arrays/matrix.hpp>
#include <kiln/arrays/scalar.hpp>

namespace kiln {

/// Computes `source` now, into a new container: a matrix has the layout of the first matrix in `source`, and a
/// comparison gives std::int32_t. It does not wait.
///
///     const auto old = eval(dot(x, x));
template <expr::device_operand E>
auto eval(E&& source) {
  static_assert(!detail::batch_operand<E>, "kiln: a batch is many matrices; take one with b[n], or assign to a batch");
  constexpr expr::facts known = expr::facts_of<E>;
  using T = detail::host_type<expr::numeric(known.type)>;
  if constexpr (known.rank == expr::rank::scalar) {
    return scalar<T>(std::forward<E>(source));
  } else if constexpr (known.rank == expr::rank::vector) {
    return vector<T>(std::forward<E>(source));
  } else {
    return matrix<T, std::conditional_t<known.by_rows, row_major, column_major>>(std::forward<E>(source));
  }
}

namespace detail {

/// A line for each row, in columns of one width, with no newline at the end.
template <class T, class Text = std::string>
void print(std::ostream& out, const std::vector<T>& values, std::size_t rows, bool by_rows) {
  std::vector<Text> cells;  // a parameter, so that only a file which prints compiles it
  auto width = static_cast<std::size_t>(out.width(0));
  std::ostringstream cell;
  cell.copyfmt(out);
  for (const T& value : values) {
    cell.str({});
    cell << value;
    if (cells.emplace_back(cell.str()).size() > width) width = cells.back().size();
  }
  const std::size_t cols = rows == 0 ? 0 : values.size() / rows;
  for (std::size_t n = 0; n < cells.size(); ++n) {
    const Text& text = cells[by_rows ? n : n % cols * rows + n / cols];
    out << (n == 0 ? "" : n % cols == 0 ? "\n" : " ") << std::string(width - text.size(), ' ') << text;
  }
}

}  // namespace detail

/// Prints a line for each row, and so a vector as a column. It waits.
///
///     std::cout << A + B;
template <expr::device_operand E>
std::ostream& operator<<(std::ostream& out, E&& shown) {
  constexpr expr::facts known = expr::facts_of<E>;
  if constexpr (known.rank == expr::rank::scalar) {
    out << std::forward<E>(shown).value();
  } else if constexpr (!(expr::stored_operand<E> && requires { shown.copy_to(shown.to_host()); })) {
    out << kiln::eval(std::forward<E>(shown));
  } else {
    detail::print(out, shown.to_host(), static_cast<std::size_t>(detail::access::ref(shown).at.rows), known.by_rows);
  }
  return out;
}

}  // namespace kiln
