#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>

#include <kiln/context/context.hpp>
#include <kiln/expr/lowering.hpp>
#include <kiln/runtime/execute.hpp>

namespace kiln::expr {

KILN_DECL std::shared_ptr<container_tracker> tracker_of(runtime::array_ref& container,
                                                        std::shared_ptr<container_tracker>& known) {
  // Threads may make statements for one container.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (known == nullptr) known = std::make_shared<container_tracker>(container);
  return known;
}

/// Whether two arrays, with the containers that they came from, are parts of one array.
inline bool same_array(const runtime::array_ref& a, const void* a_origin, const runtime::array_ref& b,
                       const void* b_origin) {
  return a.memory == b.memory && (a.memory != nullptr || a_origin == b_origin);
}

KILN_DECL void lowering::use(const std::shared_ptr<runtime::engine>& owner) {
  if (owner == nullptr) return;
  if (engine_ != nullptr && *engine_ != owner) runtime::refuse_mixed_contexts();
  engine_ = &owner;
}

KILN_DECL const std::shared_ptr<runtime::engine>& lowering::engine() {
  if (engine_ == nullptr) engine_ = &detail::access::engine(default_context());
  return *engine_;
}

/// What `part` stands for once the earlier statements have run.
KILN_DECL const runtime::array_ref& lowering::current(const runtime::array_ref& part, const void* origin,
                                                      bool is_whole) {
  for (std::size_t n = replaced_; n-- > 0;) {
    const replacement& earlier = replacements_[n];
    if (!same_array(*earlier.container, earlier.container, part, origin)) continue;
    if (!is_whole) {
      throw shape_error(
          "a view was taken of a container that an earlier statement of the same fuse resizes; give the container its "
          "shape first");
    }
    return earlier.fresh;
  }
  if (part.memory != nullptr) use(runtime::owner_of(*part.memory));
  return part;
}

KILN_DECL const runtime::array_ref& lowering::current(const array_leaf& leaf) {
  for (const kept_destination* const target : outdated_.items()) {
    const array_leaf& made = target->made.view;
    if (!same_array(made.part, made.origin, leaf.part, leaf.origin)) continue;
    if (!leaf.is_whole) {
      throw shape_error(
          "a kept statement has a view of a container that has been given another shape since; make the statement "
          "again");
    }
    const runtime::array_ref& container = target->container->container();
    return current(container, &container, true);
  }
  return current(leaf.part, leaf.origin, leaf.is_whole);
}

KILN_DECL void lowering::expect(const kept_destination& target) {
  if (target.container == nullptr) return;
  const runtime::array_ref& container = target.container->container();
  if (!same_array(container, &container, target.made.view.part, target.made.view.origin)) outdated_.append(&target);
}

KILN_DECL void lowering::assign_kept(const kept_destination& target, ir::node_id source) {
  if (target.container == nullptr) return assign(target.made, source);
  assign({.container = &target.container->container(), .by_rows = target.made.by_rows}, source);
}

KILN_DECL ir::node_id lowering::load(const array_leaf& leaf, bool is_scalar) {
  const runtime::array_ref& part = current(leaf);
  has_empty_batch = has_empty_batch || leaf.is_empty_batch;
  if (!is_scalar) return builder.load(part.at);
  if (part.memory == nullptr) throw error("a scalar that has been moved from has no value");
  return builder.load_scalar(part.at);
}

KILN_DECL ir::node_id lowering::sparse_product(ir::element_type type, const sparse_leaf& A, ir::node_id right) {
  if (A.offsets.memory != nullptr) use(runtime::owner_of(*A.offsets.memory));
  const auto part = [this](const runtime::array_ref& array) { return builder.load(array.at); };
  const std::array parts{
      part(A.offsets), part(A.columns), part(A.tiles), part(A.values),
      builder.host_scalar(ir::parameter_holding(std::int64_t{A.has_long_rows}, ir::element_type::int64))};
  return builder.sparse_product(type, A.rows, A.cols, parts, right);
}

KILN_DECL void lowering::assign(const destination& target, ir::node_id source) {
  const runtime::array_ref& old =
      target.container == nullptr ? current(target.view) : current(*target.container, target.container, true);
  if (builder.has_fractions() && !detail::access::make<context>(engine()).device().supports_double())
    builder.make_fractions_float();
  if (target.container == nullptr) return builder.assign(old.at, source, target.region);
  if (old.at.rows == 0 && old.at.cols == 0) builder.require_shape(source, "an empty matrix as a destination");
  const runtime::array_shape shape{target.is_for_host ? ir::arithmetic_type(builder.type(source)) : old.at.type,
                                   builder.rows(source, old.at.rows), builder.cols(source, old.at.cols),
                                   target.by_rows};
  if (old.memory != nullptr && shape.rows == old.at.rows && shape.cols == old.at.cols)
    return builder.assign(old.at, source);
  replacement& next = replacements_[replaced_];
  next = {target.container,
          goal_ == purpose::run ? runtime::allocate(engine(), shape) : runtime::placeholder(engine(), shape)};
  ++replaced_;
  builder.assign(next.fresh.at, source);
}

KILN_DECL void lowering::run() {
  runtime::execute(*engine(), builder.finished());
  for (std::size_t n = 0; n < replaced_; ++n) *replacements_[n].container = std::move(replacements_[n].fresh);
}

KILN_DECL explanation lowering::explain() { return runtime::explain(*engine(), builder.finished()); }

}  // namespace kiln::expr
