#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <string>

#include <kiln/detail/list.hpp>
#include <kiln/runtime/step_launcher.hpp>
#include <kiln/runtime/trial/host_step.hpp>
#include <kiln/runtime/trial/made_up_pattern.hpp>

namespace kiln::runtime {

/// Runs the very kernels that a statement is about to use on small made-up operands, and compares every element with
/// the host's. So it needs no build of its own, and sees whatever the driver has miscompiled in them.
class step_trial {
 public:
  /// `bench` has a queue of its own, so that a trial waits for none of the user's work.
  step_trial(device_queue& bench, const ir::plan& plan, const ir::step& work, const built_step& step)
      : commands_(bench), pool_(bench), plan_(plan), work_(work), step_(step) {}

  /// With `in_parts` the work is cut up, so that the kernels which join its parts run too.
  bool passes(bool in_parts) {
    bool calls = false;
    for (const ir::value_id id : plan_.needed(ir::read_roots(work_))) {
      // The host cannot judge a function of the user's, which might not even end on made-up values.
      if (plan_.values[id].op == ir::opcode::user) return true;
      calls = calls || calls_library(plan_.values[id].op);
    }
    return passes_on(in_parts, false) && (!calls || in_parts || passes_on(false, true));
  }

 private:
  /// Ragged for every vector width, unless the plan knows better of its sizes.
  std::int64_t side_for(bool in_parts) const {
    bool is_even = false;
    bool has_matrix = work_.cols != ir::extent_one || work_.core != ir::core_kind::none;
    for (const ir::array_facts& array : plan_.arrays) {
      const bool is_matrix = array.rows != ir::extent_one && array.cols != ir::extent_one;
      has_matrix = has_matrix || is_matrix;
      is_even = is_even || array.is(ir::array_facts::rows_in_fours | ir::array_facts::cols_in_fours) ||
                (is_matrix && array.is(ir::array_facts::gapless) && array.is(ir::array_facts::aligned));
    }
    return (is_even ? 40 : 37) + (in_parts && !has_matrix ? detail::round_up(step_.routine->group_elements, 8) : 0);
  }

  double product_slack() const {
    const bool is_rounded = step_.variant.format == generator::unit_format::rounded;
    return is_rounded ? 0x1p-8 : 8 * slack_of(work_.product_type);
  }

  /// Strides of the classes that the plan knows, which keep every line aligned.
  static ir::operand laid_out(const ir::array_facts& facts, std::int64_t rows, std::int64_t cols) {
    const auto stride = [&facts](ir::stride_class kind, std::int64_t line, std::int64_t spacing) -> std::int64_t {
      if (kind != ir::stride_class::general) return kind == ir::stride_class::unit ? 1 : 0;
      return facts.is(ir::array_facts::gapless) ? line : detail::round_up(line, 8) * spacing;
    };
    const bool by_rows = facts.col_stride == ir::stride_class::unit;
    const std::int64_t down = stride(facts.row_stride, by_rows ? cols : 1, 1);
    return {nullptr, 0,          rows, cols, down, stride(facts.col_stride, rows, std::max<std::int64_t>(down, 1)),
            0,       facts.type, 0,    1};
  }

  /// Quarters up to 2, or small integers. Some vectors may get a value that makes a function take another path.
  static number made_up(std::size_t array, std::size_t place, ir::element_type type, bool with_unusual) {
    const auto bits = static_cast<std::uint32_t>((place + 1) * (place + 40 * array + 7) * 0x9e3779b9U);
    const auto whole = static_cast<double>(1 + (bits >> 16U) % 7);
    if (!ir::is_floating(type)) return whole;
    const double tiny = ir::real_type(type) == ir::element_type::float64 ? 0x1p-1030 : 0x1p-140;
    const std::array<double, 4> unusual{type == ir::element_type::half ? 0x1p15 : 0x1p24, tiny,
                                        std::bit_cast<double>(0x7ffULL << 52U), std::bit_cast<double>(0xfffULL << 51U)};
    const double real = with_unusual && place % 9 == 3 ? unusual[place / 9 % 4] : whole / 4;
    return {real, ir::is_complex(type) ? (static_cast<double>((bits >> 8U) % 4) - 1.5) / 2 : 0};
  }

