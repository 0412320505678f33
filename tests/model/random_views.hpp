#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <utility>
#include <vector>

#include "model/program.hpp"

namespace kiln::test::model {

/// SplitMix64, so that a seed names the same program with every standard library.
class dice {
 public:
  explicit dice(std::uint64_t seed) : state_(seed) {}

  std::size_t below(std::size_t count) {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27U) * 0x94d049bb133111eb;
    return (bits ^ bits >> 31U) % count;
  }
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(below(static_cast<std::size_t>(high - low + 1)));
  }
  bool percent(std::size_t chance) { return below(100) < chance; }

  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

 private:
  std::uint64_t state_;
};

/// A position in the sizes of a program. A form speaks only of these, so it can be run again at other sizes.
using side = std::size_t;
using sizes = std::array<std::int64_t, 3>;
inline constexpr side unit_side = 3;

/// Makes views in every layout, many of them repeats, transposes, lines or shifts of earlier ones.
/// `form` decides all that a kernel depends on, and `data` decides offsets, strides and values.
class random_views {
 public:
  random_views(dice& form, dice& data, sizes lengths) : form_(form), data_(data), lengths_(lengths) {
    for (element_type& type : palette_) type = ir::storable_types[form.below(ir::storable_types.size())];
  }

  std::int64_t length(side which) const { return which == unit_side ? 1 : lengths_[which]; }
  element_type type_of(const view& part) const { return types_[part.storage]; }
  element_type some_type() { return palette_[form_.percent(75) ? 0 : 1]; }

  view make(side rows, side cols) {
    for (int attempt = 0; attempt < 4 && !made_.empty(); ++attempt) {
      if (const std::optional<view> part = derived(made_[form_.below(made_.size())], rows, cols)) {
        return remember(*part, rows, cols);
      }
    }
    return remember(fresh(length(rows), length(cols), cols == unit_side), rows, cols);
  }

  /// Storages of small integers, which reach a few guard elements beyond all the views.
  std::vector<storage> filled() {
    std::vector<storage> all;
    for (const element_type type : types_) {
      std::int64_t low = 0;
      std::int64_t high = 0;
      for (const known& each : made_) {
        if (each.part.storage != all.size()) continue;
        for (const std::int64_t i : {std::int64_t{0}, each.part.rows - 1}) {
          for (const std::int64_t j : {std::int64_t{0}, each.part.cols - 1}) {
            low = std::min(low, each.part.place(i, j));
            high = std::max(high, each.part.place(i, j));
          }
        }
      }
      storage& next = all.emplace_back(storage{type, data_.between(1, 8) - low});
      next.cells.resize(static_cast<std::size_t>(next.origin + high + 17));
      for (number& cell : next.cells) cell = small_number(type);
    }
    return all;
  }

  number small_number(element_type type) {
    const auto real = static_cast<double>(data_.between(-3, 3));
    return {real, ir::is_complex(type) ? static_cast<double>(data_.between(-2, 2)) : 0};
  }

 private:
  struct known {
    view part;
    side rows;
    side cols;
  };

  /// The first element and strides of a view of this shape over the same elements as `old`, if there is one.
  std::optional<view> derived(const known& old, side rows, side cols) {
    view part = old.part;
    view turned = part;
    std::swap(turned.row_stride, turned.col_stride);
    const bool same = old.rows == rows && old.cols == cols;
    if (old.rows == cols && old.cols == rows && (!same || form_.percent(30))) return turned;
    if (same && form_.percent(20)) {
      part.first += form_.one_of({part.row_stride, -part.row_stride, part.col_stride, -part.col_stride});
    }
    if (same) return part;

    // A diagonal, a row, a column or an element.
    if (cols != unit_side || form_.percent(50)) return std::nullopt;
    if (rows == old.rows && rows == old.cols && form_.percent(50)) {
      part.row_stride += part.col_stride;
      return part;
    }
    if (rows == old.cols) return turned;
    return rows == old.rows || rows == unit_side ? std::optional(part) : std::nullopt;
  }

  view remember(view part, side rows, side cols) {
    part.rows = length(rows);
    part.cols = length(cols);
    made_.push_back({part, rows, cols});
    return part;
  }

  view fresh(std::int64_t rows, std::int64_t cols, bool is_vector) {
    view part{types_.size()};
    if (!types_.empty() && form_.percent(8)) {
      part.storage = form_.below(types_.size());
    } else {
      types_.push_back(some_type());
    }
    const bool by_rows = !is_vector && form_.percent(40);
    const std::int64_t step = form_.percent(75) ? 1 : form_.one_of({-1, 2, -3});
    const std::int64_t gap = form_.percent(50) ? 0 : data_.between(1, 5);
    const std::int64_t leading = std::max<std::int64_t>(by_rows ? cols : rows, 1) * std::abs(step) + gap;
    part.row_stride = by_rows ? leading : step;
    part.col_stride = by_rows ? step : leading;
    return part;
  }

  dice& form_;
  dice& data_;
  sizes lengths_;
  std::array<element_type, 2> palette_{};
  std::vector<element_type> types_;
  std::vector<known> made_;
};

}  // namespace kiln::test::model
