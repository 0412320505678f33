#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "model/random_views.hpp"

namespace kiln::test::model {

struct recipe {
  std::uint64_t form;  ///< the seed of the operators, types, layouts and overlaps
  std::uint64_t data;
  sizes lengths;
  std::size_t most_statements = 3;
  int depth = 3;
  std::int64_t most_work = 1'000'000;
  bool favours_rewrites = false;  ///< many terms are of the forms for which the planner has a rule
};

/// Makes well-typed statements from everything that the builder offers and that is exact on integers.
class random_program {
 public:
  /// Nothing if the sizes make it too much work, or ask for an extreme or a mean of no elements.
  static std::optional<program> make(const recipe& wanted) {
    random_program maker(wanted);
    program made;
    for (std::size_t n = 1 + maker.form_.below(wanted.most_statements); n > 0; --n) {
      made.assignments.push_back(maker.statement(wanted.depth));
    }
    if (!maker.defined_ || maker.work_ > wanted.most_work) return std::nullopt;
    made.storages = maker.views_.filled();
    return made;
  }

 private:
  struct known {
    term value;
    side rows;
    side cols;
  };

  explicit random_program(const recipe& wanted)
      : form_(wanted.form),
        data_(wanted.data * 1000003 + wanted.form),
        views_(form_, data_, wanted.lengths),
        favours_rewrites_(wanted.favours_rewrites) {}

  side some_side() { return form_.one_of<side>({0, 0, 0, 0, 1, 1, 2}); }
  side side_or_unit() { return form_.percent(45) ? unit_side : some_side(); }

  assignment statement(int depth) {
    const bool to_scalar = form_.percent(20);
    const side rows = to_scalar ? unit_side : some_side();
    const side cols = to_scalar ? unit_side : side_or_unit();
    term source = to_scalar ? scalar(depth) : form_.percent(5) ? loose(rows, cols, depth) : array(rows, cols, depth);
    const view to = views_.make(rows, cols);
    work_ += to.rows * to.cols;
    const element_type type = views_.type_of(to);
    if (!expr::holds(type, source.type)) source = cast(type, source);
    const bool masked = cols != unit_side && form_.percent(25);
    return {to, source, masked ? some_triangle() : ir::triangle::none};
  }

  ir::triangle some_triangle() { return form_.one_of({ir::triangle::upper, ir::triangle::lower}); }

  static term operation(opcode op, element_type type, std::vector<term> in) {
    term made{kind::element_wise, type, any_size, any_size, std::move(in), op};
    for (const term& input : made.in) {
      made.rows = std::max(made.rows, input.rows);
      made.cols = std::max(made.cols, input.cols);
    }
    return made;
  }

  term real(term value) {
    if (!ir::is_complex(value.type)) return value;
    return operation(form_.one_of({opcode::real, opcode::imag}), ir::real_type(value.type), {value});
  }

  term cast(element_type type, const term& value) {
    return operation(opcode::cast, type, {ir::is_complex(type) ? value : real(value)});
  }

  static term transposed(const term& value) { return {kind::transpose, value.type, value.cols, value.rows, {value}}; }
  static term each_col(const term& value) { return {kind::each_col, value.type, value.rows, any_size, {value}}; }

  term load(side rows, side cols) {
    const view part = views_.make(rows, cols);
    return {.type = views_.type_of(part), .rows = part.rows, .cols = part.cols, .source = part};
  }

  term reduction(opcode scope, term terms, bool may_find_index) {
    const bool all = scope == opcode::reduce_all;
    term made{kind::reduction, {}, all ? any_size : terms.rows, all ? any_size : 1, {}, scope};
    auto how = form_.percent(50)
                   ? ir::reducer::sum
                   : form_.one_of({ir::reducer::sum, ir::reducer::minimum, ir::reducer::maximum, ir::reducer::argmin,
                                   ir::reducer::argmax, ir::reducer::norm, ir::reducer::largest});
    const bool finds_index = how == ir::reducer::argmin || how == ir::reducer::argmax;
    if (finds_index && !may_find_index) how = ir::reducer::maximum;
    if (how == ir::reducer::sum && form_.percent(15)) made.what = kind::whole_mean;
    if (how == ir::reducer::norm) made.what = kind::whole_norm;
    if (made.what == kind::whole_mean || (how != ir::reducer::sum && how != ir::reducer::norm)) terms = real(terms);
    if (how == ir::reducer::largest)
      terms = operation(opcode::abs, expr::floating(terms.type), {cast(expr::floating(terms.type), terms)});

    made.type = made.what == kind::reduction ? expr::numeric(terms.type) : expr::floating(ir::real_type(terms.type));
    if (finds_index && may_find_index) made.type = element_type::int64;
    if (ir::needs_an_element(how) || made.what == kind::whole_mean) {
      defined_ = defined_ && terms.cols != 0 && (!all || terms.rows != 0);
    }
    made.detail = static_cast<std::uint16_t>(how);
    made.in = {terms};
    return made;
  }

