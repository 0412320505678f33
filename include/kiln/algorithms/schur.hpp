#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <kiln/algorithms/schur_window.hpp>
#include <kiln/algorithms/triangular.hpp>
#include <kiln/primitives/bulge_chase.hpp>

namespace kiln::algorithms {

/// The multishift QR iteration. The host finds deflations and shifts in a small window at the end, and the device
/// chases the shifts down the matrix, a window at a time. All that lies outside a window is updated by products.
class schur_iteration {
 public:
  /// Takes the Hessenberg matrix H, whose largest elements are near 1, to U^H H U, and Z to Z U. H is then triangular,
  /// but for a block of 2 x 2 for each conjugate pair if it is real. If Z is empty, only `values` has a meaning.
  schur_iteration(array H, array Z)
      : values(H.rows(), 1), H_(std::move(H)), Z_(std::move(Z)), range_(limits_of(H_.type())) {
    constexpr int most_rounds = 200, patience = 12;
    const std::int64_t n = H_.rows(), width = n < 400 ? 40 : n < 1200 ? 64 : 96;
    int idle_rounds = 0;
    for (std::int64_t end = n; end > 0;) {
      if (idle_rounds > most_rounds) refuse_stalled_iteration();
      floor_ = idle_rounds > patience ? range_.epsilon : range_.tiny;
      const std::int64_t top = start_of_block(end, width);
      const std::int64_t count = end - top <= whole_window ? end - top : std::min(width, end - top);
      const std::int64_t kept = ir::is_complex(H_.type()) ? deflate<number>(top, {end - count, count})
                                                          : deflate<double>(top, {end - count, count});
      std::vector<number> shifts(values.values.begin() + (end - count), values.values.begin() + (end - count + kept));
      end -= count - kept;
      idle_rounds = kept == count ? idle_rounds + 1 : 0;
      // After a good round of deflation, another is likely to need no sweep.
      if (7 * (count - kept) > count || end - top <= whole_window) continue;
      if (idle_rounds % 6 == 5) disturb(shifts, idle_rounds);
      sweep({top, end - top}, paired(std::move(shifts), std::min<std::int64_t>(width / 3, (end - top) / 6)));
    }
  }

  host_array values;  ///< in the order of the diagonal

 private:
  /// A block of no more rows is not worth a sweep.
  static constexpr std::int64_t whole_window = 64;

  /// Where the rows that end at `end` come apart from those above. Small blocks are taken together, up to `width` rows.
  std::int64_t start_of_block(std::int64_t end, std::int64_t width) const {
    if (end <= whole_window) return 0;
    const array bands = packed_workspace(H_.where(), H_.type(), end, 2);
    assign(bands.col(0), H_.block(0, 0, end, end).diag());
    assign(bands.col(1).slice(0, end - 1), H_.block(1, 0, end - 1, end - 1).diag());
    const host_array found = download(bands);
    std::int64_t top = end;
    for (std::int64_t k = end - 1; k >= 0 && (top == end || end - k <= width); --k) {
      const double beside = k == 0 ? 0 : magnitude(found(k)) + magnitude(found(k - 1));
      if (k == 0 || magnitude(found(k - 1, 1)) <= std::max(floor_, range_.epsilon * beside / 2)) top = k;
    }
    if (top > 0 && found(top - 1, 1) != 0.0) assign(H_.block(top, top - 1, 1, 1), 0);
    return top;
  }

  /// Returns how many of the window's values have not deflated.
  template <class Scalar>
  std::int64_t deflate(std::int64_t top, index_range window) {
    const auto [first, count] = window;
    const std::int64_t lead = first > top ? 1 : 0;
    const array part = H_.block(first, first - lead, count, count + lead);
    host_array elements = download(part);
    const number spike = lead == 1 ? elements(0, 0) : 0;
    const auto drop_columns = [](host_array& A, std::int64_t columns) {
      A.values.erase(A.values.begin(), A.values.begin() + columns * A.rows);
      A.cols -= columns;
    };
    drop_columns(elements, lead);
    const schur_window<Scalar> solved(elements, spike, range_.epsilon, floor_);
    std::copy(solved.values.begin(), solved.values.end(), values.values.begin() + first);
    if (solved.kept == count) return count;

    elements = solved.reduced();
    drop_columns(elements, 1 - lead);
    upload(part, elements);
    const array U = packed_workspace(H_.where(), H_.type(), count, count);
    upload(U, solved.transformation());
    spread(U, first, {top, window.end() - top});
    return solved.kept;
  }

