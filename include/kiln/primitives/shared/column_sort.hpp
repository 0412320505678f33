#pragma once

#include <algorithm>
#include <kiln/generator/primitive.hpp>
#include <numeric>

namespace kiln::primitives {

inline constexpr const char* sort_copies_text = R"(
// A column in the arguments, or in the spare copy that the passes go back and forth with.
#define KEYS(in_spare, col) ((in_spare) ? (global real*)spare + (col) * length : keys + (col) * keys_col_stride)
#define ORDER(in_spare, col) ((in_spare) ? (global int*)((global real*)spare + cols * length) + (col) * length : order + (col) * order_col_stride)
)";

inline constexpr const char* precedes_text = R"(
// NaN comes last.
bool precedes(real a, real b) { return (a < b) | ((b != b) & (a == a)); }
)";

/// Whether `a` sorts before `b`.
inline bool precedes(ir::number a, ir::number b) {
  return a.real() < b.real() || (detail::is_nan(b) && !detail::is_nan(a));
}

inline void require_ordered_type(const generator::primitive_request& wanted) {
  wanted.parameters.require(!ir::is_complex(wanted.type()) && wanted.type() != ir::element_type::half,
                            {"it does not compute in ", ir::name_of(wanted.type())});
}

/// Sorts each column of `keys`, stably and with NaN last. The variant `with_order` also gives the row that each element
/// came from; otherwise `order` is empty. A column has fewer than 2^31 elements.
class column_sort : public generator::primitive {
 public:
  static constexpr std::string_view types = "int32,int64,float,double";

  enum position : std::uint8_t { keys, order };
  static constexpr auto arguments = std::to_array<ir::argument>({
      {"keys", ir::role::updated, ir::argument_type::element, ir::layout::contiguous_columns},
      {"order", ir::role::written, ir::argument_type::int32, ir::layout::contiguous_columns},
  });

  static constexpr std::int64_t with_order = 1;
  static constexpr std::array<std::int64_t, 2> variants{0, with_order};

  generator::host_call workload() const override { return example(1 << 20, 1); }

  void reference(generator::host_call& call) const override {
    const ir::host_array given = call[keys];
    std::vector<std::int64_t> rows(static_cast<std::size_t>(given.rows));
    for (std::int64_t j = 0; j < given.cols; ++j) {
      std::iota(rows.begin(), rows.end(), 0);
      std::stable_sort(rows.begin(), rows.end(),
                       [&](std::int64_t a, std::int64_t b) { return precedes(given(a, j), given(b, j)); });
      std::int64_t i = 0;
      for (const std::int64_t from : rows) {
        if (keeps_order_) call[order](i, j) = static_cast<double>(from);
        call[keys](i++, j) = given(from, j);
      }
    }
  }

  bool agrees(const generator::host_call& expected, const generator::host_call& found) const override {
    return expected[keys].values == found[keys].values && expected[order].values == found[order].values;
  }

 protected:
  explicit column_sort(const generator::primitive_request& wanted)
      : primitive(wanted), keeps_order_(wanted.variant == with_order), group_size_(wanted.parameters.group_size()) {
    require_ordered_type(wanted);
  }

  generator::primitive_text sort_text(const generator::primitive_request& wanted) const {
    generator::primitive_text text(wanted, group_size_);
    const char* const last = ir::is_floating(type) ? "NAN" : type == ir::element_type::int32 ? "INT_MAX" : "LONG_MAX";
    text.program.constants({{"KEEPS_ORDER", keeps_order_ ? 1 : 0}, {"LAST", last}});
    text.add(sort_copies_text);
    return text;
  }

  std::int64_t element_bytes() const { return static_cast<std::int64_t>(ir::size_of(type)) + (keeps_order_ ? 4 : 0); }

  generator::host_call example(std::int64_t rows, std::int64_t cols) const {
    ir::host_array values = ir::host_array::sample(type, rows, cols);
    for (ir::number& each : values.values) each *= 1024;
    return {values, keeps_order_ ? ir::host_array(rows, cols) : ir::host_array()};
  }

  bool keeps_order_;
  int group_size_;
};

}  // namespace kiln::primitives