  opencl::buffer fill(estimated_array& array, std::size_t id, bool with_unusual, const std::int64_t* given = nullptr) {
    const ir::operand& at = array.at;
    const auto count = static_cast<std::size_t>((at.rows - 1) * at.row_stride + (at.cols - 1) * at.col_stride + 1);
    std::string bytes(count * ir::size_of(at.type), '\0');
    for (std::size_t place = 0; place < count; ++place) {
      const number value =
          given != nullptr ? static_cast<double>(given[place]) : made_up(id, place, at.type, with_unusual);
      ir::encode(value, at.type, &bytes[place * ir::size_of(at.type)]);
      array.elements.push_back(std::abs(value.real()) < 0.25 || !detail::is_finite(value) ? in_range({value}, at.type)
                                                                                          : estimate{value});
    }
    opencl::buffer made = commands_.create_buffer(static_cast<std::int64_t>(bytes.size()),
                                                  CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes.data());
    array.at.memory = made.get();
    return made;
  }

  bool agrees(const estimated_array& expected) const {
    const std::size_t element_bytes = ir::size_of(expected.at.type);
    std::string bytes(expected.elements.size() * element_bytes, '\0');
    commands_.queue.read({static_cast<cl_mem>(expected.at.memory), 0}, bytes.data(), bytes.size());
    for (std::size_t place = 0; place < expected.elements.size(); ++place) {
      const estimate& right = expected.elements[place];
      const number given = ir::decoded(expected.at.type, &bytes[place * element_bytes]);
      if (right.is_known && (!detail::is_finite(given) || size_of(given - right.value) > 2 * right.radius))
        return false;
    }
    return true;
  }

  bool passes_on(bool in_parts, bool with_unusual) {
    const std::int64_t side = side_for(in_parts);
    detail::list<estimated_array> arrays(plan_.arrays.size());
    host_step host(plan_, work_, arrays, side, product_slack());
    detail::list<opencl::buffer> buffers;
    detail::list<ir::operand> operands(arrays.size());
    detail::list<ir::parameter> parameters;
    std::array<ir::operand, ir::sparse::part_count> parts{};
    std::array<ir::parameter, ir::sparse::part_count> numbers{};
    if (work_.core == ir::core_kind::sparse) {
      const auto pattern = made_up_pattern(host.extent(work_.rows), host.extent(work_.depth), in_parts);
      for (std::size_t n = 0; n <= ir::sparse::values; ++n) {
        const ir::array_id id = plan_.values[work_.arguments[n]].leaf;
        const auto length =
            static_cast<std::int64_t>(pattern[n < pattern.size() ? n : std::size_t{ir::sparse::columns}].size());
        arrays[id].at = ir::by_columns(nullptr, plan_.arrays[id].type, length, 1, length);
        buffers.push_back(fill(arrays[id], id, false, n < pattern.size() ? pattern[n].begin() : nullptr));
        parts[n] = operands[id] = arrays[id].at;
      }
      numbers[ir::sparse::has_long_rows] = ir::parameter_holding(std::int64_t{in_parts}, ir::element_type::int64);
    }
    for (const ir::value_id id : plan_.leaves(ir::joined(ir::read_roots(work_), ir::written(work_)))) {
      const ir::value& leaf = plan_.values[id];
      if (leaf.op == ir::opcode::parameter) {
        parameters.resize(std::max(parameters.size(), leaf.leaf + 1));
        parameters[leaf.leaf].type = leaf.type;
        ir::encode(host_step::parameter(leaf.leaf, leaf.type), leaf.type, parameters[leaf.leaf].bytes.data());
      } else if (ir::is_access(leaf.op) && arrays[leaf.leaf].elements.empty()) {
        const ir::array_facts& facts = plan_.arrays[leaf.leaf];
        arrays[leaf.leaf].at = laid_out(facts, host.extent(facts.rows), host.extent(facts.cols));
        buffers.push_back(fill(arrays[leaf.leaf], leaf.leaf, with_unusual));
        operands[leaf.leaf] = arrays[leaf.leaf].at;
      }
    }
    detail::list<std::int64_t> extents;
    while (extents.size() < plan_.extent_count) extents.push_back(host.extent(extents.size()));

    step_launcher launcher(commands_, pool_, step_, {operands.begin(), parameters.begin(), extents.begin()});
    step_.routine->schedule(
        {host.extent(work_.rows), host.extent(work_.cols), host.extent(work_.depth), 1, 1, 1 << 30,
         static_cast<std::int64_t>(commands_.device.max_image_width),
         static_cast<std::int64_t>(commands_.device.max_image_height), in_parts, parts.data(), numbers.data()},
        launcher);
    commands_.queue.flush();
    host.run();
    bool is_right = true;
    for (const ir::value_id target : ir::written(work_))
      is_right = is_right && agrees(arrays[plan_.values[target].leaf]);
    pool_.take_back(scratch_pool::loan::step);
    return is_right;
  }

  device_queue& commands_;
  scratch_pool pool_;
  const ir::plan& plan_;
  const ir::step& work_;
  const built_step& step_;
};

}  // namespace kiln::runtime