  /// Moves shifts that make no progress by some part of their size.
  void disturb(std::vector<number>& shifts, int rounds) const {
    double size = floor_;
    for (const number shift : shifts) size = std::max(size, magnitude(shift - shifts.back()));
    double turn = rounds;
    for (std::size_t k = 0; k < shifts.size(); ++k) {
      const bool is_mirror = !ir::is_complex(H_.type()) && shifts[k].imag() < 0;
      shifts[k] = is_mirror ? std::conj(shifts[k - 1])
                            : shifts[k] + std::max(size, std::sqrt(range_.epsilon)) * std::cos(turn += 2.4);
    }
  }

  /// The smallest shifts, as bulge_chase takes them: two to a row.
  host_array paired(std::vector<number> shifts, std::int64_t most) const {
    std::stable_sort(shifts.begin(), shifts.end(), [](number a, number b) { return std::norm(a) < std::norm(b); });
    std::vector<std::array<number, 3>> pairs;
    std::optional<number> single;
    for (const number shift : shifts) {
      if (!ir::is_complex(H_.type()) && shift.imag() != 0) {
        if (shift.imag() > 0) pairs.push_back({shift.real(), shift.real(), shift.imag()});
      } else if (single) {
        pairs.push_back({*std::exchange(single, std::nullopt), shift, 0});
      } else {
        single = shift;
      }
    }
    host_array table(std::min(most, static_cast<std::int64_t>(pairs.size())), 3);
    for (std::int64_t k = 0; k < 3 * table.rows; ++k)
      table(k / 3, k % 3) = pairs[static_cast<std::size_t>(table.rows - 1 - k / 3)][static_cast<std::size_t>(k % 3)];
    return table;
  }

  void sweep(index_range block, const host_array& pairs) const {
    const kernel<primitives::bulge_chase> chase(H_);
    const array shifts = packed_workspace(H_.where(), H_.type(), pairs.rows, 3);
    upload(shifts, pairs);
    const std::int64_t n = block.count, chain = 3 * (pairs.rows - 1), last_time = n - 2 + chain;
    const std::int64_t side = 2 * chain + 16;
    const array room = workspace(H_.where(), H_.type(), side, side);
    for (std::int64_t time = 0; time <= last_time;) {
      const std::int64_t top = std::max<std::int64_t>(time - chain, 0), end = std::min(top + side, n);
      const std::int64_t steps = (end == n ? last_time + 1 : end - 2) - time;
      const array U = room.block(0, 0, end - top, end - top);
      chase(H_.block(block.first, block.first, n, n), U, shifts, top, time, steps);
      spread(U, block.first + top, block);
      time += steps;
    }
  }

  /// Gives the rest of the rows and columns what their window has had.
  void spread(const array& U, std::int64_t first, index_range block) const {
    const index_range all = Z_.empty() ? block : index_range{0, H_.rows()};
    const std::int64_t side = U.rows(), end = first + side;
    const array after = H_.block(first, end, side, all.end() - end),
                above = H_.block(all.first, first, first - all.first, side);
    if (!after.empty()) assign(after, prod(herm(U), after));
    if (!above.empty()) assign(above, prod(above, U));
    if (Z_.empty()) return;
    const array columns = Z_.block(0, first, Z_.rows(), side);
    assign(columns, prod(columns, U));
  }

  array H_;
  array Z_;
  limits range_;
  double floor_ = 0;  ///< an element no larger is negligible
};

}  // namespace kiln::algorithms
