#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include <kiln/detail/list.hpp>
#include <kiln/ir/sparse_layout.hpp>
#include <kiln/runtime/trial/estimate.hpp>

namespace kiln::runtime {

/// The sum of `count` products. This loop is most of a trial's arithmetic, so it is optimised.
inline estimate inner_product(const estimate* left, const estimate* right, std::size_t count, double slack) {
  double real = 0;
  double imaginary = 0;
  double radius = 0;
  for (std::size_t k = 0; k < count; ++k) {
    if (!left[k].is_known || !right[k].is_known) return estimate::unknown();
    const number a = left[k].value;
    const number b = right[k].value;
    real += a.real() * b.real() - a.imag() * b.imag();
    imaginary += a.real() * b.imag() + a.imag() * b.real();
    const double a_size = std::abs(a.real()) + std::abs(a.imag()) + left[k].radius;
    const double b_size = std::abs(b.real()) + std::abs(b.imag()) + right[k].radius;
    radius += left[k].radius * b_size + right[k].radius * a_size + slack * a_size * b_size;
  }
  return {{real, imaginary}, radius};
}

/// An operand on the host. Its elements lie as the device's do.
struct estimated_array {
  ir::operand at{};
  detail::list<estimate> elements;
};

/// Runs one step on the host, as ir::step defines it.
class host_step {
 public:
  /// Every extent but zero and one is `side`. A product's terms may be off by `product_slack` of their size.
  host_step(const ir::plan& plan, const ir::step& work, detail::list<estimated_array>& arrays, std::int64_t side,
            double product_slack)
      : plan_(plan),
        work_(work),
        arrays_(arrays),
        side_(side),
        product_slack_(product_slack),
        found_(plan.values.size()),
        results_(plan.arrays.size()),
        nested_(plan.values.size()) {}

  std::int64_t extent(std::size_t id) const { return id <= ir::extent_one ? static_cast<std::int64_t>(id) : side_; }

  static number parameter(std::size_t slot, ir::element_type type) {
    return {static_cast<double>(2 + slot % 2), ir::is_complex(type) ? 1.0 : 0.0};
  }

  void run() {
    const std::int64_t rows = extent(work_.rows);
    const auto depth = static_cast<std::size_t>(extent(work_.depth));
    const detail::list<estimate> left = table(work_.left, 0, rows);
    const detail::list<estimate> right = table(work_.right, 0, extent(work_.cols));
    detail::list<estimate> running(static_cast<std::size_t>(side_));
    detail::list<detail::list<estimate>> terms(work_.totals.size());

    const detail::list<ir::value_id> body = plan_.needed(ir::joined(ir::body_roots(work_), ir::targets(work_.stores)));
    for (std::int64_t place = 0; place < rows * extent(work_.cols); ++place) {
      const std::int64_t i = place / extent(work_.cols);
      const std::int64_t j = place % extent(work_.cols);
      if (work_.core == ir::core_kind::product) {
        results_[work_.product_key] = inner_product(&left[static_cast<std::size_t>(i) * depth],
                                                    &right[static_cast<std::size_t>(j) * depth], depth, product_slack_);
      }
      if (work_.core == ir::core_kind::sparse) results_[work_.product_key] = sparse_row(i, j);
      if (work_.core == ir::core_kind::scan)
        scan_on(running[static_cast<std::size_t>(work_.scanned == ir::axis::i ? j : i)], i, j);
      for (std::size_t n = 0; j == 0 && work_.core != ir::core_kind::scan && n < work_.lines.size(); ++n)
        reduce(work_.lines[n], table(work_.lines[n].term, i, i + 1).begin(), depth);
      evaluate(body, i, j);
      for (std::size_t n = 0; n < terms.size(); ++n) terms[n].push_back(found_[work_.totals[n].term]);
      write(work_.stores);
    }
    for (std::size_t n = 0; n < terms.size(); ++n) reduce(work_.totals[n], terms[n].begin(), terms[n].size());
    evaluate(plan_.needed(ir::sources(work_.finish)), 0, 0);
    write(work_.finish);
  }

 private:
  /// A value at each depth of each line.
  detail::list<estimate> table(ir::value_id root, std::int64_t first_line, std::int64_t end_line) {
    detail::list<estimate> all;
    const detail::list<ir::value_id> needed = plan_.needed({root});
    for (std::int64_t place = first_line * extent(work_.depth);
         root != ir::no_value && place < end_line * extent(work_.depth); ++place) {
      evaluate(needed, place / extent(work_.depth), place % extent(work_.depth));
      all.push_back(found_[root]);
    }
    return all;
  }

  std::int64_t index(ir::axis which) const {
    return which == ir::axis::i ? i_ : which == ir::axis::j ? j_ : which == ir::axis::k ? k_ : 0;
  }

  estimate& element(const ir::value& load) {
    estimated_array& array = arrays_[load.leaf];
    if (load.op == ir::opcode::indexed)
      return array.elements[static_cast<std::size_t>(found_[load.in[0]].value.real())];
    return array.elements[static_cast<std::size_t>(index(load.row) * array.at.row_stride +
                                                   index(load.col) * array.at.col_stride)];
  }

  void evaluate(const detail::list<ir::value_id>& needed, std::int64_t i, std::int64_t j) {
    i_ = i;
    j_ = j;
    for (const ir::value_id id : needed) found_[id] = evaluated(plan_.values[id]);
  }

