#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>

#include <kiln/detail/list.hpp>
#include <kiln/generator/blocked_product.hpp>
#include <kiln/generator/direct/direct_product.hpp>
#include <kiln/generator/element_wise.hpp>
#include <kiln/generator/image_product.hpp>
#include <kiln/generator/line_reduction.hpp>
#include <kiln/generator/line_sweep.hpp>
#include <kiln/generator/residues/residue_product.hpp>
#include <kiln/generator/scan.hpp>
#include <kiln/generator/sparse_product.hpp>
#include <kiln/generator/tiled_product.hpp>
#include <kiln/generator/units/unit_product.hpp>

namespace kiln::generator {

/// The type whose loads should fill a vector: the widest among the arrays that the step streams through.
inline ir::element_type streamed_type(const ir::plan& plan, const ir::step& work) {
  const bool has_lines = !work.lines.empty();
  const detail::list<ir::value_id> roots =
      has_lines ? ir::core_roots(work) : ir::joined(ir::body_roots(work), ir::targets(work.stores));
  const auto rank_of = [&plan](ir::value_id load) {
    return (plan.values[load].row != ir::axis::none ? 1 : 0) + (plan.values[load].col != ir::axis::none ? 1 : 0);
  };
  int highest_rank = 0;
  for (const ir::value_id load : plan.loads(roots)) highest_rank = std::max(highest_rank, rank_of(load));
  ir::element_type widest = ir::element_type::boolean;
  for (const ir::value_id load : plan.loads(roots)) {
    const ir::element_type type = plan.arrays[plan.values[load].leaf].type;
    const int rank = rank_of(load);
    if (rank != 0 && (rank == highest_rank || !has_lines) &&
        (widest == ir::element_type::boolean || ir::size_of(type) > ir::size_of(widest)))
      widest = type;
  }
  return widest == ir::element_type::boolean ? ir::element_type::float32 : widest;
}

/// The row of the profile database that tunes a step.
inline profiles::profile_key key_of(const ir::plan& plan, const ir::step& work, variant chosen) {
  if (work.core == ir::core_kind::product) {
    const bool left_plain = product_operand(plan, work, !chosen.flipped).lines_contiguous;
    const bool right_plain = !product_operand(plan, work, chosen.flipped).lines_contiguous;
    const std::string_view which = left_plain ? (right_plain ? kinds::matrix_product_nn : kinds::matrix_product_nt)
                                              : (right_plain ? kinds::matrix_product_tn : kinds::matrix_product_tt);
    return {which, work.product_type, chosen.shape};
  }
  if (work.core == ir::core_kind::sparse) return {kinds::sparse_product, work.product_type};
  const ir::element_type type = streamed_type(plan, work);
  if (work.core == ir::core_kind::scan) return {kinds::scan, plan.values[work.lines.front().term].type};
  if (work.core == ir::core_kind::sweep) return {kinds::line_sweep, type};
  if (work.core == ir::core_kind::lines) {
    const bool across = plan.contiguous_axis(ir::core_roots(work), ir::axis::j) == ir::axis::i;
    return {across ? kinds::matrix_vector_n : kinds::matrix_vector_t, type};
  }
  if (!work.totals.empty()) return {kinds::scalar_reduction, type};
  if (ir::region_of(work) != ir::triangle::none) return {kinds::rank_update, type};
  return {traversal(plan, work).one_run ? kinds::vector_saxpy : kinds::matrix_saxpy, type};
}

/// A generator of kernels for steps.
struct family {
  std::string_view name;
  bool (*serves)(std::string_view kind);
  void (*read_parameters)(profiles::parameter_reader&);
  routine* (*generate)(const request&);
};

template <class Routine, class Parameters>
constexpr family family_named(std::string_view name, bool (*serves)(std::string_view)) {
  return {name, serves, [](profiles::parameter_reader& read) { static_cast<void>(Parameters(read)); },
          [](const request& wanted) -> routine* { return new Routine(wanted); }};
}

constexpr bool is_of_lines(std::string_view kind) { return kind.starts_with("matrix_vector"); }
constexpr bool is_sweep(std::string_view kind) { return kind == kinds::line_sweep; }
constexpr bool is_scan(std::string_view kind) { return kind == kinds::scan; }
constexpr bool is_sparse(std::string_view kind) { return kind == kinds::sparse_product; }
constexpr bool is_of_elements(std::string_view kind) {
  return !is_of_lines(kind) && !is_sweep(kind) && !is_scan(kind) && !is_sparse(kind) && !kinds::is_product(kind);
}
constexpr bool is_on_units(std::string_view kind) { return kind == kinds::matrix_unit_product; }
constexpr bool is_portable_product(std::string_view kind) { return kinds::is_product(kind) && !is_on_units(kind); }

/// Only products have several, among which a profile chooses by name.
inline constexpr std::array families{
    family_named<element_wise_routine, streaming_parameters>("", is_of_elements),
    family_named<line_reduction_routine, streaming_parameters>("", is_of_lines),
    family_named<line_sweep_routine, streaming_parameters>("", is_sweep),
    family_named<scan_routine, streaming_parameters>("", is_scan),
    family_named<sparse_product_routine, streaming_parameters>("", is_sparse),
    family_named<blocked_product_routine, blocked_parameters>("blocked", is_portable_product),
    family_named<tiled_product_routine, tiled_parameters>("tiled", is_portable_product),
    family_named<direct_product_routine, direct_parameters>("direct", kinds::is_product),
    family_named<image_product_routine, image_parameters>("image", is_portable_product),
    family_named<image_product_routine, image_parameters>("image_subgroup", is_portable_product),
    family_named<unit_product_routine, unit_parameters>("warp", is_on_units),
    family_named<unit_product_routine, unit_parameters>("warpgroup", is_on_units),
};

inline const family& family_for(std::string_view kind, const profiles::profile& settings) {
  for (const family& each : families) {
    if (each.serves(kind) && (each.name.empty() || each.name == family_of(settings))) return each;
  }
  throw profiles::objection{concat({"family ", detail::printable(family_of(settings)), " cannot serve ", kind})};
}

/// The tile of a row whose speed the model can predict.
inline tile_shape modelled_tile(profiles::parameter_reader& read) {
  const std::string_view name = family_of(read.given);
  if (name == "direct") return direct_parameters(read).tile();
  if (name == "tiled") return tiled_parameters(read).tile();
  read.require(name.starts_with("warp"), {"family ", name, " has no model, and so no row of the class 'modelled'"});
  const unit_parameters packed(read);
  return {unit_tile_lines, packed.cols, packed.depth};
}

/// Lowers a step to OpenCL, with the family that its kind and profile name.
inline std::unique_ptr<routine> generate(const request& wanted) {
  if (wanted.format == unit_format::residues) return std::make_unique<residue_product_routine>(wanted);
  return std::unique_ptr<routine>(family_for(wanted.key().kind, wanted.parameters.given).generate(wanted));
}

}  // namespace kiln::generator
