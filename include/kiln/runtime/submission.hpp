#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include <kiln/runtime/engine.hpp>
#include <kiln/runtime/step_lister.hpp>

namespace kiln::runtime {

/// One run of a program whose operands name buffers. The caller holds the engine's lock.
class submission {
 public:
  submission(engine& owner, const ir::program& source)
      : owner_(owner),
        source_(ir::rewriter::may_change(source) ? owner.rewriter.rewritten(source, terms_of(owner)) : source),
        cached_(owner.plans.find(source_)) {
    owner_.arrays.resize(plan().arrays.size());
    for (std::size_t n = 0; n < source_.operands.size(); ++n) {
      ir::operand& array = owner_.arrays[n] = source_.operands[n];
      if (array.size() == 0) array.memory = nullptr;
    }
    for (const ir::array_id id : cached_.temporaries) owner_.arrays[id] = temporary(plan().arrays[id]);
  }

  submission(const submission&) = delete;
  submission& operator=(const submission&) = delete;
  ~submission() { owner_.pool.take_back(scratch_pool::loan::statement); }

  void run() {
    const std::size_t steps = plan().steps.size();
    // Whatever can be refused is refused before the first launch.
    for (std::size_t n = 1; n < steps; ++n) {
      generator::problem sizes = sizes_of(n);
      kernels_for(n, sizes);
    }
    for (const ir::array_id id : cached_.temporaries) {
      ir::operand& array = owner_.arrays[id];
      owner_.with_room([&] { array.memory = owner_.pool.borrow(bytes_of(array), scratch_pool::loan::statement); });
    }
    ++owner_.commands.statements;
    for (std::size_t n = 0; n < steps; ++n) {
      for (batch_range members = members_from(0, n); members.count > 0;
           members = members_from(members.first + members.count, n))
        run_step(n, members);
    }
    owner_.commands.submit();
  }

  /// Adds what `run` would do.
  KILN_COLD void list(explanation& into) {
    into.device = concat({owner_.commands.device.name, " (", profiles::to_string(owner_.chooser.identity), ")"});
    for (const ir::array_id id : cached_.temporaries) {
      const ir::operand& array = owner_.arrays[id];
      into.temporaries.push_back({static_cast<std::size_t>(array.rows), static_cast<std::size_t>(array.cols),
                                  std::string(ir::name_of(array.type)), static_cast<std::size_t>(bytes_of(array))});
    }
    for (std::size_t n = 0; n < plan().steps.size(); ++n) {
      for (batch_range members = members_from(0, n); members.count > 0;
           members = members_from(members.first + members.count, n)) {
        generator::problem sizes = sizes_of(n);
        const built_step& step = kernels_for(n, sizes);
        step_lister lister(into, step, detail::divide_up(members.count, step.routine->group_members));
        step.routine->schedule(sizes, lister);
      }
    }
  }

 private:
  /// Product kernels index their tiles in 32 bits.
  static constexpr std::int64_t longest_product_side = 1 << 30;
  /// Some devices take no more groups along the second dimension of a launch.
  static constexpr std::int64_t most_members = 65535;

  static ir::rewriting_terms terms_of(const engine& owner) {
    const opencl::device_info& device = owner.commands.device;
    return {
        owner.mode != accuracy::strict, device.has_double, device.type == CL_DEVICE_TYPE_CPU,
        static_cast<double>(device.compute_units),
        static_cast<double>(std::min(owner.pool.limit, static_cast<std::int64_t>(device.max_allocation_bytes))) / 4};
  }

  const ir::plan& plan() const { return cached_.plan; }
  bool is_product(std::size_t n) const { return plan().steps[n].core == ir::core_kind::product; }

  /// Each member of a batch has one of its own, which starts at a multiple of 16 bytes.
  ir::operand temporary(const ir::array_facts& facts) const {
    const std::int64_t rows = source_.extents[facts.rows];
    ir::operand array = ir::by_columns(nullptr, facts.type, rows, source_.extents[facts.cols], rows);
    array.batches = source_.batches;
    if (array.batches > 1) array.batch_stride = detail::round_up(array.size(), 4);
    return array;
  }

  static std::int64_t bytes_of(const ir::operand& array) {
    return ((array.batches - 1) * array.batch_stride + array.size()) * array.element_bytes();
  }

  /// A product takes its whole batch as one.
  batch_range members_from(std::int64_t first, std::size_t n) const {
    const ir::step& work = plan().steps[n];
    const std::int64_t sharing = work.core == ir::core_kind::primitive ? callee_of(work).routine->group_members : 1;
    return {first, std::min((is_product(n) ? 1 : source_.batches) - first, most_members * sharing)};
  }

