#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include <kiln/arrays/parts.hpp>
#include <kiln/detail/rounding.hpp>
#include <kiln/ir/host_array.hpp>
#include <kiln/ir/node.hpp>

// Algorithms are written on arrays and terms whose element type is known only at run time. They lower to the same
// programs as the expression templates that they read like, and so run the same kernels, but compile once for all
// types.
namespace kiln::algorithms {

using ir::element_type;
using ir::host_array;
using ir::number;

/// A view of a matrix, in which a vector is one column. Copying or assigning one changes no element: `assign` does.
class array {
 public:
  /// With no elements and no context.
  array() : ref{nullptr, ir::by_columns(nullptr, element_type::float32, 0, 0, 0)} {}
  array(runtime::array_ref elements, ir::triangle part = ir::triangle::none) : ref(std::move(elements)), region(part) {}

  std::int64_t rows() const { return ref.at.rows; }
  std::int64_t cols() const { return ref.at.cols; }
  bool empty() const { return ref.at.size() == 0; }
  element_type type() const { return ref.at.type; }
  context where() const { return detail::context_of(ref); }

  array block(std::int64_t i, std::int64_t j, std::int64_t height, std::int64_t width) const {
    return over(detail::block_of(ref.at, i, j, height, width));
  }
  array col(std::int64_t j) const { return block(0, j, rows(), 1); }
  array slice(std::int64_t first, std::int64_t count) const { return block(first, 0, count, cols()); }
  array diag() const { return over(detail::diagonal_of(ref.at, 0)); }

  /// Other elements of the same storage.
  array over(const ir::operand& elements) const { return runtime::array_ref{ref.memory, elements}; }

  runtime::array_ref ref;
  ir::triangle region = ir::triangle::none;  ///< outside it, the array reads as zero and is not written
};

inline array trans(const array& A) { return {{A.ref.memory, ir::transposed(A.ref.at)}, ir::transposed(A.region)}; }
inline array lower(const array& A) { return {A.ref, ir::triangle::lower}; }
inline array upper(const array& A) { return {A.ref, ir::triangle::upper}; }

/// An uninitialised matrix from the scratch pool, with no gaps, which one transfer can move.
inline array packed_workspace(const context& where, element_type type, std::int64_t rows, std::int64_t cols = 1,
                              bool by_rows = false) {
  return runtime::borrow(detail::access::engine(where), {type, rows, cols, by_rows});
}

/// Of contiguous columns. Long ones start on cache lines, and not all in the same cache sets.
inline runtime::array_shape padded_shape(element_type type, std::int64_t rows, std::int64_t cols) {
  const auto line = static_cast<std::int64_t>(128 / ir::size_of(type));
  return {type, rows, cols, false, rows < 4 * line ? rows : (detail::divide_up(rows, line) | 1) * line};
}

/// As `packed_workspace`, in that shape.
inline array workspace(const context& where, element_type type, std::int64_t rows, std::int64_t cols) {
  return runtime::borrow(detail::access::engine(where), padded_shape(type, rows, cols));
}

/// Zeros in memory of their own, as a container has.
inline array zeros(const context& where, element_type type, std::int64_t rows, std::int64_t cols = 1,
                   bool by_rows = false) {
  array made = runtime::allocate(detail::access::engine(where), {type, rows, cols, by_rows});
  runtime::zero(made.ref);
  return made;
}

/// These three wait.
inline host_array download(const array& from) {
  host_array host(from.rows(), from.cols());
  detail::copy_to_host(from.ref, false, host.values.data(), host.values.size());
  // Widened in place, from the last down.
  const auto* const bytes = reinterpret_cast<const char*>(host.values.data());
  const bool is_complex = ir::is_complex(from.type());
  ir::with_real_type(from.type(), [&]<class Real>(Real) {
    const auto part = [bytes](std::size_t k) {
      Real value{};
      std::memcpy(static_cast<void*>(&value), bytes + k * sizeof value, sizeof value);
      return static_cast<double>(value);
    };
    for (std::size_t k = host.values.size(); k-- > 0;)
      host.values[k] = is_complex ? number(part(2 * k), part(2 * k + 1)) : number(part(k));
  });
  return host;
}

inline number value_of(const array& element) {
  std::array<char, sizeof(number)> bytes{};
  detail::copy_to_host(element.ref, false, bytes.data(), 1);
  return ir::decoded(element.type(), bytes.data());
}

inline void upload(const array& to, const host_array& from) {
  detail::copy_from_host(to.ref, false, from.bytes(to.type()).data(), from.values.size());
}

}  // namespace kiln::algorithms
