#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <kiln/algorithms/sparse/approximate_inverse.hpp>
#include <kiln/primitives/sparse_sweep.hpp>

namespace kiln::algorithms {

/// The rows of a triangle by level, where a row is one level above the highest that it needs. Each level depends on the
/// one before, so the host finds them.
struct row_levels {
  /// Levels that go to the device in one call.
  struct stage {
    std::int64_t first, end, widest;
  };

  /// For a sweep that takes the rows in turn.
  row_levels() : stages{{0, 0, 0}} {}

  row_levels(const std::vector<std::int32_t>& offsets, const std::vector<std::int32_t>& columns, bool is_upper,
             std::int64_t narrow, const context& where) {
    const std::size_t rows = offsets.size() - 1;
    std::vector<std::size_t> levels(rows);
    std::vector<std::int32_t> firsts(2), sequence(rows);
    for (std::size_t n = 0; n < rows; ++n) {
      const std::size_t i = is_upper ? rows - 1 - n : n;
      for (auto entry = static_cast<std::size_t>(offsets[i]); entry < static_cast<std::size_t>(offsets[i + 1]);
           ++entry) {
        const auto j = static_cast<std::size_t>(columns[entry]);
        if (is_upper ? j > i : j < i) levels[i] = std::max(levels[i], levels[j] + 1);
      }
      if (levels[i] + 1 == firsts.size()) firsts.push_back(0);
      ++firsts[levels[i] + 1];
    }
    for (std::size_t level = 0; level + 1 < firsts.size(); ++level) {
      add_level(static_cast<std::int64_t>(level), firsts[level + 1], narrow);
      firsts[level + 1] += firsts[level];
    }
    starts = on_device(firsts, where);
    for (std::size_t i = 0; i < rows; ++i)
      sequence[static_cast<std::size_t>(firsts[levels[i]]++)] = static_cast<std::int32_t>(i);
    order = on_device(sequence, where);
  }

  array order, starts;
  std::vector<stage> stages;

 private:
  /// So that no launch runs long enough to wake a display's watchdog.
  static constexpr std::int64_t most_levels = 1 << 14;

  void add_level(std::int64_t level, std::int64_t width, std::int64_t narrow) {
    if (stages.empty() || std::max(width, stages.back().widest) > narrow || level - stages.back().first == most_levels)
      stages.push_back({level, level, 0});
    stages.back() = {stages.back().first, level + 1, std::max(width, stages.back().widest)};
  }

  static array on_device(const std::vector<std::int32_t>& host, const context& where) {
    array made = owned(where, index_type, static_cast<std::int64_t>(host.size()));
    detail::copy_from_host(made.ref, false, host.data(), host.size());
    return made;
  }
};

/// L U = A on the pattern of A, with ones on the diagonal of L.
class incomplete_lu final : public approximate_inverse {
  using sweep = primitives::sparse_sweep;

 public:
  explicit incomplete_lu(const sparse& A)
      : approximate_inverse(A.type()),
        sweep_(A.values()),
        LU_(A.with(stored(A.values()))),
        diagonal_(diagonal_places(A)) {
    if (const std::int64_t row = first_that_holds(diagonal_ < 0, A.where()); row >= 0)
      refuse_pivot(row, "has no entry on the diagonal");
    if (sweep_->takes_levels()) {
      const std::vector<std::int32_t> offsets = indices_on_host(A.offsets()), columns = indices_on_host(A.columns());
      lower_ = row_levels(offsets, columns, false, sweep_->narrow_level(), A.where());
      upper_ = row_levels(offsets, columns, true, sweep_->narrow_level(), A.where());
    }
    run(sweep::factor, LU_.values(), lower_);
    const std::int64_t zero = first_that_holds(equal(gather(LU_.values(), diagonal_), 0), A.where());
    const std::int64_t overflow = first_row_not_finite(LU_);
    if (zero >= 0 && (overflow < 0 || zero <= overflow))
      refuse_pivot(zero, "has a zero on the diagonal once the rows before it are eliminated");
    if (overflow >= 0) refuse_non_finite(overflow, "row");
  }

  void apply(const array& z, const array& r) const override {
    assign(z, r);
    run(sweep::lower, z, lower_);  // z = L^-1 r
    run(sweep::upper, z, upper_);  // z = U^-1 z
  }

 private:
  void run(sweep::pass_kind pass, const array& to, const row_levels& levels) const {
    for (const row_levels::stage& each : levels.stages) {
      sweep_(to, pass == sweep::factor ? array() : LU_.values(), LU_.offsets(), LU_.columns(), diagonal_, levels.order,
             levels.starts, each.first, each.end, each.widest, int{pass});
    }
  }

  [[noreturn]] static void refuse_pivot(std::int64_t row, const char* cause) {
    throw numerical_error(detail::concat({"ilu0 met a zero pivot: row ", row, " ", cause}));
  }

  kernel<sweep> sweep_;
  sparse LU_;
  array diagonal_;
  row_levels lower_, upper_;
};

}  // namespace kiln::algorithms
