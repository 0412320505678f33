#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <kiln/context/device.hpp>
#include <kiln/generator/request.hpp>

namespace kiln::verifier {

namespace kinds = generator::kinds;

/// One statement of a kind that expressions need, with its sizes. A matrix-vector product has one column. A sparse
/// matrix is `rows` x `depth`.
struct job {
  std::string_view kind;
  ir::element_type type = ir::element_type::float32;
  std::int64_t rows = 1;
  std::int64_t cols = 1;
  std::int64_t depth = 1;
  std::int64_t batches = 1;
  bool result_by_rows = false;
  std::int64_t offset = 0;  ///< if set, the elements by which a trial's arrays start past an aligned place

  std::string sizes() const {
    using detail::concat;
    return concat({rows, cols > 1 ? concat({"x", cols}) : "", depth > 1 ? concat({"x", depth}) : "",
                   batches > 1 ? concat({" in batches of ", batches}) : ""});
  }

  generator::variant variant_on(const device& target) const {
    const auto units = static_cast<std::int64_t>(target.compute_units());
    return generator::product_variant({rows, cols, depth, batches, units, 0, 0, 0}, result_by_rows, target.is_cpu());
  }

  /// GPUs have kernels of their own for sides that are multiples of four.
  job in_fours() const {
    job rounded = *this;
    for (std::int64_t* side : {&rounded.rows, &rounded.cols, &rounded.depth})
      *side = *side > 1 ? detail::round_up(*side, 4) : 1;
    return rounded;
  }
};

/// The job of a kind other than the matrix products, on a `rows` x `cols` matrix or on a vector of as many elements.
inline job job_over(profiles::profile_key key, std::int64_t rows, std::int64_t cols) {
  if (key.kind == kinds::vector_saxpy || key.kind == kinds::scalar_reduction) return {key.kind, key.type, rows * cols};
  if (key.kind == kinds::line_sweep) return {key.kind, key.type, rows, cols, 1, 1, true};
  if (key.kind.starts_with("matrix_vector")) return {key.kind, key.type, rows, 1, cols};
  return {key.kind, key.type, rows, cols};
}

}  // namespace kiln::verifier
