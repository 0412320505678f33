#pragma once

#include <kiln/detail/hide_macros.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <new>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <kiln/core.hpp>
#include <kiln/detail/list.hpp>
#include <kiln/io/archive_file.hpp>
#include <kiln/io/matrix_file.hpp>
#include <kiln/io/table_file.hpp>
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
  } else if constexpr (requires { path.u8string(); }) {
    const auto text = path.u8string();
    return {text.begin(), text.end()};
  } else if constexpr (requires { path.string(); }) {
    return path.string();
  } else {
    return path_text(path.path());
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

/// Calls `work`, and reports too little memory as a failure of the file.
template <class Work>
auto reading(const std::string& path, Work work) try {
  return work();
} catch (const device_error& failure) {
  if (!opencl::is_out_of_memory(failure.code())) throw;
  throw io_error(path, 0, concat({"the device has too little memory to hold it: ", failure.what()}));
} catch (const std::bad_alloc&) {
  throw io_error(path, 0, "the host has too little memory to read it");
}

/// `read` takes the path and an io::read_request, and gives an io::host_matrix.
template <class Container, class Read>
Container load_with(Read read, const std::string& path, const text_options& options, const context& where) {
  using T = typename Container::value_type;
  constexpr expr::facts known = expr::facts_of<Container>;
  static_assert(known.rank != expr::rank::scalar && expr::stand_in<Container>::is_container,
                "kiln: load makes a kiln::vector or a kiln::matrix");
  return detail::reading(path, [&] {
    const device_destination<T> device(where);
    const io::host_matrix<T> host =
        read(path, {known.by_rows, where.device().max_allocation_bytes(), options, &device});
    if constexpr (known.rank == expr::rank::matrix) {
      return Container(host.rows, host.cols, host.values, where);
    } else {
      if (host.rows > 1 && host.cols > 1) {
        throw io_error(
            path, 0,
            concat({"it holds a ", host.rows, "x", host.cols, " matrix, and a vector has one row or one column"}));
      }
      return Container(host.values, where);
    }
  });
}

template <class Number>
Number load_number(const std::string& path, std::string_view name) {
  return detail::reading(path, [&] {
    if constexpr (element<Number>) {
      return io::read_member<Number>(path, name, {}, true).values[0];
    } else {
      static_assert(std::integral<Number>, "kiln: load makes an integer, or a number of an element type");
      using limits = std::numeric_limits<Number>;
      return static_cast<Number>(io::read_integer<std::int64_t>(path, name, limits::min(), limits::max()));
    }
  });
}

/// The values of a container, a view or an expression. It waits.
template <expr::array_operand E>
auto host_copy(const E& source) {
  if constexpr (expr::stored_operand<E> && requires { source.map(); }) {
    const ir::operand& shape = access::ref(source).at;
    return io::host_matrix<typename E::value_type>{static_cast<std::size_t>(shape.rows),
                                                   static_cast<std::size_t>(shape.cols), expr::facts_of<E>.by_rows,
                                                   source.to_host()};
  } else {
    return detail::host_copy(kiln::eval(source));
  }
}

struct archive_access;

/// NumPy's letter for a type.
template <class Number>
inline constexpr char kind_of = std::same_as<Number, bool>                                  ? 'b'
                                : std::unsigned_integral<Number>                            ? 'u'
                                : std::integral<Number>                                     ? 'i'
                                : std::floating_point<Number> || std::same_as<Number, half> ? 'f'
                                                                                            : 'c';

}  // namespace detail

/// Reads a vector or a matrix from a .mtx, .npy, .csv, .tsv or .txt file, named by a string or a
/// `std::filesystem::path`. A vector's file has one row or one column. With a name in place of the options, it reads
/// that array of a .npz archive, and can also make a `kiln::scalar` or a number on the host.
///
///     A = kiln::load<kiln::matrix<double>>("a.mtx");
///     x = kiln::load<kiln::vector<double>>("x.csv", {.skip_lines = 1}, where);
///     X = kiln::load<kiln::matrix<double>>("people.csv", {.columns = {"age", "height"}});
///     const double t = kiln::load<double>("run.npz", "t");
template <class Container, detail::path_like Path>
Container load(const Path& path, const text_options& options, const context& where = default_context()) {
  using T = typename Container::value_type;
  return detail::load_with<Container>(options.columns.is_given() ? &io::read_columns<T> : &io::read_matrix<T>,
                                      detail::path_text(path), options, where);
}

template <class Container, detail::path_like Path>
Container load(const Path& path, const context& where = default_context()) {
  return detail::load_with<Container>(&io::read_matrix<typename Container::value_type>, detail::path_text(path), {},
                                      where);
}

