#pragma once

#include <cstddef>
#include <cstdint>

#include <kiln/detail/list.hpp>
#include <kiln/ir/builder.hpp>
#include <kiln/planner/planner.hpp>
#include <kiln/runtime/step_launcher.hpp>
#include <kiln/types/half.hpp>

namespace kiln::runtime {

/// A small ragged product whose result is exact in its format. OpenCL promises nothing about inline PTX, so a
/// matrix-unit profile must get this right before it is trusted with a user's.
class unit_check {
 public:
  unit_check(device_queue& target, ir::element_type type, generator::unit_format format)
      : commands_(target),
        reals_(ir::is_complex(type) ? 2 : 1),
        large_(format == generator::unit_format::split ? 4001 : 7),
        builder_(memory_) {
    const ir::element_type floats = reals_ == 2 ? ir::element_type::complex64 : ir::element_type::float32;
    stored_ = generator::is_in_place(format) ? type : floats;
    const auto array = [&](opencl::buffer& memory, ir::element_type stored, std::int64_t height, std::int64_t width) {
      memory = commands_.create_buffer(leading * width * static_cast<std::int64_t>(ir::size_of(stored)));
      return ir::by_columns(memory.get(), stored, height, width, leading);
    };
    const auto operand = [&](opencl::buffer& memory, std::int64_t lines) {
      const ir::node_id values = builder_.load(array(memory, stored_, lines, depth));
      return generator::is_in_place(format) ? values
                                            : builder_.element_wise(ir::opcode::cast, type, ir::inputs(values));
    };
    const ir::node_id left = operand(left_, rows);
    const ir::node_id right = builder_.transpose(operand(right_, cols));
    builder_.assign(array(result_, floats, rows, cols), builder_.product(type, left, right));
    planner::form form;
    form.describe(builder_.finished(), false);
    plan = planner::make_plan(form, 64);
  }

  bool is_passed_by(const built_step& step, scratch_pool& pool) {
    const auto upload = stored_ == ir::element_type::half                     ? &unit_check::upload_as<half>
                        : ir::real_type(stored_) == ir::element_type::float64 ? &unit_check::upload_as<double>
                                                                              : &unit_check::upload_as<float>;
    (this->*upload)(left_, left_period, 0);
    (this->*upload)(right_, right_period, 1);
    const ir::program source = builder_.finished();
    step_launcher launcher(commands_, pool, step, {source.operands.data(), nullptr, source.extents.data()});
    step.routine->schedule({rows, cols, depth, 1, 1, std::int64_t{1} << 30, 0, 0}, launcher);
    pool.take_back(scratch_pool::loan::step);
    detail::list<float> result(static_cast<std::size_t>(leading * cols * reals_));
    commands_.queue.read({result_.get(), 0}, result.begin(), result.size() * sizeof(float));

    for (std::int64_t pair = 0; pair < left_period * right_period; ++pair) {
      const std::int64_t i = pair % left_period;
      const std::int64_t j = pair / left_period;
      for (std::int64_t part = 0; part < reals_; ++part) {
        const auto expected = static_cast<float>(exact(i, j, part));
        for (std::int64_t col = j; col < cols; col += right_period) {
          for (std::int64_t row = i; row < rows; row += left_period) {
            if (result[static_cast<std::size_t>((col * leading + row) * reals_ + part)] != expected) return false;
          }
        }
      }
    }
    return true;
  }

  ir::plan plan;

 private:
  static constexpr std::int64_t rows = 131;
  static constexpr std::int64_t cols = 133;
  static constexpr std::int64_t depth = 333;
  static constexpr std::int64_t leading = 136;  ///< of all three. Operands in place need a multiple of 16 bytes
  // Lines repeat, which keeps the host's share small.
  static constexpr std::int64_t left_period = 11;
  static constexpr std::int64_t right_period = 13;

  /// The sides take turns to have values that need both halves of a split.
  std::int64_t value(std::int64_t side, std::int64_t line, std::int64_t k, std::int64_t part) const {
    const std::int64_t range = k % 2 == side ? large_ : 2;
    return ((line + 1) * 7919 + (k + 3 * part + side) * (k + line) * 104729) % (2 * range + 1) - range;
  }

  std::int64_t exact(std::int64_t i, std::int64_t j, std::int64_t part) const {
    std::int64_t sum = 0;
    for (std::int64_t k = 0; k < depth; ++k) {
      sum += value(0, i, k, 0) * value(1, j, k, part);
      if (reals_ == 2) sum += (2 * part - 1) * value(0, i, k, 1) * value(1, j, k, 1 - part);
    }
    return sum;
  }

  template <class Real>
  void upload_as(const opencl::buffer& memory, std::int64_t period, std::int64_t side) const {
    detail::list<Real> values(static_cast<std::size_t>(leading * depth * reals_));
    for (std::int64_t n = 0; n < leading * depth * reals_; ++n) {
      values[static_cast<std::size_t>(n)] = static_cast<Real>(
          static_cast<float>(value(side, n / reals_ % leading % period, n / reals_ / leading, n % reals_)));
    }
    commands_.queue.write({memory.get(), 0}, values.begin(), values.size() * sizeof(Real));
  }

  device_queue& commands_;
  std::int64_t reals_;
  std::int64_t large_;
  ir::element_type stored_{};
  ir::builder_memory<16, 1> memory_;
  ir::builder builder_;
  opencl::buffer left_;
  opencl::buffer right_;
  opencl::buffer result_;
};

}  // namespace kiln::runtime
