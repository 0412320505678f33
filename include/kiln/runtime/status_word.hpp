#pragma once

#include <cstdint>
#include <string>

#include <kiln/detail/list.hpp>
#include <kiln/ir/fault.hpp>
#include <kiln/opencl/queue.hpp>

namespace kiln::runtime {

/// The one way for a kernel to report an error: a record on the device, which the first fault claims and the next wait
/// reads. `generator/faults.hpp` has the kernels' side.
class status_word {
 public:
  explicit status_word(const opencl::queue& queue) : queue_(queue) {}

  /// The number by which kernels refer to a statement's formula.
  std::int64_t formula_id(const std::string& formula) {
    if (!formulas_.contains(formula)) formulas_.push_back(formula);
    return static_cast<std::int64_t>(formulas_.position_of(formula));
  }

  /// The record, for a kernel that is about to be launched.
  cl_mem lend() {
    if (!buffer_) {
      record clear;
      buffer_ = queue_.create_buffer(CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, sizeof clear, &clear);
    }
    is_lent_ = true;
    return buffer_.get();
  }

  /// Throws the first fault since the last call. It asks the device only if a kernel may have reported one.
  void raise() {
    if (!is_lent_) return;
    record found;
    queue_.read({buffer_.get(), 0}, &found, sizeof found);
    is_lent_ = false;
    if (found.faults == 0) return;
    buffer_ = {};
    if (has(found.faults, ir::fault::bad_index)) {
      throw shape_error(detail::concat({"there is no index ", found.index, " among ", found.count, ", in statement ",
                                        found.statement, " of this context"}));
    }
    if (has(found.faults, ir::fault::stall)) {
      throw device_error(detail::concat({"the device did not run the groups of statement ", found.statement,
                                         " side by side, as its profile says that it does"}));
    }
    const auto formula = static_cast<std::size_t>(found.formula);
    throw numerical_error(
        detail::concat({cause_of(found.faults), " in statement ", found.statement, " of this context, ",
                        formula < formulas_.size() ? formulas_[formula] : "?", advice_for(found.faults)}));
  }

 private:
  struct record {
    std::int32_t faults = 0;
    std::int32_t formula = 0;
    std::int64_t statement = 0;
    std::int64_t index = 0;  ///< a bad one, and what it should have been below
    std::int64_t count = 0;
  };

  static bool has(std::int32_t faults, ir::fault one) { return (faults & static_cast<std::int32_t>(one)) != 0; }

  static const char* cause_of(std::int32_t faults) {
    if (has(faults, ir::fault::division_by_zero)) return "an integer was divided by zero";
    return has(faults, ir::fault::overflow) ? "an integer overflowed" : "a sum did not fit its destination";
  }

  static const char* advice_for(std::int32_t faults) {
    if (has(faults, ir::fault::division_by_zero))
      return "; guard the division, as in where(b != 0, element_div(a, b), 0)";
    return has(faults, ir::fault::overflow) ? "; cast the operands to a wider type" : "; give it a wider type";
  }

  const opencl::queue& queue_;
  opencl::buffer buffer_;
  bool is_lent_ = false;
  detail::list<std::string> formulas_;
};

}  // namespace kiln::runtime
