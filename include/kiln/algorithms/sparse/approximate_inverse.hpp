#pragma once

#include <cstdint>

#include <kiln/algorithms/refusals.hpp>
#include <kiln/algorithms/sparse/compressed_rows.hpp>

namespace kiln::algorithms {

/// A preconditioner. It keeps no work space, so threads may share it.
class approximate_inverse {
 public:
  virtual ~approximate_inverse() = default;

  /// z = M r, for two vectors of its own type. It does not wait.
  virtual void apply(const array& z, const array& r) const = 0;

  const element_type type;

 protected:
  explicit approximate_inverse(element_type own) : type(own) {}
};

inline term is_not_finite(const term& x) { return apply(ir::opcode::logical_not, apply(ir::opcode::isfinite, x)); }

/// The row of the first entry that is not finite, or -1. It waits.
inline std::int64_t first_row_not_finite(const sparse& A) {
  const std::int64_t entry = A.entries() == 0 ? -1 : first_that_holds(is_not_finite(A.values()), A.where());
  return entry < 0 ? -1 : integer_of(count(A.offsets() <= entry), A.where()) - 1;
}

inline void require_finite_entries(const sparse& A) {
  if (const std::int64_t row = first_row_not_finite(A); row >= 0) refuse_non_finite(row, "row");
}

/// Of each element of a matrix's diagonal. It waits.
inline array inverses_of(const array& diagonal, const char* caller) {
  array inverses = stored(1 / term(diagonal), diagonal);
  const std::int64_t row = first_that_holds(either(is_not_finite(diagonal), is_not_finite(inverses)), diagonal.where());
  if (row < 0) return inverses;
  if (value_of(diagonal.slice(row, 1)) != 0.0) refuse_non_finite(row, "row");
  throw numerical_error(detail::concat({caller, " met a zero pivot: row ", row, " has a zero on the diagonal"}));
}

class inverse_diagonal final : public approximate_inverse {
 public:
  explicit inverse_diagonal(const array& diagonal)
      : approximate_inverse(diagonal.type()), inverses_(inverses_of(diagonal, "jacobi")) {}

  void apply(const array& z, const array& r) const override { assign(z, inverses_ * r); }

 private:
  array inverses_;
};

}  // namespace kiln::algorithms
