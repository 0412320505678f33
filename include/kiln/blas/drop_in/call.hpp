#pragma once

#include <array>
#include <cfenv>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <initializer_list>

#include <kiln/blas/drop_in/dispatch.hpp>
#include <kiln/blas/drop_in/host_blas.hpp>
#include <kiln/blas/drop_in/parameters.hpp>
#include <kiln/blas/drop_in/visit.hpp>

extern "C" {
extern int RowMajorStrg;
void xerbla_(const char* routine, const int* position, std::size_t length);
void cblas_xerbla(int position, const char* routine, const char* format, ...);
}

namespace kiln::detail::blas::drop_in {

/// An exported routine.
struct entry {
  const char* symbol;
  ir::element_type type;
  void* on_host = host_blas::instance().find(symbol);
};

/// A condition on the argument at a position, counted from 1 as Fortran has them.
struct requirement {
  int position;
  bool holds;
};

/// One call of an entry. A routine checks its arguments, and then either runs or leaves the call to the host.
class call {
 public:
  static constexpr int row_major_code = 101;
  static constexpr int column_major_code = 102;

  call(const entry& called, int layout) : entry_(called), layout_(layout) {}

  const char* name() const { return entry_.symbol; }
  ir::element_type type() const { return entry_.type; }
  bool goes_to_host() const { return goes_to_host_; }

  /// The value of a routine that has one.
  number result = 0;

  /// Storing a matrix by rows is storing its transpose by columns.
  host_matrix matrix(const void* data, std::int64_t leading, matrix_form form) const {
    form.is_transposed = form.is_transposed != (layout_ == row_major_code);
    return {data, leading, form};
  }

  /// A general matrix that has this shape after `change`.
  host_matrix general(const void* data, std::int64_t leading, std::int64_t rows, std::int64_t cols,
                      op change = op::none) const {
    return matrix(data, leading,
                  (change == op::none ? matrix_form::dense(rows, cols) : matrix_form::dense(cols, rows)).with(change));
  }

  /// Reports the first requirement that fails, if any does.
  bool refuses(std::initializer_list<requirement> requirements) const {
    if (layout_ != row_major_code && layout_ != column_major_code) return report(0);
    for (const requirement& each : requirements) {
      if (!each.holds) return report(each.position);
    }
    return false;
  }

  /// Runs `action(visit&)` on the device, unless the host should take the call.
  template <class Action>
  void offload(const workload& work, const Action& action) noexcept {
    goes_to_host_ = entry_.on_host != nullptr && !dispatch::instance().prefers_device(work);
    if (!goes_to_host_)
      run([](const void* erased, visit& stay) { (*static_cast<const Action*>(erased))(stay); }, &action);
  }

 private:
  bool report(int position) const {
    if (std::strncmp(name(), "cblas_", 6) == 0) {
      RowMajorStrg = 0;
      cblas_xerbla(position + 1, name(), "");
      return true;
    }
    std::array<char, 7> padded{"      "};
    for (std::size_t n = 0; n < 6 && name()[n] != '_'; ++n) padded[n] = capital(name()[n]);
    xerbla_(padded.data(), &position, 6);
    return true;
  }

  void run(void (*perform)(const void*, visit&), const void* action) noexcept {
    // A driver's compiler raises floating-point flags, which programs trap or warn of.
    std::fenv_t flags;
    std::feholdexcept(&flags);
    dispatch& process = dispatch::instance();
    if (const context* const where = process.device(); where == nullptr) {
      give_up(process.no_device().c_str(), true);
    } else {
      visit stay(*where, type());
      try {
        perform(action, stay);
        stay.deliver();
        process.count_device_call();
      } catch (const std::exception& failure) {
        runtime::log({"blas: ", name(), " failed on the device: ", failure.what()});
        give_up(failure.what(), stay.left_no_trace());
      }
    }
    std::fesetenv(&flags);
  }

  /// The BLAS has no way to report a failure, and returning would pass off the old values as the result.
  void give_up(const char* cause, bool can_start_again) {
    goes_to_host_ = can_start_again && entry_.on_host != nullptr;
    if (goes_to_host_) return;
    std::fprintf(stderr, "kiln: %s failed, and %s: %s\n", name(),
                 can_start_again ? "there is no host BLAS to take over" : "may have overwritten its arguments", cause);
    std::abort();
  }

  const entry& entry_;
  int layout_;
  bool goes_to_host_ = false;
};

}  // namespace kiln::detail::blas::drop_in
