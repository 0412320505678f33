#pragma once

#include <cstdint>

#include <kiln/algorithms/term.hpp>

namespace kiln::algorithms {

/// The scalars of an iteration's last steps, which start as zeros. They stay on the device, where a step that finds the
/// work done changes nothing. So the host sends a run of steps without waiting, and then reads what each one did.
class step_log {
 public:
  static constexpr std::int64_t longest_run = 32;

  step_log(const context& where, element_type type, std::int64_t fields)
      : scalars_(zeros(where, type, spacing * fields, places)) {}

  array at(std::int64_t field, std::int64_t step) const { return scalars_.block(spacing * field, step % places, 1, 1); }
  term operator()(std::int64_t field, std::int64_t step) const { return term::scalar(at(field, step)); }

  /// It waits.
  void read() { host_ = download(scalars_); }
  number found(std::int64_t field, std::int64_t step) const { return host_(spacing * field, step % places); }

 private:
  static constexpr std::int64_t places = longest_run + 2;
  /// All are aligned alike, so that every step has the same kernels.
  static constexpr std::int64_t spacing = 4;

  array scalars_;
  host_array host_;
};

}  // namespace kiln::algorithms
