#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include <kiln/primitives/shared/secular_table.hpp>

// The host's part in a divide and conquer, which takes a few operations for each row of each level.
namespace kiln::algorithms {

/// All that a join needs of a vector of one of its blocks.
struct vector_summary {
  double value = 0;
  double top = 1;     ///< its first element
  double bottom = 1;  ///< its last
};

/// Joins two neighbouring blocks, through its rows of the tables that primitives/shared/secular_table.hpp describes.
///
/// A tridiagonal matrix is its two blocks plus a matrix of rank one. A block of a bidiagonal matrix has a column more
/// than it has rows, and so a null vector, which comes last; one row lies between two blocks.
class join {
 public:
  template <class T>
  struct table {
    table(std::int64_t height, std::int64_t cols) : rows(height), values(static_cast<std::size_t>(height * cols)) {}
    T& operator()(std::int64_t i, std::int64_t j) { return values[static_cast<std::size_t>(j * rows + i)]; }

    std::int64_t rows;
    std::vector<T> values;
  };

  struct tables {
    table<std::int32_t> indices;
    table<double> reals;
  };

  /// What ties the blocks: that row's two elements, or for eigenvalues only the element beside the diagonal.
  struct link {
    double diagonal;
    double beside;
  };

  join(std::int64_t first_row, std::int64_t middle_row, std::int64_t end_row, bool squares)
      : first(first_row), middle(middle_row), end(end_row), squares_(squares) {}

  /// Sets aside the vectors that the link leaves as they are to within `epsilon`, and writes the problem of the rest.
  void deflate(const std::vector<vector_summary>& known, link tie, double epsilon, tables& out) {
    gather(known, tie);
    const double tolerance = 2 * epsilon;
    std::vector<row> poles, deflated;
    if (first == middle || middle == end) {
      deflated = rows_;
    } else if (squares_) {
      deflate_squares(tolerance, poles, deflated, out);
    } else {
      deflate_sums(tolerance, poles, deflated, out);
    }
    poles_ = static_cast<std::int64_t>(poles.size());
    rows_ = std::move(poles);
    rows_.insert(rows_.end(), deflated.begin(), deflated.end());
    write(out);
  }

  /// Takes the roots from the table, and sorts the new vectors: eigenvalues ascend, and singular values descend.
  void conclude(std::vector<vector_summary>& known, tables& solved) {
    namespace column = primitives::secular;
    for (std::int64_t i = first; i < first + poles_; ++i) {
      const auto read = [&](std::int64_t which) { return solved.reals(i, which); };
      const double base = read(column::base), shift = read(column::shift);
      at(i).summary = {squares_ ? std::sqrt(base * base + shift) : base + shift, read(column::new_top),
                       read(column::new_bottom)};
    }
    std::vector<std::int64_t> order(rows_.size());
    std::iota(order.begin(), order.end(), first);
    std::stable_sort(order.begin(), order.end(), [this](std::int64_t i, std::int64_t j) {
      return squares_ ? at(j).summary.value < at(i).summary.value : at(i).summary.value < at(j).summary.value;
    });
    std::int64_t i = first;
    for (const std::int64_t source : order) {
      solved.indices(i, column::source) = static_cast<std::int32_t>(source);
      vector_summary& made = known[static_cast<std::size_t>(i++)] = at(source).summary;
      made.value = std::ldexp(made.value, exponent_);
    }
  }

  std::int64_t first;
  std::int64_t middle;
  std::int64_t end;

 private:
  struct row {
    vector_summary summary;
    double weight;
    std::int64_t slot;
  };

  row& at(std::int64_t i) { return rows_[static_cast<std::size_t>(i - first)]; }

  /// Scales the problem by a power of two, so that its largest number is from 1/2 to 1.
  void gather(const std::vector<vector_summary>& known, link tie) {
    double largest = std::max(std::abs(tie.beside), squares_ ? std::abs(tie.diagonal) : 0);
    for (std::int64_t i = first; i < end; ++i) {
      rows_.push_back({known[static_cast<std::size_t>(i)], 0, i});
      largest = std::max(largest, std::abs(at(i).summary.value));
    }
    if (first == middle || middle == end) return;
    std::frexp(largest, &exponent_);
    const double beside = std::ldexp(tie.beside, -exponent_);
    const double before = squares_ ? std::ldexp(tie.diagonal, -exponent_) : std::sqrt(std::abs(beside));
    const double after = squares_ ? beside : std::copysign(before, beside);
    reach_ = squares_ ? 1 : before * std::sqrt(2.0);
    for (row& each : rows_) {
      double& inner = each.slot < middle ? each.summary.bottom : each.summary.top;
      each.weight = inner * (each.slot < middle ? before : after);
      inner = 0;
      each.summary.value = std::ldexp(each.summary.value, -exponent_);
    }
  }