template <expr::device_operand Container, detail::path_like Path, std::convertible_to<std::string_view> Name>
Container load(const Path& path, const Name& name, const context& where = default_context()) {
  using T = typename Container::value_type;
  if constexpr (std::same_as<Container, scalar<T>>) {
    return Container(detail::load_number<T>(detail::path_text(path), name), where);
  } else {
    const auto read = [&](const std::string& file, const io::read_request& request) {
      return io::read_member<T>(file, name, request, false);
    };
    return detail::load_with<Container>(read, detail::path_text(path), {}, where);
  }
}

template <expr::host_scalar Number, detail::path_like Path, std::convertible_to<std::string_view> Name>
Number load(const Path& path, const Name& name) {
  return detail::load_number<Number>(detail::path_text(path), name);
}

/// The names in the header of a .csv, .tsv or .txt file, one for each position. Empty if it has no header.
///
///     const std::vector<std::string> names = kiln::column_names("people.csv");
template <detail::path_like Path>
std::vector<std::string> column_names(const Path& path, const text_options& options = {}) {
  const std::string file = detail::path_text(path);
  return detail::reading(file, [&] { return io::read_column_names(file, options); });
}

/// The names of the arrays in a .npz archive, in its order.
///
///     const std::vector<std::string> names = kiln::array_names("run.npz");
template <detail::path_like Path>
std::vector<std::string> array_names(const Path& path) {
  const std::string file = detail::path_text(path);
  return detail::reading(file, [&] { return io::read_array_names(file); });
}

/// What `named` makes. A range of them can be saved, where their number is known only at run time.
///
///     const std::vector<kiln::named_array> state{kiln::named("x", x), kiln::named("step", 12)};
///     kiln::save("state.npz", state);
class named_array {
 public:
  const std::string& name() const { return member_.name; }

 private:
  friend struct detail::archive_access;

  explicit named_array(io::archive_member member) : member_(std::move(member)) {}

  io::archive_member member_;
};

struct detail::archive_access {
  static named_array make(io::archive_member member) { return named_array(std::move(member)); }
  static const io::archive_member* member(const named_array& array) { return &array.member_; }
};

/// Gives a name in a .npz archive to an array, a device scalar or a number. It waits, and copies the values to the
/// host.
///
///     kiln::save("run.npz", kiln::named("x", x), kiln::named("length", norm_2(x)), kiln::named("t", 0.5));
template <expr::operand E>
named_array named(std::string_view name, E&& source) {
  if constexpr (expr::array_operand<E>) {
    auto host = detail::host_copy(source);
    using T = typename decltype(host.values)::value_type;
    const auto owner = std::make_shared<const std::vector<T>>(std::move(host.values));
    const int dimensions = expr::facts_of<E>.rank == expr::rank::vector ? 1 : 2;
    return detail::archive_access::make({std::string(name),
                                         detail::kind_of<T>,
                                         sizeof(T),
                                         dimensions,
                                         host.rows,
                                         host.cols,
                                         host.row_major,
                                         {owner, owner->data()}});
  } else if constexpr (expr::device_operand<E>) {
    return kiln::named(name, std::forward<E>(source).value());
  } else {
    using T = typename expr::number_of<std::remove_cvref_t<E>>::type;
    static_assert(element<T> || std::integral<T>, "kiln: named takes an integer, or a number of an element type");
    return detail::archive_access::make({.name = std::string(name),
                                         .kind = detail::kind_of<T>,
                                         .element_size = sizeof(T),
                                         .values = std::make_shared<const T>(static_cast<T>(source))});
  }
}

/// Writes a container, a view or an expression in the format that the extension names, or named arrays as a .npz
/// archive. A failure leaves any old file whole.
///
///     kiln::save("product.npy", prod(A, B));
///     kiln::save("points.csv", A, {.header = {"t", "x"}});
///     kiln::save("run.npz", kiln::named("x", x), kiln::named("t", 0.5));
template <detail::path_like Path, expr::array_operand E>
void save(const Path& path, const E& source) {
  io::write_matrix(detail::path_text(path), detail::host_copy(source), expr::facts_of<E>.rank == expr::rank::vector);
}

template <detail::path_like Path, expr::array_operand E>
void save(const Path& path, const E& source, const save_options& options) {
  const std::string file = detail::path_text(path);
  const auto host = detail::host_copy(source);
  io::write_matrix(file, host, expr::facts_of<E>.rank == expr::rank::vector,
                   io::format_header(file, options.header, host.rows, host.cols));
}

template <detail::path_like Path, std::same_as<named_array>... Others>
void save(const Path& path, const named_array& first, const Others&... others) {
  const std::array members{detail::archive_access::member(first), detail::archive_access::member(others)...};
  io::write_archive(detail::path_text(path), members);
}

template <detail::path_like Path, class Range>
requires std::same_as<typename Range::value_type, named_array>
void save(const Path& path, const Range& arrays) {
  detail::list<const io::archive_member*> members;
  for (const named_array& each : arrays) members.push_back(detail::archive_access::member(each));
  io::write_archive(detail::path_text(path), members);
}

}  // namespace kiln

#include <kiln/detail/restore_macros.hpp>
