#pragma once

#include <kiln/expr/indexing.hpp>
#include <kiln/ordering/algorithms.hpp>

namespace kiln::expr {

/// Indices as int32, with -1 and a fault for each that is not below a count.
struct checked_rows {
  using kind = grammar::rules<>;
  static constexpr facts describe(facts indices, facts /*count*/) {
    return joined({indices}).with(element_type::int32);
  }

  static ir::node_id lower(lowering& out, facts known, ir::node_id indices, const sizes& count) {
    const ir::node_id checked = ir::checked_indices(out.builder, indices, count[0]);
    return out.builder.element_wise(ir::opcode::cast, known.type, ir::inputs(checked));
  }
};

template <bool Adds>
struct scattering {
  template <bool OfColumns, class View, class Indices, class Source>
  static void run(const View& whole, const Indices& indices, Source&& source) {
    using T = detail::host_type<ir::arithmetic_type(facts_of<View>.type)>;
    const auto by_rows = [](runtime::array_ref array) {
      if (OfColumns) array.at = ir::transposed(array.at);
      return array;
    };
    const runtime::array_ref to = by_rows(detail::access::ref(whole));
    const auto count = static_cast<std::int64_t>(indices.size());
    detail::require_short_line("writing through indices", std::max(to.at.rows, count));

    runtime::array_ref values;
    if constexpr (detail::stored_as<Source, T> && facts_of<Source>.rank == facts_of<View>.rank)
      values = by_rows(detail::access::ref(source));
    // Any other source is computed first. So is one of the wrong shape, for the sake of the message.
    if (values.memory == nullptr || values.at.rows != count || values.at.cols != to.at.cols) {
      values =
          runtime::borrow(detail::access::engine(whole.context()), {detail::element_type_of<T>, count, to.at.cols});
      expr::assign({.view = {by_rows(values)}},
                   source_for<facts_of<View>, facts_of<Source>.rank == rank::scalar>(std::forward<Source>(source)));
    }
    const vector<std::int32_t> rows(expr::apply<checked_rows>(indices, sizes_leaf({to.at.rows})), whole.context());
    detail::scatter_rows(to, detail::access::ref(rows), values, Adds);
  }
};

}  // namespace kiln::expr
