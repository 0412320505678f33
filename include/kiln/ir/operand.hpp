#pragma once

#include <cstdint>

#include <kiln/ir/element_type.hpp>

namespace kiln::ir {

/// A strided window on some memory. Every container, view and transpose is one; a vector has one column.
struct operand {
  void* memory;         ///< opaque here: only its identity counts
  std::int64_t offset;  ///< in bytes, since wrapped host memory may be seen as several types
  std::int64_t rows;
  std::int64_t cols;
  std::int64_t row_stride;  ///< in elements, from one row to the next; may be negative
  std::int64_t col_stride;
  std::int64_t batch_stride;  ///< from one matrix of a batch to the next
  element_type type;
  std::uint8_t base_misalignment;  ///< 0 if the memory starts at a multiple of 16 bytes; 1 if that is not known

  constexpr std::int64_t size() const { return rows * cols; }
  constexpr std::int64_t element_bytes() const { return static_cast<std::int64_t>(size_of(type)); }

  friend constexpr bool operator==(const operand&, const operand&) = default;
};

constexpr operand transposed(operand window) {
  const operand original = window;
  window.rows = original.cols;
  window.cols = original.rows;
  window.row_stride = original.col_stride;
  window.col_stride = original.row_stride;
  return window;
}

/// The window of the given shape whose first element is (row, col) of `window`. Nothing is checked.
constexpr operand part_of(operand window, std::int64_t row, std::int64_t col, std::int64_t rows, std::int64_t cols) {
  if (rows != 0 && cols != 0) {
    window.offset += (row * window.row_stride + col * window.col_stride) * window.element_bytes();
  }
  window.rows = rows;
  window.cols = cols;
  return window;
}

}  // namespace kiln::ir
