#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <span>

#include <kiln/runtime/engine.hpp>

namespace kiln::runtime {

/// An operand's offset as kernels take it.
inline cl_long offset_in_reals(const ir::operand& array) {
  return array.offset >> std::countr_zero(ir::size_of(ir::real_type(array.type)));
}

/// Enqueues the launches of one step.
class step_launcher final : public generator::launcher {
 public:
  step_launcher(engine& owner, const ir::program& source, const built_step& step)
      : owner_(owner), source_(source), step_(step) {}

  void reserve(generator::scratch_slot slot, std::int64_t bytes) override {
    scratch_[static_cast<std::size_t>(slot)] = owner_.pool.borrow(bytes, scratch_pool::loan::step);
  }

  void reserve_image(std::size_t slot, std::int64_t width, std::int64_t height) override {
    images_[slot] = owner_.pool.borrow_image(slot, width, height);
  }

  void launch(std::size_t kernel, std::int64_t groups, std::initializer_list<std::int64_t> sizes) override {
    const generator::kernel& recipe = step_.routine->kernels[kernel];
    cl_uint position = 0;
    for (const generator::argument& each : recipe.arguments)
      bind(step_.kernels[kernel], position++, each, sizes.begin());
    owner_.link.launch(step_.kernels[kernel], groups, recipe.group_size);
    begun_ = true;
  }

  bool has_begun() const { return begun_; }

 private:
  void bind(cl_kernel kernel, cl_uint position, const generator::argument& wanted, const std::int64_t* sizes) const {
    using source = generator::argument::source;
    const auto pass = [&](const auto& value) { opencl::set_argument(kernel, position, 8, &value); };
    static_assert(sizeof(cl_mem) == 8, "kiln needs a 64-bit host");
    const ir::operand* const arrays = owner_.arrays.data();
    const std::size_t index = wanted.index;
    switch (wanted.from) {
      case source::buffer: return pass(arrays[index].memory);
      case source::offset: return pass(offset_in_reals(arrays[index]));
      case source::stride:
        return pass((wanted.by_row ? arrays[index].row_stride : 0) + (wanted.by_col ? arrays[index].col_stride : 0));
      case source::batch_stride: return pass(arrays[index].batch_stride);
      case source::extent: return pass(source_.extents[index]);
      case source::scratch: return pass(scratch_[index]);
      case source::image: return pass(images_[index]);
      case source::size: return pass(sizes[index]);
      case source::parameter:
        return opencl::set_argument(kernel, position, ir::size_of(source_.parameters[index].type),
                                    source_.parameters[index].bytes.data());
    }
  }

  engine& owner_;
  const ir::program& source_;
  const built_step& step_;
  std::array<cl_mem, generator::scratch_slots> scratch_{};
  std::array<cl_mem, generator::image_slots> images_{};
  bool begun_ = false;
};

/// One run of a program whose operands name buffers. The caller holds the engine's lock.
class submission {
 public:
  submission(engine& owner, const ir::program& source)
      : owner_(owner), source_(source), cached_(owner.plans.find(source)) {}
  submission(const submission&) = delete;
  submission& operator=(const submission&) = delete;
  ~submission() { owner_.pool.take_back(scratch_pool::loan::statement); }

  const ir::plan& plan() const { return cached_.plan; }

  void run() {
    const std::size_t steps = plan().steps.size();
    // Whatever can be refused is refused before the first launch.
    for (std::size_t n = 1; n < steps; ++n) kernels_for(n, sizes_of(n));
    owner_.arrays.assign(source_.operands.begin(), source_.operands.end());
    owner_.arrays.resize(plan().arrays.size());
    for (const ir::array_id id : cached_.temporaries) {
      ir::operand& array = owner_.arrays[id] = temporary(id);
      owner_.with_room([&] {
        array.memory = owner_.pool.borrow(array.size() * array.element_bytes(), scratch_pool::loan::statement);
      });
    }
    for (std::size_t n = 0; n < steps; ++n) run_step(n);
  }

  const std::vector<ir::array_id>& temporaries() const { return cached_.temporaries; }

  ir::operand temporary(ir::array_id id) const {
    const ir::array_facts& facts = plan().arrays[id];
    const std::int64_t rows = source_.extents[facts.rows];
    return {nullptr, 0, rows, source_.extents[facts.cols], 1, rows, 0, facts.type, 0};
  }

  generator::problem sizes_of(std::size_t n) const {
    const ir::step& work = plan().steps[n];
    const opencl::device_info& device = owner_.link.device;
    return {source_.extents[work.rows],
            source_.extents[work.cols],
            source_.extents[work.depth],
            source_.batches,
            device.compute_units,
            std::min(owner_.pool.limit, static_cast<std::int64_t>(device.max_allocation_bytes)),
            static_cast<std::int64_t>(device.max_image_width),
            static_cast<std::int64_t>(device.max_image_height)};
  }

  const built_step& kernels_for(std::size_t n, const generator::problem& sizes) {
    cached_plan::step_kernels& known = cached_.steps[n];
    generator::variant variant;
    if (plan().steps[n].core == ir::core_kind::product) {
      if (std::max({sizes.rows, sizes.cols, sizes.depth}) > longest_product_side) {
        throw shape_error("no side of a matrix product may be longer than 2^30; multiply it in blocks");
      }
      variant = generator::product_variant(sizes, known.stores_by_rows);
    }
    for (const std::shared_ptr<built_step>& built : known.variants) {
      if (built->variant == variant) return *built;
    }
    return *known.variants.emplace_back(owner_.chooser.choose(plan(), plan().steps[n], variant));
  }

 private:
  /// Product kernels index their tiles in 32 bits.
  static constexpr std::int64_t longest_product_side = 1 << 30;

  /// If memory runs out before the step has begun, it is tried with an empty pool, and then with the least scratch.
  void run_step(std::size_t n) {
    generator::problem sizes = sizes_of(n);
    for (int attempt = 0;; ++attempt) {
      const built_step& step = kernels_for(n, sizes);
      step_launcher launcher(owner_, source_, step);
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
  const ir::program& source_;
  cached_plan& cached_;
};

}  // namespace kiln::runtime
