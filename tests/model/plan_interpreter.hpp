#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <stdexcept>
#include <utility>
#include <vector>

#include <kiln/ir/plan.hpp>

#include "model/evaluator.hpp"

namespace kiln::test::model {

/// Runs a plan on the host as ir::step defines it, and throws at whatever a device could get wrong: an element that
/// one item writes and another touches, an unwritten temporary, an ill-typed operation or a result out of its reach.
/// The operands' memories must be the addresses of model::storage objects.
class plan_interpreter {
 public:
  plan_interpreter(const ir::plan& plan, const ir::program& source)
      : plan_(plan), source_(source), temporaries_(plan.arrays.size()) {}

  void run() {
    for (const ir::step& work : plan_.steps) run(work);
  }

 private:
  /// Who is touching memory: an item's number, or one of these.
  static constexpr std::int64_t several = -1;
  static constexpr std::int64_t finisher = -2;

  struct history {
    std::int64_t toucher;
    bool written;
  };

  static void require(bool holds, const char* fault) {
    if (!holds) throw std::logic_error(fault);
  }

  std::int64_t extent(std::size_t id) const { return source_.extents[id]; }

  void run(const ir::step& work) {
    const std::int64_t rows = extent(work.rows);
    const std::int64_t cols = extent(work.cols);
    require(rows * cols * extent(work.depth) != 0, "a step is empty");
    require(work.core != ir::core_kind::lines || cols == 1, "lines have several columns");
    require(work.core != ir::core_kind::product || work.totals.empty(), "a product has totals");
    require(work.totals.empty() == work.finish.empty(), "totals and a finish do not come together");

    touched_.clear();
    if (work.core == ir::core_kind::sweep) return sweep(work);
    std::vector<std::vector<number>> terms(work.totals.size());
    for (std::int64_t item = 0; item < rows * cols; ++item) {
      const std::int64_t i = item % rows;
      const std::int64_t j = item / rows;
      results_.clear();
      toucher_ = several;  // a core's lines are shared among items
      run_core(work, i, j);
      toucher_ = item;
      for (std::size_t n = 0; n < terms.size(); ++n) terms[n].push_back(value(work.totals[n].term, i, j));
      write(work.stores, i, j);
    }
    toucher_ = finisher;
    results_.clear();
    for (std::size_t n = 0; n < terms.size(); ++n)
      results_[work.totals[n].key] = reduced(work.totals[n].kind, terms[n]);
    write(work.finish, 0, 0);
  }

  /// Barriers part the passes over a line, so only items of different lines can race.
  void sweep(const ir::step& work) {
    require(work.totals.empty() && (work.cols == ir::extent_one || work.cols == work.depth), "a sweep is misshapen");
    for (std::int64_t i = 0; i < extent(work.rows); ++i) {
      toucher_ = i;
      results_.clear();
      for (const ir::reduction& line : work.lines) {
        std::vector<number> terms;
        for (std::int64_t j = 0; j < extent(work.depth); ++j) terms.push_back(value(line.term, i, j));
        results_[line.key] = reduced(line.kind, terms);
      }
      for (std::int64_t j = 0; j < extent(work.cols); ++j) write(work.stores, i, j);
    }
  }

  void run_core(const ir::step& work, std::int64_t i, std::int64_t j) {
    std::map<ir::array_id, number> found;
    for (const ir::reduction& line : work.lines) {
      std::vector<number> terms;
      for (std::int64_t k = 0; k < extent(work.depth); ++k) terms.push_back(value(line.term, i, k));
      found[line.key] = reduced(line.kind, terms);
    }
    for (std::int64_t k = 0; work.core == ir::core_kind::product && k < extent(work.depth); ++k) {
      const element_type type = ir::arithmetic_type(work.product_type);
      require(type_of(work.left) == type && type_of(work.right) == type, "a product's operand has another type");
      found[work.product_key] += value(work.left, i, k) * value(work.right, j, k);
    }
    results_ = found;
  }

  void write(const detail::list<ir::store>& stores, std::int64_t i, std::int64_t j) {
    std::vector<std::pair<ir::value_id, number>> pending;
    for (const ir::store& each : stores) {
      require(type_of(each.source) == type_of(each.target), "a store converts");
      if (inside(each.region, i, j)) pending.emplace_back(each.target, value(each.source, i, j));
    }
    for (const auto& [target, next] : pending) {
      cell(target, i, j, true) = stored_as(plan_.arrays[plan_.values[target].leaf].type, next);
    }
  }

