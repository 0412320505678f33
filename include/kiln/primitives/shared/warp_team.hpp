#pragma once

#include <string>

#include <kiln/generator/request.hpp>
#include <kiln/generator/template.hpp>

// For teams of ITEMS items within one of NVIDIA's warps, which can read each other's registers. Every item of the warp
// must make each call.
namespace kiln::primitives {

inline constexpr const char* warp_team_text = R"(
number from_item(number x, int from) {
  union { number value; uint word[sizeof(number) / 4]; } each = {x};
  UNROLL for (int w = 0; w < sizeof(number) / 4; ++w) {
    asm volatile("shfl.sync.idx.b32 %0, %0, %1, %2, 0xffffffff;" : "+r"(each.word[w]) : "r"(from), "n"((32 - ITEMS) << 8 | 31));
  }
  return each.value;
}

uint largest_in_team(uint mine) {
#if ITEMS == 32 && $has_reductions
  asm volatile("redux.sync.max.u32 %0, %0, 0xffffffff;" : "+r"(mine));
#else
  UNROLL for (int apart = ITEMS / 2; apart > 0; apart /= 2) {
    uint other;
    asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, 0xffffffff;" : "=r"(other) : "r"(mine), "r"(apart));
    mine = max(mine, other);
  }
#endif
  return mine;
}
)";

constexpr bool has_warp_teams(const generator::device_limits& device) { return device.compute_major >= 7; }

inline std::string warp_team_functions(const generator::device_limits& device) {
  return generator::fill(warp_team_text, {{"has_reductions", device.compute_major >= 8 ? 1 : 0}});
}

}  // namespace kiln::primitives