  /// Element-wise work on `first`, and on whatever else `other` makes.
  template <class Other>
  term combined(const term& first, const Other& other) {
    const std::size_t choice = form_.below(20);
    if (choice == 0) return cast(views_.some_type(), first);
    if (choice == 1) return operation(form_.one_of({opcode::negate, opcode::conj}), expr::numeric(first.type), {first});
    if (choice == 2) return operation(opcode::abs, ir::real_type(expr::numeric(first.type)), {real(first)});

    std::vector<term> in{first, other()};
    if (form_.percent(50)) std::swap(in[0], in[1]);
    const bool ordered = choice <= 7;
    for (term& input : in) input = ordered ? real(input) : input;
    const element_type type = expr::numeric(ir::promote(in[0].type, in[1].type));
    if (choice <= 4) return operation(form_.one_of({opcode::minimum, opcode::maximum}), type, in);
    if (choice == 5 && !ir::is_floating(type)) {
      const term divides = operation(opcode::not_equal, element_type::boolean, {in[1], {.what = kind::host_scalar}});
      return operation(opcode::where, type, {divides, operation(opcode::divide, type, in), in[0]});
    }
    if (choice == 5) return operation(opcode::fma, type, {in[0], in[1], in[0]});
    if (choice > 8) return operation(form_.one_of({opcode::add, opcode::subtract, opcode::multiply}), type, in);

    constexpr element_type boolean = element_type::boolean;
    term truth = operation(ordered ? form_.one_of({opcode::less, opcode::less_equal}) : opcode::equal, boolean, in);
    if (form_.percent(30)) {
      const term unequal = operation(opcode::not_equal, boolean, {first, other()});
      truth = operation(form_.one_of({opcode::logical_and, opcode::logical_or}), boolean,
                        {operation(opcode::logical_not, boolean, {truth}), unequal});
    }
    if (form_.percent(30)) return truth;
    const term otherwise = other();
    return operation(opcode::where, ir::promote(first.type, otherwise.type), {truth, first, otherwise});
  }

  term scalar(int depth) {
    if (depth > 0 && form_.percent(25)) return combined(scalar(depth - 1), [&] { return scalar(depth - 1); });
    if (depth > 0 && form_.percent(70)) {
      const side rows = some_side();
      const side cols = side_or_unit();
      return reduction(opcode::reduce_all, array(rows, cols, depth - 1), cols == unit_side);
    }
    if (form_.percent(50)) {
      const element_type type = ir::arithmetic_type(views_.some_type());
      return {.what = kind::host_scalar, .type = type, .value = views_.small_number(type)};
    }
    term loaded = load(unit_side, unit_side);
    loaded.rows = loaded.cols = any_size;
    return loaded;
  }

  /// Anything that fits beside an array of this shape.
  term loose(side rows, side cols, int depth) {
    if (form_.percent(30)) return scalar(depth);
    if (cols == unit_side || form_.percent(70)) return array(rows, cols, depth);
    return form_.percent(50) ? each_col(array(rows, unit_side, depth))
                             : transposed(each_col(array(cols, unit_side, depth)));
  }

  /// Some terms come again, in this statement or a later one, which may have changed their operands.
  term array(side rows, side cols, int depth) {
    if (depth > 0 && !made_.empty() && form_.percent(30)) {
      const known& old = made_[form_.below(made_.size())];
      if (old.rows == rows && old.cols == cols) return old.value;
      if (old.rows == cols && old.cols == rows) return transposed(old.value);
    }
    work_ += views_.length(rows) * views_.length(cols);
    if (depth == 0 || form_.percent(15)) return form_.percent(92) ? load(rows, cols) : generated(rows, cols);
    return made_.emplace_back(known{compound(rows, cols, depth - 1), rows, cols}).value;
  }

