#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include <kiln/detail/list.hpp>
#include <kiln/generator/kernel_frame.hpp>
#include <kiln/generator/request.hpp>

namespace kiln::generator {

/// The frame of a kernel that evaluates a step. Whatever its body asks for becomes an argument, in the order of asking,
/// so equal work gives equal text whichever plan it came from.
class kernel_writer : public kernel_frame {
 public:
  /// A product's groups share out its batch among themselves, and declare `batch` as they do.
  kernel_writer(const request& wanted, program_text& text, std::initializer_list<std::string_view> sizes)
      : kernel_frame(text, sizes, wanted.plan.batched && wanted.work.core != ir::core_kind::product),
        plan(wanted.plan),
        work(wanted.work),
        tests_alignment(wanted.device.compute_major != 0),
        exclusive_(!finish_aliases_body()) {
    for (const ir::value_id id : plan.needed(ir::joined(ir::read_roots(work), ir::written(work))))
      program.require(plan.values[id].type);
  }

  /// The pointer to the first element of an access, such as `in0` or `out0`. Its strides are named after it.
  std::string pointer(ir::value_id load, bool needs_strides) {
    const bool is_written = ir::written(work).contains(load);
    std::string name;
    if (known(load, is_written ? "out" : "in", is_written ? outputs_ : inputs_, name)) return name;
    const ir::value& access = plan.values[load];
    declare(concat({"global ", is_written ? "" : "const ", real_name(plan.arrays[access.leaf].type),
                    exclusive_ ? "* restrict" : "*"}),
            name, {argument::source::buffer, access.leaf});
    declare("long", concat({name, "_offset"}), {argument::source::offset, access.leaf});
    for (const ir::axis along : {ir::axis::i, ir::axis::j, ir::axis::k}) {
      if (needs_strides && plan.stride(load, along) == ir::stride_class::general)
        declare("long", stride_of(name, along),
                {argument::source::stride, access.leaf, access.row == along, access.col == along});
    }
    if (plan.batched) declare("long", concat({name, "_batch_stride"}), {argument::source::batch_stride, access.leaf});
    prologue += concat({name, " += ", name, "_offset;\n"});
    return name;
  }

  static std::string stride_of(std::string_view pointer, ir::axis along) {
    return concat({pointer, along == ir::axis::i ? "_i_stride" : along == ir::axis::j ? "_j_stride" : "_k_stride"});
  }

  /// The argument that holds a host scalar, an extent or a stride.
  std::string scalar(ir::value_id id) {
    const ir::value& leaf = plan.values[id];
    if (leaf.op == ir::opcode::extent) return extent(leaf.leaf);
    const bool is_stride = leaf.op == ir::opcode::stride;
    std::string name;
    if (known(id, is_stride ? "stride" : "scalar", is_stride ? strides_ : scalars_, name)) return name;
    declare(program.type(leaf.type), name,
            {is_stride ? argument::source::stride : argument::source::parameter, leaf.leaf, leaf.detail == 0,
             leaf.detail != 0});
    return name;
  }

  /// The argument that holds the size with this id.
  std::string extent(std::size_t id) {
    std::string name;
    if (!known(id, "extent", extents_, name)) declare("long", name, {argument::source::extent, id});
    return name;
  }

  const ir::plan& plan;
  const ir::step& work;
  bool tests_alignment;  ///< before storing a vector, which the compiler would otherwise split

 private:
  static bool known(std::size_t id, std::string_view prefix, detail::list<std::size_t>& seen, std::string& name) {
    const std::size_t position = seen.position_of(id);
    name = concat({prefix, position});
    if (position < seen.size()) return true;
    seen.push_back(id);
    return false;
  }

  /// The planner lets two pointers of a step reach one written element only if the finish uses one of them.
  bool finish_aliases_body() const {
    const detail::list<ir::value_id> all = plan.loads(ir::joined(ir::read_roots(work), ir::written(work)));
    for (const ir::value_id late : plan.loads(ir::joined(ir::sources(work.finish), ir::targets(work.finish)))) {
      for (const ir::value_id load : all) {
        const std::uint64_t shared =
            plan.arrays[plan.values[late].leaf].overlaps & plan.arrays[plan.values[load].leaf].overlaps;
        if (load != late && shared != 0) return true;
      }
    }
    return false;
  }

  bool exclusive_;
  detail::list<ir::value_id> inputs_;
  detail::list<ir::value_id> outputs_;
  detail::list<ir::value_id> scalars_;
  detail::list<ir::value_id> strides_;
  detail::list<std::size_t> extents_;
};

}  // namespace kiln::generator