  void sort_rows() {
    std::stable_sort(rows_.begin(), rows_.end(),
                     [](const row& a, const row& b) { return a.summary.value < b.summary.value; });
  }

  void deflate_sums(double tolerance, std::vector<row>& poles, std::vector<row>& deflated, tables& out) {
    sort_rows();
    for (row each : rows_) {
      if (std::abs(each.weight) * reach_ <= tolerance) {
        deflated.push_back(each);
        continue;
      }
      if (!poles.empty()) {
        // The rotation that takes one weight to zero leaves this much beside the diagonal.
        row& last = poles.back();
        const double squared = last.weight * last.weight + each.weight * each.weight;
        const double gap = each.summary.value - last.summary.value;
        if (std::abs(gap * last.weight * each.weight) <= tolerance * squared) {
          const double moved = gap * last.weight * last.weight / squared;
          turn(each, last, out);
          last.summary.value += moved;
          each.summary.value -= moved;
          deflated.push_back(last);
          poles.pop_back();
        }
      }
      poles.push_back(each);
    }
  }

  /// The two null vectors become one that stays null, and the pole at 0.
  void deflate_squares(double tolerance, std::vector<row>& poles, std::vector<row>& deflated, tables& out) {
    row null = rows_.back(), origin = at(middle - 1);
    turn(origin, null, out);
    rows_.pop_back();
    rows_.erase(rows_.begin() + (middle - 1 - first));
    sort_rows();
    for (row each : rows_) {
      if (std::abs(each.weight) <= tolerance) {
        deflated.push_back(each);
        continue;
      }
      each.summary.value = std::max(each.summary.value, tolerance / 2);
      if (!poles.empty() && each.summary.value - poles.back().summary.value <= tolerance) {
        turn(each, poles.back(), out);
        deflated.push_back(poles.back());
        poles.pop_back();
      }
      poles.push_back(each);
    }
    if (poles.empty() && std::abs(origin.weight) <= tolerance) {
      deflated.push_back(origin);
    } else {
      origin.weight = std::copysign(std::max(std::abs(origin.weight), tolerance), origin.weight);
      poles.insert(poles.begin(), origin);
    }
    deflated.push_back(null);
  }

  /// Rotates two vectors so that `kept` has the weight of both.
  void turn(row& kept, row& emptied, tables& out) {
    namespace column = primitives::secular;
    // A weight that is negligible may be subnormal, and then has too few digits for a rotation.
    const bool moves = std::abs(emptied.weight) > 0x1p-200;
    const double length = moves ? std::hypot(kept.weight, emptied.weight) : kept.weight;
    const double c = moves ? kept.weight / length : 1, s = moves ? emptied.weight / length : 0;
    const vector_summary p = kept.summary, q = emptied.summary;
    kept = {{p.value, c * p.top + s * q.top, c * p.bottom + s * q.bottom}, length, kept.slot};
    emptied = {{q.value, c * q.top - s * p.top, c * q.bottom - s * p.bottom}, 0, emptied.slot};
    const std::int64_t t = first + turns_++;
    out.indices(t, column::turned_from) = static_cast<std::int32_t>(kept.slot);
    out.indices(t, column::turned_to) = static_cast<std::int32_t>(emptied.slot);
    out.reals(t, column::cosine) = c;
    out.reals(t, column::sine) = s;
  }

  void write(tables& out) {
    namespace column = primitives::secular;
    for (std::int64_t i = first; i < end; ++i) {
      const auto note = [&](std::int64_t which, std::int64_t value) {
        out.indices(i, which) = static_cast<std::int32_t>(value);
      };
      note(column::first, first);
      note(column::middle, middle);
      note(column::end, end);
      note(column::count, poles_);
      note(column::turns, turns_);
      note(column::slot, at(i).slot);
      out.reals(i, column::pole) = at(i).summary.value;
      out.reals(i, column::weight) = at(i).weight;
      out.reals(i, column::top) = at(i).summary.top;
      out.reals(i, column::bottom) = at(i).summary.bottom;
    }
  }

  bool squares_;
  std::vector<row> rows_;
  int exponent_ = 0;
  double reach_ = 0;  ///< how much a weight of 1 changes the matrix
  std::int64_t poles_ = 0;
  std::int64_t turns_ = 0;
};

}  // namespace kiln::algorithms
