#pragma once

#include <cstdint>

#include <kiln/algorithms/kernel.hpp>
#include <kiln/primitives/cooperative_lu_panel.hpp>
#include <kiln/primitives/lu_panel.hpp>

namespace kiln::algorithms {

/// Gives each panel of one matrix to the cooperative primitive, if that is offered and takes it, and otherwise to the
/// plain one.
class lu_panels {
 public:
  lu_panels(const array& A, bool may_cooperate) : where_(A.where()), type_(A.type()) {
    if (!may_cooperate || A.rows() <= cooperative::least_height) return;
    const kernel<cooperative> offered(A);
    if (!offered) return;
    tallest_ = offered->tallest();
    post_ = packed_workspace(where_, element_type::int64, offered->post_words());
    runtime::zero(post_.ref);
  }

  /// The most columns that a panel of this height may have.
  std::int64_t width(std::int64_t height) const {
    return cooperates(height) ? kernel<cooperative>(where_, type_)->width() : plain(height)->width();
  }

  /// Returns whether it has exchanged the panel's own rows.
  bool factor(const array& panel, const array& pivots, std::int64_t corner, std::int64_t border) const {
    if (cooperates(panel.rows())) {
      kernel<cooperative>(where_, type_)(panel, pivots, corner, border, post_);
      return false;
    }
    const kernel<primitives::lu_panel> one_group = plain(panel.rows());
    one_group(panel, pivots, corner, border);
    return one_group->exchanges_own_rows();
  }

  /// Whether the factors are spoilt. It waits if any panel may have been cooperative.
  bool stalled() const { return tallest_ > 0 && value_of(post_.slice(0, 1)).real() != 0; }

 private:
  using cooperative = primitives::cooperative_lu_panel;

  bool cooperates(std::int64_t height) const { return height <= tallest_; }

  kernel<primitives::lu_panel> plain(std::int64_t height) const {
    return {where_, type_, primitives::lu_panel::variant_for(height)};
  }

  context where_;
  element_type type_;
  std::int64_t tallest_ = 0;
  array post_;
};

}  // namespace kiln::algorithms
