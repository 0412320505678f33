#pragma once

#include <kiln/detail/hide_macros.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <new>
#include <string>
#include <string_view>

#include <kiln/core.hpp>
#include <kiln/io/matrix_file.hpp>
#include <kiln/opencl/status.hpp>

namespace kiln {

namespace detail {

/// A string, a std::filesystem::path or a directory entry. Paths are known by their members, since
/// <filesystem> would add a tenth to the time that a file takes to compile with kiln::compiled.
template <class Path>
concept path_like = std::convertible_to<const Path&, std::string_view> || requires(const Path& path) {
  path.string();
} || requires(const Path& entry) {
  entry.path().string();
};

template <path_like Path>
std::string path_text(const Path& path) {
  if constexpr (std::convertible_to<const Path&, std::string_view>) {
    return std::string(std::string_view(path));
  } else if constexpr (requires { path.string(); }) {
    return path.string();
  } else {
    return path.path().string();
  }
}

template <element T>
class device_destination final : public io::destination {
 public:
  explicit device_destination(const context& where) : where_(where) {}

  void require_room(std::size_t count) const override {
    runtime::allocate(access::engine(where_), {element_type_of<T>, static_cast<std::int64_t>(count), 1});
  }

 private:
  const context& where_;
};

}  // namespace detail

/// Reads a vector or a matrix from a .mtx, .npy, .csv, .tsv or .txt file, named by a string or a
/// `std::filesystem::path`. A vector's file has one row or one column.
///
///     A = kiln::load<kiln::matrix<double>>("a.mtx");
///     x = kiln::load<kiln::vector<double>>("x.csv", {.skip_lines = 1}, where);
template <class Container, detail::path_like Path>
Container load(const Path& path, const text_options& options, const context& where = default_context()) try {
  using T = typename Container::value_type;
  constexpr expr::facts known = expr::facts_of<Container>;
  static_assert(known.rank != expr::rank::scalar && expr::stand_in<Container>::is_container,
                "kiln: load makes a kiln::vector or a kiln::matrix");
  const detail::device_destination<T> device(where);
  const io::host_matrix<T> host = io::read_matrix<T>(
      detail::path_text(path), {known.by_rows, where.device().max_allocation_bytes(), options, &device});
  if constexpr (known.rank == expr::rank::matrix) {
    return Container(host.rows, host.cols, host.values, where);
  } else {
    if (host.rows > 1 && host.cols > 1) {
      throw io_error(detail::path_text(path), 0,
                     detail::concat({"it holds a ", host.rows, "x", host.cols,
                                     " matrix, and a vector has one row or one column"}));
    }
    return Container(host.values, where);
  }
} catch (const device_error& failure) {
  if (!opencl::is_out_of_memory(failure.code())) throw;
  throw io_error(detail::path_text(path), 0,
                 detail::concat({"the device has too little memory to hold it: ", failure.what()}));
} catch (const std::bad_alloc&) {
  throw io_error(detail::path_text(path), 0, "the host has too little memory to read it");
}

template <class Container, detail::path_like Path>
Container load(const Path& path, const context& where = default_context()) {
  return load<Container>(path, text_options{}, where);
}

/// Writes a container, a view or an expression in the format that the extension names. A failure leaves any old file
/// whole.
///
///     kiln::save("product.npy", prod(A, B));
template <detail::path_like Path, expr::array_operand E>
void save(const Path& path, const E& source) {
  if constexpr (requires { source.map(); }) {
    constexpr expr::facts known = expr::facts_of<E>;
    const ir::operand& shape = detail::access::ref(source).at;
    const io::host_matrix<typename E::value_type> host{
        static_cast<std::size_t>(shape.rows), static_cast<std::size_t>(shape.cols), known.by_rows, source.to_host()};
    io::write_matrix(detail::path_text(path), host, known.rank == expr::rank::vector);
  } else {
    kiln::save(path, kiln::eval(source));
  }
}

}  // namespace kiln

#include <kiln/detail/restore_macros.hpp>