  void scan_on(estimate& so_far, std::int64_t i, std::int64_t j) {
    const ir::reduction& what = work_.lines.front();
    detail::list<ir::value_id>& needed = nested_[what.term];
    if (needed.empty()) needed = plan_.needed({what.term});
    evaluate(needed, i, j);
    const ir::element_type type = plan_.values[what.term].type;
    const estimate& term = found_[what.term];
    if (index(work_.scanned) == 0) {
      so_far = term;
    } else if (what.kind == ir::reducer::sum) {
      so_far = added(so_far, term, 4 * slack_of(type));
    } else {
      so_far = inner_product(&so_far, &term, 1, slack_of(type));
    }
    results_[what.key] = so_far = in_range(so_far, type);
  }

  estimate sparse_row(std::int64_t i, std::int64_t j) {
    const auto index_in = [this](ir::sparse::part which, std::int64_t place) {
      const estimated_array& indices = arrays_[plan_.values[work_.arguments[which]].leaf];
      return static_cast<std::int64_t>(indices.elements[static_cast<std::size_t>(place)].value.real());
    };
    detail::list<ir::value_id>& needed = nested_[work_.left];
    if (needed.empty()) needed = plan_.needed({work_.left});
    estimate sum;
    for (k_ = index_in(ir::sparse::offsets, i); k_ < index_in(ir::sparse::offsets, i + 1); ++k_) {
      evaluate(needed, index_in(ir::sparse::columns, k_), j);
      sum = added(sum, found_[work_.left], 8 * slack_of(work_.product_type));
    }
    k_ = 0;
    return sum;
  }

  estimate nested_product(const ir::value& product) {
    detail::list<ir::value_id>& needed = nested_[product.in[0]];
    if (needed.empty()) needed = plan_.needed({product.in[0]});
    estimate sum;
    for (k_ = product.detail == ir::nested_in_a_loop ? extent(product.leaf) : product.detail; k_-- > 0;) {
      evaluate(needed, i_, j_);
      sum = added(sum, found_[product.in[0]], 8 * slack_of(product.type));
    }
    k_ = 0;
    return in_range(sum, product.type);
  }

  static estimate added(const estimate& sum, const estimate& term, double slack) {
    return {sum.value + term.value, sum.radius + term.radius + slack * size_of(term.value),
            sum.is_known && term.is_known};
  }

  estimate evaluated(const ir::value& current) {
    switch (current.op) {
      case ir::opcode::load: return element(current);
      case ir::opcode::indexed: return found_[current.in[0]].is_known ? element(current) : estimate::unknown();
      case ir::opcode::stride: {
        const ir::operand& at = arrays_[current.leaf].at;
        return {static_cast<double>(current.detail == 0 ? at.row_stride : at.col_stride)};
      }
      case ir::opcode::parameter: return {parameter(current.leaf, current.type)};
      case ir::opcode::index: return {static_cast<double>(index(current.row))};
      case ir::opcode::extent: return {static_cast<double>(extent(current.leaf))};
      case ir::opcode::zero: return {};
      case ir::opcode::product: return nested_product(current);
      case ir::opcode::result: return in_range(results_[current.leaf], current.type);
      default: break;
    }
    std::array<estimate, 3> in{};
    std::array<ir::element_type, 3> types{};
    std::size_t count = 0;
    for (; count < 3 && current.in[count] != ir::no_value; ++count) {
      in[count] = found_[current.in[count]];
      types[count] = plan_.values[current.in[count]].type;
    }
    return estimate_of(current, in, types, count);
  }

  void write(const detail::list<ir::store>& stores) {
    for (const ir::store& each : stores) {
      if (each.region == (i_ > j_ ? ir::triangle::upper : ir::triangle::lower) && i_ != j_) continue;
      const ir::value& target = plan_.values[each.target];
      const bool is_half = plan_.arrays[target.leaf].type == ir::element_type::half;
      const ir::value rounding{.op = ir::opcode::round_to_half, .type = target.type};
      element(target) = is_half ? estimate_of(rounding, {found_[each.source]}, {target.type}, 1) : found_[each.source];
    }
  }

  void reduce(const ir::reduction& what, const estimate* terms, std::size_t count) {
    using ir::reducer;
    const double slack = 4 * slack_of(plan_.values[what.term].type);
    estimate sum;
    double squares = 0;
    double blur = 0;
    std::size_t best = 0;
    for (std::size_t k = 0; k < count; ++k) {
      sum = added(sum, terms[k], slack);
      squares += terms[k].value.real() * terms[k].value.real() + terms[k].value.imag() * terms[k].value.imag();
      blur = std::max(blur, terms[k].radius);
      const double lead = terms[k].value.real() - terms[best].value.real();
      if (ir::seeks_least(what.kind) ? lead < 0 : lead > 0) best = k;
    }
    estimate& result = results_[what.key] = sum;
    if (what.kind == reducer::mean) {
      result.value /= static_cast<double>(count);
      result.radius /= static_cast<double>(count);
    } else if (what.kind == reducer::norm) {
      result.value = std::sqrt(squares);
    } else if (ir::finds_index(what.kind)) {
      result = {static_cast<double>(best), 0, sum.is_known};
      for (std::size_t k = 0; k < count && blur != 0; ++k)
        result.is_known = result.is_known && (k == best || size_of(terms[k].value - terms[best].value) > 2 * blur);
    } else if (what.kind != reducer::sum && what.kind != reducer::inner_product) {
      result = {terms[best].value, blur, sum.is_known};
    }
  }

  const ir::plan& plan_;
  const ir::step& work_;
  detail::list<estimated_array>& arrays_;
  std::int64_t side_;
  double product_slack_;
  std::int64_t i_ = 0;
  std::int64_t j_ = 0;
  std::int64_t k_ = 0;
  detail::list<estimate> found_;                     ///< by value, at (i_, j_)
  detail::list<estimate> results_;                   ///< by key
  detail::list<detail::list<ir::value_id>> nested_;  ///< what the term of a nested product or a scan needs
};

}  // namespace kiln::runtime
