#pragma once

#include <cstddef>
#include <span>

#include <kiln/detail/config.hpp>
#include <kiln/detail/list.hpp>
#include <kiln/ir/plan.hpp>
#include <kiln/planner/values.hpp>

namespace kiln::planner {

/// Appends steps to a plan, merging each into an earlier one wherever the results stay those of running in order.
/// All fusion happens here: an epilogue is a step that merges into its product, after which the temporary is unread.
class step_fuser {
 public:
  step_fuser(ir::plan& plan, std::span<const ir::assignment> assignments, std::size_t max_words)
      : plan_(plan), values_(plan), assignments_(assignments), max_words_(max_words) {}

  void append(const ir::step& next) {
    for (std::size_t position = plan_.steps.size(); position-- > 0;) {
      ir::step merged = plan_.steps[position];
      if (merge(merged, next) && fits(merged)) {
        plan_.steps[position] = merged;
        return;
      }
      if (!independent(plan_.steps[position], next)) break;
    }
    plan_.steps.push_back(next);
  }

  /// Whether one item's write could reach an element that another item touches.
  bool races(const detail::list<ir::value_id>& writes, const detail::list<ir::value_id>& roots) const {
    for (const ir::value_id load : plan_.loads(roots)) {
      for (const ir::value_id write : writes) {
        if (load != write && overlap(write, load)) return true;
      }
    }
    return false;
  }

  /// Drops the stores to temporaries that fusion has left unread, and any step that then writes nothing.
  void drop_unread_work() {
    detail::list<char> read(plan_.arrays.size());
    for (const ir::step& work : plan_.steps) {
      for (const ir::value_id load : plan_.loads(ir::read_roots(work))) read[plan_.values[load].leaf] = 1;
    }
    detail::list<ir::step> needed;
    for (ir::step& work : plan_.steps) {
      for (detail::list<ir::store>* const stores : {&work.stores, &work.finish}) {
        detail::list<ir::store> kept;
        for (const ir::store& each : *stores) {
          const ir::array_id array = plan_.values[each.target].leaf;
          if (array < plan_.operand_count || read[array] != 0) kept.push_back(each);
        }
        *stores = kept;
      }
      if (work.finish.empty()) work.totals.clear();
      if (!ir::written(work).empty()) needed.push_back(work);
    }
    plan_.steps = needed;
  }

  bool fits(const ir::step& work) const {
    return plan_.argument_words(accesses(work)) <= max_words_ && work.lines.size() <= max_reductions &&
           work.totals.size() <= max_reductions;
  }

 private:
  /// Each reduction takes registers and local memory.
  static constexpr std::size_t max_reductions = 6;

  bool overlap(ir::value_id write, ir::value_id access) const {
    const ir::array_id written = plan_.values[write].leaf;
    const ir::array_id touched = plan_.values[access].leaf;
    for (std::size_t n = 0; n < assignments_.size(); ++n) {
      if (assignments_[n].destination == written && (plan_.arrays[touched].overlaps >> n & 1U) != 0) return true;
    }
    return written == touched;
  }

  bool touches(const detail::list<ir::value_id>& writes, const detail::list<ir::value_id>& roots) const {
    for (const ir::value_id load : plan_.loads(roots)) {
      for (const ir::value_id write : writes) {
        if (overlap(write, load)) return true;
      }
    }
    return false;
  }

  static detail::list<ir::value_id> accesses(const ir::step& work) {
    return ir::joined(ir::read_roots(work), ir::written(work));
  }

  bool independent(const ir::step& a, const ir::step& b) const {
    return !touches(ir::written(a), accesses(b)) && !touches(ir::written(b), accesses(a));
  }

  bool merge(ir::step& into, const ir::step& next) {
    for (const ir::core_kind core : {into.core, next.core}) {
      if (core == ir::core_kind::primitive || core == ir::core_kind::sweep) return false;
    }
    const bool scalar_work = next.rows == ir::extent_one && next.core == ir::core_kind::none && next.totals.empty();
    if (scalar_work && !into.totals.empty()) {
      // One member of a batch finishes while the others are still at work.
      if (plan_.batched && (races(ir::targets(next.stores), accesses(into)) ||
                            races(ir::targets(into.stores), ir::sources(next.stores))))
        return false;
      return merge_stores(into.finish, next.stores, ir::sources(into.finish));
    }
    if (into.rows != next.rows || into.cols != next.cols) return false;

    // The finish runs last, so `next` must not need to come after it.
    if (touches(ir::targets(into.finish), accesses(next))) return false;
    if (touches(ir::written(next), ir::sources(into.finish))) return false;
    // A core reads whole lines while other items already write.
    if (touches(ir::targets(next.stores), ir::core_roots(into))) return false;
    if (next.core != ir::core_kind::none && !merge_cores(into, next)) return false;
    if ((into.core == ir::core_kind::product || into.core == ir::core_kind::scan) && !next.totals.empty()) return false;

    const detail::list<ir::value_id> earlier_reads = ir::body_roots(into);
    if (!can_follow(into.stores, ir::body_roots(next))) return false;
    for (const ir::reduction& total : next.totals) {
      into.totals.push_back({total.kind, values_.forwarded(total.term, into.stores), total.key});
    }
    for (const ir::store& each : next.finish) into.finish.push_back(each);
    return merge_stores(into.stores, next.stores, earlier_reads);
  }

  /// Reductions of the same lines share a pass, provided that they walk memory the same way.
  bool merge_cores(ir::step& into, const ir::step& next) const {
    if (into.core != ir::core_kind::lines || next.core != ir::core_kind::lines || into.depth != next.depth)
      return false;
    if (touches(ir::targets(into.stores), ir::core_roots(next))) return false;
    if (plan_.contiguous_axis(ir::core_roots(into), ir::axis::j) !=
        plan_.contiguous_axis(ir::core_roots(next), ir::axis::j)) {
      return false;
    }
    for (const ir::reduction& line : next.lines) into.lines.push_back(line);
    return true;
  }

  /// Whether each element that `roots` need from `stores` is one that the same item has just computed.
  bool can_follow(const detail::list<ir::store>& stores, const detail::list<ir::value_id>& roots) const {
    for (const ir::store& each : stores) {
      const bool whole = each.region == ir::triangle::none;
      if (whole ? races({each.target}, roots) : touches({each.target}, roots)) return false;
    }
    return true;
  }

  bool merge_stores(detail::list<ir::store>& into, const detail::list<ir::store>& next,
                    const detail::list<ir::value_id>& earlier_reads) {
    if (!can_follow(into, ir::joined(ir::sources(next), ir::targets(next)))) return false;
    if (races(ir::targets(next), earlier_reads)) return false;
    const detail::list<ir::store> earlier = into;
    for (ir::store each : next) {
      each.source = values_.forwarded(each.source, earlier);
      std::size_t slot = 0;
      while (slot < into.size() && into[slot].target != each.target) ++slot;
      if (slot == into.size()) {
        into.push_back(each);
      } else if (each.region == ir::triangle::none) {
        into[slot] = each;
      } else {
        return false;
      }
    }
    return true;
  }

  ir::plan& plan_;
  value_table values_;
  std::span<const ir::assignment> assignments_;
  std::size_t max_words_;
};

}  // namespace kiln::planner
