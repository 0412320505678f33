#pragma once

#include <cstddef>
#include <cstdint>

#include <kiln/context.hpp>
#include <kiln/runtime/window.hpp>

// What containers and views do with their windows, whatever the element type. Each throws shape_error for a bad index.
namespace kiln::detail {

KILN_DECL ir::operand block_of(const ir::operand& matrix, std::int64_t row, std::int64_t col, std::int64_t rows,
                               std::int64_t cols);
KILN_DECL ir::operand element_of(const ir::operand& matrix, std::int64_t row, std::int64_t col);
KILN_DECL ir::operand column_of(const ir::operand& matrix, std::int64_t col, const char* line_name);
KILN_DECL ir::operand diagonal_of(const ir::operand& matrix, std::int64_t above);
KILN_DECL ir::operand slice_of(const ir::operand& vector, std::int64_t first, std::int64_t count, std::int64_t stride);

/// Copy `count` elements, by rows or by columns, and wait.
KILN_DECL void copy_to_host(const runtime::window& part, bool by_rows, void* host, std::size_t count);
KILN_DECL void copy_from_host(const runtime::window& part, bool by_rows, const void* host, std::size_t count);

/// Gives a container the shape and values of another.
KILN_DECL void copy_container(runtime::window& to, const runtime::window& from, bool by_rows);
/// Exchanges the elements of two windows of one shape and type.
KILN_DECL void swap_elements(const runtime::window& a, const runtime::window& b);

/// The default context if the window has none yet.
KILN_DECL context context_of(const runtime::window& part);

}  // namespace kiln::detail

#ifndef KILN_COMPILED
#include <kiln/arrays/windows.ipp>
#endif
