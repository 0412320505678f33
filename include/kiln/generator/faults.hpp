#pragma once

#include <string>

#include <kiln/generator/kernel_frame.hpp>

// The kernels' side of runtime/status_word.hpp.
namespace kiln::generator {

inline constexpr const char* report_text = R"(
// The first to report a fault claims the context's status word, and names its statement there.
void report(int faults, global int* status, long formula, long statement, long2 misfit) {
  if (faults == 0 || *status != 0 || atomic_cmpxchg(status, 0, faults) != 0) return;
  status[1] = formula;
  ((global long*)status)[1] = statement;
  ((global long*)status)[2] = misfit.x;
  ((global long*)status)[3] = misfit.y;
}
)";

/// A statement that reports `faults`, an int of `width` lanes that hold bits of ir::fault.
inline std::string report(kernel_frame& kernel, const std::string& faults, int width) {
  kernel.program.define("report", fill(report_text));
  kernel.status();
  if (width > 1) {
    kernel.program.define(concat({"report", width}), fill(R"(
void report$W(int$W faults, global int* status, long formula, long statement, long2 misfit) {
  if (any(faults != 0)) report($all, status, formula, statement, misfit);
}
)",
                                                          {{"W", width}, {"all", repeat("faults.s$x", width, " | ")}}));
  }
  return concat({"report", suffix(width), "(", faults, ", status, formula, statement, misfit);\n"});
}

}  // namespace kiln::generator
