#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include <kiln/detail/config.hpp>
#include <kiln/detail/printable.hpp>
#include <kiln/detail/text.hpp>

// One library must be able to catch what another throws.
KILN_SHARED_TYPES

namespace kiln {

/// The base of everything that Kiln throws. Its message shows control characters as text, apart from line ends and
/// tabs.
///
///     try { y = x + b; } catch (const kiln::error& failure) { std::cout << failure.what(); }
class error : public std::runtime_error {
 public:
  explicit error(std::string_view message) : std::runtime_error(detail::printable(message, "\n\t")) {}
};

/// Shapes that do not fit together, or an index outside its array.
///
///     try { y = prod(A, x); } catch (const kiln::shape_error&) { y = prod(x, A); }
class shape_error : public error {
 public:
  using error::error;
};

/// The device or its driver cannot do what was asked.
///
///     try { where.finish(); } catch (const kiln::device_error& failure) { std::cout << failure.code(); }
class device_error : public error {
 public:
  explicit device_error(const std::string& message, int code = 0) : error(message), code_(code) {}

  /// The OpenCL status, or 0 where Kiln itself refused.
  int code() const noexcept { return code_; }

 private:
  int code_;
};

/// The driver's compiler rejected a generated kernel.
///
///     try { y = exp(x); } catch (const kiln::build_error& failure) { std::cout << failure.log(); }
class build_error : public error {
 public:
  build_error(std::string log, std::string source)
      : error(detail::concat({"a generated kernel failed to build:\n", log, "\nits source:\n", source})),
        log_(std::move(log)),
        source_(std::move(source)) {}

  const std::string& log() const noexcept { return log_; }
  const std::string& source() const noexcept { return source_; }

 private:
  std::string log_;
  std::string source_;
};

/// A file cannot be read or written.
///
///     try { kiln::save("A.npy", A); } catch (const kiln::io_error& failure) { std::cout << failure.file(); }
class io_error : public error {
 public:
  io_error(std::string file, std::size_t line, const std::string& cause)
      : error(detail::printable(line == 0 ? detail::concat({file, ": ", cause})
                                          : detail::concat({file, ", line ", line, ": ", cause}))),
        file_(std::move(file)),
        line_(line) {}

  /// As it was given, where the message shows its control characters as text.
  const std::string& file() const noexcept { return file_; }
  /// Counted from 1; 0 where the cause belongs to no line.
  std::size_t line() const noexcept { return line_; }

 private:
  std::string file_;
  std::size_t line_;
};

/// A matrix is singular or not positive definite, or an integer overflows or is divided by zero.
///
///     try { x = solve(A, b); } catch (const kiln::numerical_error&) { x.fill(0); }
class numerical_error : public error {
 public:
  using error::error;
};

}  // namespace kiln

KILN_END_SHARED_TYPES
