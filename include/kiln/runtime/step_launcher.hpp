#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include <kiln/runtime/built_step.hpp>
#include <kiln/runtime/scratch_pool.hpp>

namespace kiln::runtime {

/// An operand's offset as kernels take it.
inline cl_long offset_in_reals(const ir::operand& array) {
  return array.offset >> std::countr_zero(ir::size_of(ir::real_type(array.type)));
}

/// What the indices of a kernel's arguments count in.
struct kernel_inputs {
  const ir::operand* arrays;  ///< a program's operands and then its temporaries, or a primitive's arguments
  const ir::parameter* parameters;
  const std::int64_t* extents;
};

/// Enqueues the launches of one step, for some members of its batch.
class step_launcher final : public generator::launcher {
 public:
  step_launcher(device_queue& target, scratch_pool& pool, const built_step& step, const kernel_inputs& inputs,
                batch_range members = {})
      : commands_(target), pool_(pool), step_(step), inputs_(inputs), members_(members) {}

  void reserve(generator::scratch_slot slot, std::int64_t bytes) override {
    const auto index = static_cast<std::size_t>(slot);
    scratch_bytes_[index] = members_.count == 1 ? bytes : detail::round_up(bytes, 128);
    scratch_[index] = pool_.borrow(scratch_bytes_[index] * members_.count, scratch_pool::loan::step);
  }

  void reserve_image(std::size_t slot, generator::image_shape least) override {
    images_[slot] = pool_.borrow_image(slot, least);
  }

  void launch(std::size_t kernel, std::int64_t groups, std::initializer_list<std::int64_t> sizes) override {
    const generator::kernel& recipe = step_.routine->kernels[kernel];
    if (groups == 0) return;
    cl_uint position = 0;
    for (const generator::argument& each : recipe.arguments)
      bind(step_.kernels[kernel], position++, each, sizes.begin());
    commands_.launch(step_.kernels[kernel], groups, recipe.group_size,
                     {members_.first, detail::divide_up(members_.count, step_.routine->group_members)});
    begun_ = true;
  }

  bool has_begun() const { return begun_; }

 private:
  void bind(cl_kernel kernel, cl_uint position, const generator::argument& wanted, const std::int64_t* sizes) const {
    using source = generator::argument::source;
    const auto pass = [&](const auto& value) { opencl::set_argument(kernel, position, 8, &value); };
    static_assert(sizeof(cl_mem) == 8, "kiln needs a 64-bit host");
    const std::size_t index = wanted.index;
    switch (wanted.from) {
      case source::buffer: return pass(inputs_.arrays[index].memory);
      case source::offset: return pass(offset_in_reals(inputs_.arrays[index]));
      case source::stride:
        return pass((wanted.by_row ? inputs_.arrays[index].row_stride : 0) +
                    (wanted.by_col ? inputs_.arrays[index].col_stride : 0));
      case source::batch_stride: return pass(inputs_.arrays[index].batch_stride);
      case source::extent: return pass(inputs_.extents[index]);
      case source::last_member: return pass(members_.first + members_.count - 1);
      case source::scratch: return pass(scratch_[index]);
      case source::scratch_bytes: return pass(scratch_bytes_[index]);
      case source::image: return pass(images_[index]);
      case source::size: return pass(sizes[index]);
      case source::status: return pass(commands_.status.lend());
      case source::formula: return pass(step_.formula);
      case source::statement: return pass(commands_.statements);
      case source::parameter:
        return opencl::set_argument(kernel, position, ir::size_of(inputs_.parameters[index].type),
                                    inputs_.parameters[index].bytes.data());
    }
  }

  device_queue& commands_;
  scratch_pool& pool_;
  const built_step& step_;
  kernel_inputs inputs_;
  batch_range members_;
  std::array<std::int64_t, generator::scratch_slots> scratch_bytes_{};
  std::array<cl_mem, generator::scratch_slots> scratch_{};
  std::array<cl_mem, generator::image_slots> images_{};
  bool begun_ = false;
};

}  // namespace kiln::runtime
