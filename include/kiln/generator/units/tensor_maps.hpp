#pragma once

#include <string>

#include <kiln/generator/product_parts.hpp>
#include <kiln/generator/units/format.hpp>

// Hopper's tensor copies bring stored halves into local memory as wgmma reads them, in swizzled squares of 64 x 64,
// with zeros past the edges. OpenCL has no call that makes the map of an array, so each group makes its own.
namespace kiln::generator {

inline constexpr const char* tensor_map_functions = R"(
#define SET(field, value) asm volatile(HIDDEN "tensormap.replace.tile." field ";" :: "r"(address_of(draft)), value : "memory")

// For a whole warp. The array has `runs` of `length` neighbours each.
void make_map(global uint4* map, local uint* draft, global const half* array, uint length, uint runs, long stride) {
  const int lane = get_local_id(0) % 32;
  draft[lane] = 0;
  asm volatile("bar.warp.sync 0xffffffff;" ::: "memory");
  if (lane == 0) {
    SET("global_address.shared::cta.b1024.b64 [%0], %1", "l"(array));
    SET("rank.shared::cta.b1024.b32 [%0], %1", "r"(1));  // one less than the dimensions
    SET("global_dim.shared::cta.b1024.b32 [%0], 0, %1", "r"(length));
    SET("global_dim.shared::cta.b1024.b32 [%0], 1, %1", "r"(runs));
    SET("global_stride.shared::cta.b1024.b64 [%0], 0, %1", "l"(2 * stride));
    SET("box_dim.shared::cta.b1024.b32 [%0], 0, %1", "r"(64));
    SET("box_dim.shared::cta.b1024.b32 [%0], 1, %1", "r"(64));
    SET("element_stride.shared::cta.b1024.b32 [%0], 0, %1", "r"(1));
    SET("element_stride.shared::cta.b1024.b32 [%0], 1, %1", "r"(1));
    SET("elemtype.shared::cta.b1024.b32 [%0], %1", "n"(1));           // 16 bits
    SET("interleave_layout.shared::cta.b1024.b32 [%0], %1", "n"(0));  // none
    SET("swizzle_mode.shared::cta.b1024.b32 [%0], %1", "n"(3));       // of 128 bytes
    SET("fill_mode.shared::cta.b1024.b32 [%0], %1", "n"(0));          // with zeros
  }
  asm volatile("bar.warp.sync 0xffffffff;" ::: "memory");
  asm volatile(HIDDEN "tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.gpu.sync.aligned [%0], [%1], 128;"
               :: "l"(map), "r"(address_of(draft)) : "memory");
}

// An earlier launch may have left another map in the copier's cache. Some versions of ptxas do not wait for the fence.
void acquire_map(global const uint4* map) {
  asm volatile(HIDDEN "fence.proxy.tensormap::generic.acquire.gpu [%0], 128;" :: "l"(map) : "memory");
  asm volatile("cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 0;" ::: "memory");
}

void copy_square(local uint4* to, global const uint4* map, int along, int run, local ulong* gate) {
  asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.tile.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3}], [%4];"
               :: "r"(address_of(to)), "l"(map), "r"(along), "r"(run), "r"(address_of(gate)) : "memory");
}
)";

inline constexpr const char* feed_by_tensor_maps = R"(
global uint4* const left_map = maps + 16 * get_group_id(0), * const right_map = left_map + 8;
if (item < 288) {
  make_map(left_map, (local uint*)staged, $left);
  make_map(right_map, (local uint*)staged + 32, $right);
  acquire_map(left_map);
  acquire_map(right_map);
}
// A new gate is open for the round before its first.
if (item == 256) FOR_EACH_JOB {
  $find_tile
  ROLLED for (uint step = 0; step < count; ++step, ++taken) {
    const uint s = taken % STAGES, k0 = (first_step + step) * DEPTH;
    gate_wait(empty + s, taken / STAGES - 1);
    gate_expect(full + s, STAGE_SLOTS);
    UNROLL for (int line = 0; line < 128; line += 64) copy_square(stages[s] + 8 * line, left_map, $left_corner, full + s);
    UNROLL for (int line = 0; line < COLS; line += 64) copy_square(stages[s] + TILE_SLOTS + 8 * line, right_map, $right_corner, full + s);
  }
}
)";

/// The scratch that each group needs for its two maps.
inline constexpr int tensor_map_bytes = 256;

/// Code for the warpgroup that feeds the others.
inline std::string feed_halves_in_place(kernel_writer& kernel, const product_parts& parts,
                                        const std::string& find_tile) {
  kernel.scratch(scratch_slot::workspace, "uint4", "maps");
  const auto array = [&kernel](const product_operand& operand, const char* lines) {
    const std::string pointer = kernel.pointer(operand.value, true);
    return operand.lines_contiguous
               ? concat({pointer, ", ", lines, ", depth, ", kernel_writer::stride_of(pointer, ir::axis::j)})
               : concat({pointer, ", depth, ", lines, ", ", kernel_writer::stride_of(pointer, ir::axis::i)});
  };
  return fill(feed_by_tensor_maps,
              {{"left", array(parts.left, "rows")},
               {"right", array(parts.right, "cols")},
               {"find_tile", find_tile},
               {"left_corner", parts.left.lines_contiguous ? "first_row + line, k0" : "k0, first_row + line"},
               {"right_corner", parts.right.lines_contiguous ? "first_col + line, k0" : "k0, first_col + line"}});
}

}  // namespace kiln::generator