  std::int64_t index(ir::axis which, std::int64_t i, std::int64_t j) const {
    require(which != ir::axis::k || k_ >= 0, "k is used outside a nested product");
    return which == ir::axis::i ? i : which == ir::axis::j ? j : which == ir::axis::k ? k_ : 0;
  }

  std::int64_t stride(ir::array_id array, bool of_columns) const {
    if (array >= plan_.operand_count) return of_columns ? extent(plan_.arrays[array].rows) : 1;
    return of_columns ? source_.operands[array].col_stride : source_.operands[array].row_stride;
  }

  number& cell(ir::value_id load, std::int64_t i, std::int64_t j, bool writes) {
    const ir::value& access = plan_.values[load];
    const ir::array_facts& facts = plan_.arrays[access.leaf];
    const std::int64_t row = index(access.row, i, j);
    const std::int64_t col = index(access.col, i, j);
    const bool is_indexed = access.op == opcode::indexed;
    require(is_indexed || (row < extent(facts.rows) && col < extent(facts.cols)), "an index is out of range");
    const std::int64_t place = is_indexed ? static_cast<std::int64_t>(value(access.in[0], i, j).real())
                                          : row * stride(access.leaf, false) + col * stride(access.leaf, true);
    number* found = nullptr;
    if (access.leaf < plan_.operand_count) {
      const ir::operand& array = source_.operands[access.leaf];
      found = &static_cast<storage*>(array.memory)
                   ->cells.at(static_cast<std::size_t>(array.offset / array.element_bytes() + place));
    } else {
      auto& elements = temporaries_[access.leaf];
      require(writes || elements.contains(place), "a temporary is read before it is written");
      found = &elements[place];
    }
    if (toucher_ == finisher) return *found;
    history& past = touched_.try_emplace(found, history{toucher_, false}).first->second;
    if (past.toucher != toucher_) past.toucher = several;
    past.written = past.written || writes;
    require(!past.written || past.toucher != several, "items race for an element");
    return *found;
  }

  element_type type_of(ir::value_id id) const { return plan_.values[id].type; }

  number value(ir::value_id id, std::int64_t i, std::int64_t j) {
    const ir::value& current = plan_.values[id];
    switch (current.op) {
      case opcode::indexed:
      case opcode::load: return cell(id, i, j, false);
      case opcode::stride: return static_cast<double>(stride(current.leaf, current.detail != 0));
      case opcode::index: return static_cast<double>(index(current.row, i, j));
      case opcode::extent: return static_cast<double>(extent(current.leaf));
      case opcode::zero: return 0;
      case opcode::product: {
        require(k_ < 0 && type_of(current.in[0]) == current.type, "a nested product is ill-formed");
        number sum = 0;
        for (k_ = extent(current.leaf) - 1; k_ >= 0; --k_) sum += value(current.in[0], i, j);
        return sum;
      }
      case opcode::result:
        require(results_.contains(current.leaf), "a result is used where it is not computed");
        return results_[current.leaf];
      case opcode::parameter:
        return with_type(current.type, [&]<class T>(T held) {
          std::memcpy(static_cast<void*>(&held), source_.parameters[current.leaf].bytes.data(), sizeof held);
          return as_number(held);
        });
      default: break;
    }
    check_types(current);
    std::array<number, 3> in{};
    for (std::size_t n = 0; n < 3 && current.in[n] != ir::no_value; ++n) in[n] = value(current.in[n], i, j);
    const number result = element_wise(current.op, in[0], in[1], in[2]);
    return ir::is_floating(current.type) ? result : std::trunc(result.real());
  }

  /// Only conversions convert, and only the operations that say so take a real value beside a complex one.
  void check_types(const ir::value& current) const {
    const ir::operation row = ir::operation_of(current.op);
    if ((row.rule == ir::type_rule::given && row.arity == 1) || current.op == opcode::order) return;
    const bool takes_real = std::string_view(row.name).ends_with("_real");
    const bool keeps_type = row.rule == ir::type_rule::comparison || row.rule == ir::type_rule::real_part;
    const element_type wanted = keeps_type ? type_of(current.in[0]) : current.type;
    for (std::size_t n = current.op == opcode::where ? 1 : 0; n < 3 && current.in[n] != ir::no_value; ++n)
      require(type_of(current.in[n]) == (takes_real && n == 1 ? ir::real_type(wanted) : wanted),
              "an operation's input has another type");
  }

  const ir::plan& plan_;
  const ir::program& source_;
  std::vector<std::map<std::int64_t, number>> temporaries_;
  std::map<const number*, history> touched_;
  std::map<ir::array_id, number> results_;
  std::int64_t toucher_ = several;
  std::int64_t k_ = -1;
};

}  // namespace kiln::test::model