  const built_step& callee_of(const ir::step& work) const {
    return *static_cast<const built_step*>(source_.callees[work.callee].kernels);
  }

  generator::problem sizes_of(std::size_t n) {
    const ir::step& work = plan().steps[n];
    const opencl::device_info& device = owner_.commands.device;
    const std::int64_t side_by_side = is_product(n) ? 1 : source_.batches;
    for (std::size_t k = 0; k < work.arguments.size(); ++k) {
      const ir::value& given = plan().values[work.arguments[k]];
      if (given.op == ir::opcode::parameter) {
        numbers_[k] = source_.parameters[given.leaf];
      } else {
        arguments_[k] = owner_.arrays[given.leaf];
      }
    }
    return {source_.extents[work.rows],
            source_.extents[work.cols],
            source_.extents[work.depth],
            is_product(n) ? source_.batches : 1,
            side_by_side == 1 ? device.compute_units : detail::divide_up(device.compute_units, side_by_side),
            std::min(owner_.pool.limit, static_cast<std::int64_t>(device.max_allocation_bytes)),
            static_cast<std::int64_t>(device.max_image_width),
            static_cast<std::int64_t>(device.max_image_height),
            false,
            arguments_.data(),
            numbers_.data()};
  }

  /// Also sets the splits of a product.
  const built_step& kernels_for(std::size_t n, generator::problem& sizes) {
    const ir::step& work = plan().steps[n];
    if (work.core == ir::core_kind::primitive) return callee_of(work);
    cached_plan::step_kernels& known = cached_.steps[n];
    generator::variant variant;
    if (is_product(n)) {
      if (std::max({sizes.rows, sizes.cols, sizes.depth}) > longest_product_side) {
        throw shape_error("no side of a matrix product may be longer than 2^30; multiply it in blocks");
      }
      variant = owner_.products.variant_for(known.product, owner_.mode, sizes);
    }
    for (std::shared_ptr<built_step>& built : known.variants) {
      if (built->variant != variant) continue;
      const std::array shape{sizes.rows, sizes.cols, sizes.depth};
      if (built->has_tried_parts || (built->undivided == shape && !plan().batched)) return *built;
      if (built->routine->works_in_parts(sizes)) return built_anew(n, variant, sizes, &built);
      built->undivided = shape;
      return *built;
    }
    return built_anew(n, variant, sizes, nullptr);
  }

  /// A modelled row that cannot serve leaves the menu, and the model chooses again. If nothing serves, the fault is the
  /// statement's, and the row comes back.
  KILN_COLD const built_step& built_anew(std::size_t n, generator::variant variant, generator::problem& sizes,
                                         std::shared_ptr<built_step>* place) {
    std::shared_ptr<built_step> built;
    owner_.with_room([&] {
      built = step_job(owner_.chooser, plan(), plan().steps[n], variant, sizes).chosen(owner_.products.row_of(variant));
    });
    if (built == nullptr) {
      owner_.products.strike(variant, true);
      try {
        return kernels_for(n, sizes);
      } catch (const error&) {
        owner_.products.strike(variant, false);
        throw;
      }
    }
    if (place != nullptr) return *(*place = built);
    cached_.steps[n].variants.push_back(built);
    return *built;
  }

  /// If memory runs out before the step has begun, it is tried with an empty pool, and then with the least scratch.
  void run_step(std::size_t n, batch_range members) {
    generator::problem sizes = sizes_of(n);
    const kernel_inputs inputs =
        plan().steps[n].core == ir::core_kind::primitive
            ? kernel_inputs{sizes.arrays, sizes.numbers, nullptr}
            : kernel_inputs{owner_.arrays.begin(), source_.parameters.data(), source_.extents.data()};
    for (int attempt = 0;; ++attempt) {
      const built_step& step = kernels_for(n, sizes);
      step_launcher launcher(owner_.commands, owner_.pool, step, inputs, members);
      try {
        step.routine->schedule(sizes, launcher);
        return owner_.pool.take_back(scratch_pool::loan::step);
      } catch (const device_error& failure) {
        if (!opencl::is_out_of_memory(failure.code()) || launcher.has_begun() || attempt == 2) throw;
      }
      owner_.pool.take_back(scratch_pool::loan::step);
      owner_.release_memory();
      if (attempt == 1) sizes.scratch_limit = 0;
    }
  }

  engine& owner_;
  const ir::program source_;
  cached_plan& cached_;
  // Of the primitive in hand.
  std::array<ir::operand, ir::max_arguments> arguments_;
  std::array<ir::parameter, ir::max_arguments> numbers_;
};

}  // namespace kiln::runtime
