#pragma once

#include <kiln/primitives/shared/solver_text.hpp>
#include <kiln/primitives/shared/sparse_rows.hpp>

namespace kiln::primitives {

inline constexpr const char* sweep_levels_text = R"(
for (long level = first_level; level < end_level; ++level) {
  for (long n = starts[level] + get_global_id(0); n < starts[level + 1]; n += get_global_size(0)) {
    const long i = order[n];
    $row
  }
  SYNC(CLK_GLOBAL_MEM_FENCE);
}
)";

inline constexpr const char* sweep_alone_text = R"(
for (long n = 0; n < rows; ++n) {
  const long i = $i;
  $row
}
)";

inline constexpr const char* factor_row_text = R"(
for (int entry = offsets[i]; entry < diagonal[i]; ++entry) {
  const int k = columns[entry], own_end = offsets[i + 1], other_end = offsets[k + 1];
  const number multiplier = quotient(load(to, entry), divisor_of(load(to, diagonal[k])));
  store(to, entry, multiplier);
  // Whichever row is behind leaps to the other, so a long row costs little beside a short one.
  for (int own = entry + 1, other = diagonal[k] + 1; own < own_end && other < other_end;) {
    if (columns[own] < columns[other]) {
      own = first_from(columns, own + 1, own_end, columns[other]);
    } else if (columns[other] < columns[own]) {
      other = first_from(columns, other + 1, other_end, columns[own]);
    } else {
      store(to, own, minus_product(load(to, own), load(to, other++), multiplier));
      ++own;
    }
  }
}
)";

inline constexpr const char* lower_row_text = R"(
number rest = load(to, i);
ROLLED for (long entry = offsets[i], end = diagonal[i]; entry < end; ++entry) rest = minus_product(rest, load(to, columns[entry]), load(factors, entry));
store(to, i, rest);
)";

inline constexpr const char* upper_row_text = R"(
const long middle = diagonal[i];
number rest = load(to, i);
ROLLED for (long entry = offsets[i + 1] - 1; entry > middle; --entry) rest = minus_product(rest, load(to, columns[entry]), load(factors, entry));
store(to, i, quotient(rest, divisor_of(load(factors, middle))));
)";

/// The passes of an incomplete LU factorisation, in which a row needs those before it, or for `upper` those after it.
/// `factor` turns the values in `to` into the factors. The other two substitute in the vector `to`.
///
/// If `takes_levels()`, a call does some levels. `order` lists the rows by level, from `starts`, and no row needs
/// another of its own level. `widest` is the most rows in any of them. Otherwise a call does every row in turn.
class sparse_sweep final : public generator::primitive {
 public:
  static constexpr const char* name = "sparse_sweep";

  enum pass_kind : std::uint8_t { factor, lower, upper };
  enum position : std::uint8_t {
    to,
    factors,
    offsets,
    columns,
    diagonal,
    order,
    starts,
    first_level,
    end_level,
    widest,
    pass
  };
  static constexpr std::array arguments{run_argument("to", ir::role::updated),
                                        run_argument("factors"),
                                        index_argument("offsets"),
                                        index_argument("columns"),
                                        index_argument("diagonal"),
                                        index_argument("order"),
                                        index_argument("starts"),
                                        ir::argument{"first_level", ir::role::number},
                                        ir::argument{"end_level", ir::role::number},
                                        ir::argument{"widest", ir::role::number},
                                        ir::argument{"pass", ir::role::number}};

  static constexpr auto default_rows = std::to_array<profiles::default_row>({
      {profiles::device_type::gpu, "group_size=256"},
      {profiles::device_type::gpu, "group_size=64"},
  });

  explicit sparse_sweep(const generator::primitive_request& wanted)
      : primitive(wanted), group_size_(wanted.parameters.group_size()) {
    generator::primitive_text text = solver_text(wanted, group_size_, {first_from_text});
    const auto add_kernel = [&](const char* kernel, const char* row, const char* index) {
      text.finish(*this, text.frame({"rows"}), kernel,
                  generator::fill(takes_levels() ? sweep_levels_text : sweep_alone_text,
                                  {{"row", generator::fill(row)}}, {{"i", index}}));
    };
    add_kernel("factor_rows", factor_row_text, "n");
    add_kernel("substitute_lower", lower_row_text, "n");
    add_kernel("substitute_upper", upper_row_text, "rows - 1 - n");
  }

  bool takes_levels() const { return group_size_ > 1; }

  /// Several levels in a call go to one group, which suits those of up to so many rows.
  std::int64_t narrow_level() const { return 2 * std::int64_t{group_size_}; }

  void schedule(const generator::problem& call, generator::launcher& out) const override {
    const bool spreads = takes_levels() && call.integer(end_level) == call.integer(first_level) + 1;
    out.launch(static_cast<std::size_t>(call.integer(pass)),
               spreads ? detail::divide_up(call.integer(widest), group_size_) : 1, {call.arrays[diagonal].rows});
  }

  std::vector<generator::host_call> examples() const override {
    return {example(factor), example(lower), example(upper)};
  }

  void reference(generator::host_call& call) const override {
    const std::int64_t rows = call[diagonal].rows, which = call[pass].integer();
    for (std::int64_t n = 0; n < rows; ++n) {
      const std::int64_t i = which == upper ? rows - 1 - n : n, middle = call[diagonal].integer(i);
      const std::int64_t end = which == upper ? call[offsets].integer(i + 1) : middle;
      for (std::int64_t entry = which == upper ? middle + 1 : call[offsets].integer(i); entry < end; ++entry) {
        if (which == factor) {
          eliminate(call, i, entry);
        } else {
          call[to](i) -= call[factors](entry) * call[to](call[columns].integer(entry));
        }
      }
      if (which == upper) call[to](i) /= call[factors](middle);
    }
  }

 private:
  static void eliminate(generator::host_call& call, std::int64_t i, std::int64_t entry) {
    const std::int64_t k = call[columns].integer(entry), pivot = call[diagonal].integer(k);
    call[to](entry) /= call[to](pivot);
    for (std::int64_t other = pivot + 1; other < call[offsets].integer(k + 1); ++other) {
      for (std::int64_t own = entry + 1; own < call[offsets].integer(i + 1); ++own) {
        if (call[columns](own) == call[columns](other)) call[to](own) -= call[to](entry) * call[to](other);
      }
    }
  }

  /// Each three rows are a level.
  generator::host_call example(pass_kind which) const {
    constexpr std::int64_t levels = 7, rows = 3 * levels;
    const sample_rows A(type, rows);
    ir::host_array sequence(rows, 1), firsts(levels + 1, 1);
    for (std::int64_t n = 0; n < rows; ++n) sequence(n) = static_cast<double>(which == upper ? rows - 1 - n : n);
    for (std::int64_t n = 0; n <= levels; ++n) firsts(n) = static_cast<double>(3 * n);
    return {which == factor ? A.values : ir::host_array::sample(type, rows, 1, 2),
            A.values,
            A.offsets,
            A.columns,
            A.diagonal,
            sequence,
            firsts,
            0,
            levels,
            3,
            int{which}};
  }

  int group_size_;
};

}  // namespace kiln::primitives
