#pragma once

// Exact products of planes of signed bytes, in tiles of 128 x 256. An item ends each with `sums[128]`, of which
// every four lie as `place_of` says.

namespace kiln::generator {

inline constexpr const char* plane_layout_text = R"(
// A block is 128 lines by PLANE_DEPTH, in slots of 16 depths, of which those of 8 lines lie together.
#define BLOCK_SLOTS (8 * PLANE_DEPTH)
int slot_at(int line, int k) { return line / 8 * (PLANE_DEPTH / 2) + k / 2 + line % 8; }
#define FIND_JOB                                                                                           \
  const int plane = job / listed, nth = job % listed;                                                      \
  const int2 tile = ((global const int2*)(doubts + list_start))[nth];                                      \
  global const uint4* left = planes + plane * plane_slots + tile.x * steps * BLOCK_SLOTS;                  \
  global const uint4* right = planes + plane * plane_slots + (right_blocks_start + 2 * tile.y) * steps * BLOCK_SLOTS;
)";

inline constexpr const char* byte_product_kernel = R"(
// Each group works through a share of the tiles of every plane.
const int item = get_local_id(0), lane = item % 32, listed = LISTED, jobs = listed * PLANES;
$open
for (int job = get_group_id(0); job < jobs; job += get_num_groups(0)) {
  FIND_JOB
  int sums[128] = {0};
  $multiply
  // A multiple of the modulus makes the sums positive.
  const uint modulus = moduli[plane / REALS], reciprocal = UINT_MAX / modulus, lift = ((1u << 30) / modulus + 1) * modulus;
  global uint* const out = (global uint*)(planes + products_start) + (nth * (long)PLANES + plane) * 32 * 256 + item;
  $EACH for (int word = 0; word < 32; ++word) {
    uint four = 0;
    UNROLL for (int n = 0; n < 4; ++n) {
      const uint sum = as_uint(sums[4 * word + n]) + lift, rest = sum - mul_hi(sum, reciprocal) * modulus;
      four |= min(rest, rest - modulus) << n * 8;
    }
    out[word * 256] = four;
  }
}
)";

inline constexpr const char* bytes_plainly = R"(
ROLLED for (int n = 0; n < 128; ++n) {
  const int2 place = place_of(item, n / 4);
  const int row = place.x / 16 * 16 + lane / 4 + n / 2 % 2 * 8, col = place.y + n % 2;
  int16 terms = 0;
  ROLLED for (int k = 0; k < steps * PLANE_DEPTH; k += 16) {
    const long step = k / PLANE_DEPTH;
    terms += convert_int16(as_char16(left[step * BLOCK_SLOTS + slot_at(row, k % PLANE_DEPTH)])) *
             convert_int16(as_char16(right[(col / 128 * steps + step) * BLOCK_SLOTS + slot_at(col % 128, k % PLANE_DEPTH)]));
  }
  const int4 four = terms.lo.lo + terms.lo.hi + terms.hi.lo + terms.hi.hi;
  sums[n] = four.x + four.y + four.z + four.w;
}
)";

inline constexpr const char* byte_stages_text = R"(
local uint4 stages[PLANE_STAGES][3 * BLOCK_SLOTS] __attribute__((aligned(128)));
)";

