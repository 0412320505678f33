#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include <kiln/ir/builder.hpp>
#include <kiln/ir/rewriting.hpp>
#include <kiln/planner/planner.hpp>
#include <kiln/runtime/kernel_choice.hpp>

// Kernels that are written without any array or driver.
namespace kiln::tools {

/// The plan of a short statement of one of the generator's kinds.
inline ir::plan plain_plan(std::string_view kind, ir::element_type type) {
  namespace kinds = generator::kinds;
  using ir::opcode;
  constexpr std::int64_t side = 256;
  ir::builder_memory<32, 1> room;
  ir::builder out(room);
  std::array<char, 7> memories{};
  std::size_t used = 0;
  const auto array = [&](std::int64_t rows, std::int64_t cols, bool by_rows = false) {
    const ir::operand made =
        ir::by_columns(&memories.at(used++), type, rows, cols, kind == kinds::matrix_saxpy ? 2 * rows : rows);
    return by_rows ? ir::transposed(made) : made;
  };
  const auto matrix = [&](bool by_rows = false) { return out.load(array(side, side, by_rows)); };
  const auto vector = [&] { return out.load(array(side, 1)); };
  const auto apply = [&](opcode op, ir::node_id x, ir::node_id y) {
    return out.element_wise(op, type, ir::inputs(x, y));
  };
  const auto sum = [&](opcode scope, ir::node_id terms) { return out.reduce(scope, ir::reducer::sum, type, terms); };

  const bool is_tt = kind == kinds::matrix_product_tt;
  const bool is_sweep = kind == kinds::line_sweep;
  const ir::node_id A = matrix(is_tt || is_sweep || kind == kinds::matrix_product_tn || kind == kinds::matrix_vector_t);
  if (kinds::is_product(kind) || kind == kinds::residue_product) {
    const ir::node_id B = matrix(is_tt || kind == kinds::matrix_product_nt);
    out.assign(array(side, side), out.product(type, A, B));
  } else if (generator::is_of_lines(kind)) {
    const ir::node_id x = vector();
    out.assign(array(side, 1), out.product(type, A, x));
  } else if (kind == kinds::sparse_product) {
    const auto indices = [&](std::int64_t count) {
      return out.load(ir::by_columns(&memories.at(used++), ir::element_type::int32, count, 1, count));
    };
    const std::array parts{indices(side + 1), indices(side), indices(4), vector(),
                           out.host_scalar(ir::parameter_holding(std::int64_t{0}, ir::element_type::int64))};
    const ir::node_id x = vector();
    out.assign(array(side, 1), out.sparse_product(type, side, side, parts, x));
  } else if (kind == kinds::scalar_reduction) {
    const ir::node_id terms = apply(opcode::multiply, A, matrix());
    out.assign(array(1, 1), sum(opcode::reduce_all, terms));
  } else if (is_sweep) {
    out.assign(array(side, side, true), apply(opcode::subtract, A, out.each_col(sum(opcode::reduce_rows, A))));
  } else if (kind == kinds::scan) {
    out.assign(array(side, side), out.scan(ir::reducer::sum, type, A));
  } else {
    const ir::node_id value = apply(opcode::add, A, apply(opcode::multiply, A, matrix()));
    out.assign(array(side, side), value, kind == kinds::rank_update ? ir::triangle::lower : ir::triangle::none);
  }
  planner::form form;
  ir::rewriter rewriter;
  form.describe(rewriter.rewritten(out.finished(), {}), false);
  return planner::make_plan(form, 64);
}

/// The kernels of that statement, for the reader's key and profile. Throws a profiles::objection.
inline std::unique_ptr<generator::routine> plain_routine(const opencl::device_info& device,
                                                         profiles::parameter_reader& read) {
  const profiles::profile_key key = read.key;
  // The builder would widen int32, so float stands in for it.
  const ir::plan plan =
      plain_plan(key.kind, key.type == ir::element_type::int32 ? ir::element_type::float32 : key.type);
  if (key.kind == generator::kinds::residue_product) {
    // Such a row serves as one for the matrix units.
    profiles::parameter_reader on_units({generator::kinds::matrix_unit_product, key.type, profiles::shape_class::large},
                                        read.given);
    return generator::generate(
        {plan, plan.steps.front(), on_units, runtime::limits_of(device), false, generator::unit_format::residues});
  }
  generator::request wanted{plan, plan.steps.front(), read, runtime::limits_of(device)};
  if (generator::is_on_units(key.kind)) {
    wanted.format = generator::unit_format_for(key.type, accuracy::standard, {256, 256, 256, 1, 1, 1 << 30, 0, 0});
    read.require(wanted.format != generator::unit_format::none, {"matrix units take no integers"});
  } else if (generator::key_of(plan, plan.steps.front(), {}).kind != key.kind) {
    throw error(detail::concat({"the plain statement for ", key.kind, " takes another kind of kernel"}));
  }
  return generator::generate(wanted);
}

}  // namespace kiln::tools