  term generated(side rows, side cols) {
    const kind what = form_.one_of({kind::constant, kind::identity, kind::positions});
    const element_type type = what == kind::positions ? element_type::int64 : views_.some_type();
    return {.what = what,
            .type = type,
            .rows = views_.length(rows),
            .cols = views_.length(cols),
            .value = views_.small_number(type)};
  }

  term floats(side rows, side cols, int depth) {
    const term any = array(rows, cols, depth);
    return ir::is_floating(any.type) && any.type != element_type::half ? any : cast(element_type::float32, any);
  }

  term product(const term& left, const term& right) {
    work_ += left.rows * left.cols * right.cols / 4;
    return {kind::product, expr::numeric(ir::promote(left.type, right.type)), left.rows, right.cols, {left, right}};
  }

  term float_product(side rows, side cols, int depth) {
    const side inner = some_side();
    const term left = floats(rows, inner, depth);
    return product(left, floats(inner, cols, depth));
  }

  /// Lines that meet their own reduction.
  term swept(side rows, side cols, int depth) {
    const term lines = real(floats(rows, cols, depth));
    return combined(lines, [&] { return each_col(reduction(opcode::reduce_rows, lines, false)); });
  }

  term rewritable(side rows, side cols, int depth) {
    const side other = some_side();
    const int inside = std::max(depth - 1, 0);
    const std::size_t choice = form_.below(5);
    if (choice == 0) {
      const term left = float_product(rows, other, inside);
      return product(left, floats(other, cols, inside));
    }
    if (cols != unit_side) {
      if (choice == 1) return float_product(rows, cols, inside);
      return choice == 2 ? transposed(swept(cols, rows, depth)) : swept(rows, cols, depth);
    }
    if (choice == 1) return reduction(opcode::reduce_rows, swept(rows, other, inside), true);
    term inner = float_product(rows, choice == 2 ? rows : other, inside);
    if (form_.percent(60)) inner = combined(inner, [&] { return loose(rows, choice == 2 ? rows : other, 0); });
    if (choice == 2) return {kind::diagonal, inner.type, inner.rows, 1, {inner}};
    return choice == 3 ? product(inner, floats(other, unit_side, 0)) : reduction(opcode::reduce_rows, inner, true);
  }

  term compound(side rows, side cols, int depth) {
    if (favours_rewrites_ && form_.percent(70)) return rewritable(rows, cols, depth);
    const std::size_t choice = form_.below(20);
    if (choice < 4) {
      const side inner = some_side();
      const term left = array(rows, inner, std::max(depth - 1, 0));
      return product(left, array(inner, cols, std::max(depth - 1, 0)));
    }
    if (choice < 7 && cols == unit_side) return reduction(opcode::reduce_rows, array(rows, some_side(), depth), true);
    if (choice == 7 && cols == unit_side) {
      const term square = array(rows, rows, depth);
      return {kind::diagonal, square.type, square.rows, 1, {square}};
    }
    if (choice < 6) return transposed(array(cols, rows, depth));
    if (choice == 6) {
      const term whole = array(rows, cols, depth);
      return {
          kind::triangle, whole.type, whole.rows, whole.cols, {whole}, {}, static_cast<std::uint16_t>(some_triangle())};
    }
    if (choice == 7) {
      const term down = each_col(array(rows, unit_side, depth));
      const term across = transposed(each_col(array(cols, unit_side, depth)));
      return operation(opcode::multiply, expr::numeric(ir::promote(down.type, across.type)), {down, across});
    }
    if (choice < 10) {
      const term whole = array(rows, cols, depth);
      const number shifts{static_cast<double>(form_.between(-2, 2)), static_cast<double>(form_.between(-1, 1))};
      return {kind::roll, whole.type, whole.rows, whole.cols, {whole}, {}, 0, {}, shifts};
    }
    return combined(array(rows, cols, depth), [&] { return loose(rows, cols, depth); });
  }

  dice form_;
  dice data_;
  random_views views_;
  bool favours_rewrites_;
  std::vector<known> made_;
  std::int64_t work_ = 0;
  bool defined_ = true;
};

}  // namespace kiln::test::model