inline constexpr const char* bytes_on_warps = R"(
barrier(CLK_LOCAL_MEM_FENCE);
ROLLED for (int step = 1 - PLANE_STAGES; step < (int)steps; ++step) {
  asm volatile("cp.async.wait_group %0;" :: "n"(PLANE_STAGES - 2) : "memory");
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint next = step + PLANE_STAGES - 1;
  if (next < steps) UNROLL for (int slot = 0; slot < 3 * BLOCK_SLOTS; slot += 256) {
    global const uint4* const from = (slot < BLOCK_SLOTS ? left : right + (slot / BLOCK_SLOTS - 1) * steps * BLOCK_SLOTS) +
                                     next * BLOCK_SLOTS + slot % BLOCK_SLOTS + item;
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" :: "r"(address_of(stages[next % PLANE_STAGES] + slot + item)), "l"(from) : "memory");
  }
  asm volatile("cp.async.commit_group;" ::: "memory");
  if (step < 0) continue;
  local const uint4* const stage = stages[step % PLANE_STAGES];
  UNROLL for (int k = 0; k < PLANE_DEPTH; k += 32) {
    local const uint* const a = (local const uint*)(stage + slot_at(item / 32 % 2 * 64, k)) + lane;
    local const uint* const b = (local const uint*)(stage + BLOCK_SLOTS + slot_at(item / 64 * 64, k)) + lane;
    UNROLL for (int i = 0; i < 4; ++i) UNROLL for (int j = 0; j < 8; ++j) {
      int* const d = sums + (i * 8 + j) * 4;
      const int top = i * 4 * PLANE_DEPTH, bottom = top + 2 * PLANE_DEPTH, across = j * 2 * PLANE_DEPTH;
      asm("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
          : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])
          : "r"(a[top]), "r"(a[bottom]), "r"(a[top + 32]), "r"(a[bottom + 32]), "r"(b[across]), "r"(b[across + 32]));
    }
  }
}
)";

inline constexpr const char* feed_warpgroups = R"(
// Eight warps multiply. A ninth feeds them, and runs ahead into the next tile while they write this one.
local ulong full[PLANE_STAGES], empty[PLANE_STAGES];
if (item < PLANE_STAGES) {
  gate_init(full + item, 1);
  gate_init(empty + item, 8);
}
asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
barrier(CLK_LOCAL_MEM_FENCE);
uint turn = 0;
if (item >= 256) {
  if (item == 256) for (int job = get_group_id(0); job < jobs; job += get_num_groups(0)) {
    FIND_JOB
    for (int step = 0; step < steps; ++step, ++turn, left += BLOCK_SLOTS, right += BLOCK_SLOTS) {
      const uint s = turn % PLANE_STAGES;
      gate_wait(empty + s, turn / PLANE_STAGES - 1);
      gate_expect(full + s, 3 * BLOCK_SLOTS);
      UNROLL for (int n = 0; n < 3; ++n) {
        bulk_copy(stages[s] + n * BLOCK_SLOTS, n == 0 ? left : right + (n - 1) * steps * BLOCK_SLOTS, BLOCK_SLOTS, full + s);
      }
    }
  }
  return;
}
)";

/// The instructions are hidden as in units/instructions.hpp.
inline constexpr const char* bytes_on_warpgroups = R"(
#define BYTE_SUMS $operands
ROLLED for (int step = 0; step < (int)steps; ++step, ++turn) {
  const uint s = turn % PLANE_STAGES;
  gate_wait(full + s, turn / PLANE_STAGES);
  asm volatile("bar.warp.sync 0xffffffff;" ::: "memory");
  const ulong a = describe(stages[s] + slot_at(item / 128 * 64, 0), PLANE_DEPTH / 2), b = describe(stages[s] + BLOCK_SLOTS, PLANE_DEPTH / 2);
  asm volatile("//@ wgmma.fence.sync.aligned;" : BYTE_SUMS :: "memory");
  UNROLL for (int k = 0; k < PLANE_DEPTH; k += 32) {
    asm volatile("//@ wgmma.mma_async.sync.aligned.m64n256k32.s32.s8.s8 {$registers}, %128, %129, 1;"
                 : BYTE_SUMS : "l"(a + k / 2), "l"(b + k / 2));
  }
  asm volatile("//@ wgmma.commit_group.sync.aligned;" ::: "memory");
  asm volatile("//@ wgmma.wait_group.sync.aligned 1;" : BYTE_SUMS :: "memory");
  if (lane == 0 && step > 0) gate_arrive(empty + (turn - 1) % PLANE_STAGES);
}
asm volatile("//@ wgmma.wait_group.sync.aligned 0;" : BYTE_SUMS :: "memory");
if (lane == 0) gate_arrive(empty + (turn - 1) % PLANE_STAGES);
)";

}  // namespace kiln::generator
