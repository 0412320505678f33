#pragma once

// The loops that bring tiles into local memory, several steps ahead of the matrix units. Each runs `$multiply`
// on `stage` for every `step` up to `count`.
namespace kiln::generator {

inline constexpr const char* local_address_function = R"(
uint address_of(local const void* place) { return (uint)(size_t)place; }
)";

inline constexpr const char* gate_functions = R"(
void gate_init(local ulong* gate, uint arrivals) {
  asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" :: "r"(address_of(gate)), "r"(arrivals) : "memory");
}

void gate_arrive(local ulong* gate) {
  asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" :: "r"(address_of(gate)) : "memory");
}

// Traps, rather than hang the device, if the gate never opens.
void gate_wait(local ulong* gate, uint round) {
  for (uint open, tries = 0;; ++tries) {
    asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"
                 : "=r"(open) : "r"(address_of(gate)), "r"(round & 1) : "memory");
    if (open) return;
    if (tries > 1u << 20) asm volatile("trap;");
  }
}
)";

inline constexpr const char* bulk_functions = R"(
void gate_expect(local ulong* gate, uint slots) {
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" :: "r"(address_of(gate)), "r"(16 * slots) : "memory");
}

void bulk_copy(local uint4* to, global const uint4* from, uint slots, local ulong* gate) {
  asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];"
               :: "r"(address_of(to)), "l"(from), "r"(16 * slots), "r"(address_of(gate)) : "memory");
}
)";

inline constexpr const char* fetch_function = R"(
// Starts the bulk copies of one stage, which open `full` when they are done. Right tiles are `gap` slots apart.
void fetch(local uint4* stage, local ulong* full, global const uint4* left, global const uint4* right, long gap) {
  gate_expect(full, STAGE_SLOTS);
  UNROLL for (int n = 0; n < STAGE_SLOTS / TILE_SLOTS; ++n) {
    bulk_copy(stage + n * TILE_SLOTS, n == 0 ? left : right + (n - 1) * gap, TILE_SLOTS, full);
  }
}
)";

inline constexpr const char* open_gates = R"(
local ulong full[STAGES], empty[STAGES];
if (item < STAGES) {
  gate_init(full + item, $feeders);
  gate_init(empty + item, 8);
}
asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
barrier(CLK_LOCAL_MEM_FENCE);
)";

inline constexpr const char* feed_packed_tiles = R"(
// One item copies, and its warp helps it to foresee hard values. A new gate is open for the round before its first.
#define FEED                                                                                                \
  {                                                                                                         \
    const uint s = taken % STAGES;                                                                          \
    gate_wait(empty + s, taken++ / STAGES - 1);                                                             \
    fetch(stages[s], full + s, left + step * (long)TILE_SLOTS, right + step * (long)TILE_SLOTS, steps * TILE_SLOTS); \
  }
if (item < 288) FOR_EACH_JOB {
  $find_tile
  if (item == 256) ROLLED for (uint step = 0; step < min(count, (uint)STAGES); ++step) FEED
  $foresee
  if (item == 256 && !is_hard) ROLLED for (uint step = STAGES; step < count; ++step) FEED
  asm volatile("bar.warp.sync 0xffffffff;" ::: "memory");
}
)";

inline constexpr const char* drop_begun_stages = R"(
// A hard tile only waits out the copies that have begun.
if (is_hard) ROLLED for (uint step = 0; step < min(count, (uint)STAGES); ++step, ++taken) {
  gate_wait(full + taken % STAGES, taken / STAGES);
  asm volatile("bar.warp.sync 0xffffffff;" ::: "memory");
  if (lane == 0) gate_arrive(empty + taken % STAGES);
}
)";

inline constexpr const char* steps_fed_by_others = R"(
ROLLED for (uint step = 0; step < count; ++step, ++taken) {
  local const uint4* const stage = stages[taken % STAGES];
  $read_scales
  gate_wait(full + taken % STAGES, taken / STAGES);
  asm volatile("bar.warp.sync 0xffffffff;" ::: "memory");
  $multiply
}
)";

inline constexpr const char* fed_by_an_item = R"(
// A ninth warp would leave too few registers, so the first item refills the stage that was used two steps ago.
if (item == 0) for (uint step = 0; step < min(count, (uint)STAGES); ++step) {
  fetch(stages[step], full + step, left + step * TILE_SLOTS, right + step * TILE_SLOTS, 0);
}
ROLLED for (uint step = 0; step < count; ++step) {
  local const uint4* const stage = stages[step % STAGES];
  const uint next = step + STAGES - 2;
  if (item == 0 && step >= 2 && next < count) {
    const uint s = next % STAGES;
    gate_wait(empty + s, next / STAGES - 1);
    fetch(stages[s], full + s, left + next * (long)TILE_SLOTS, right + next * (long)TILE_SLOTS, 0);
  }
  gate_wait(full + step % STAGES, step / STAGES);
  asm volatile("bar.warp.sync 0xffffffff;" ::: "memory");
  $multiply
  // These reads must end before a bulk copy overwrites the stage, and a gate alone does not order the two.
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
  asm volatile("bar.warp.sync 0xffffffff;" ::: "memory");
  if (lane == 0) gate_arrive(empty + step % STAGES);
}
)";

inline constexpr const char* fed_in_place = R"(
// Every item copies its share of a stage. A burst of copies would hold up the reads of local memory, so they are spread
// over the later turns of a step. Gates, unlike a barrier, let the warps drift apart by the earlier turns.
ROLLED for (uint next = 0; next < STAGES - 1; ++next) UNROLL for (int share = 0; share < SHARES; ++share) {
  $copy
}
ROLLED for (uint step = 0; step < count; ++step) {
  const uint next = step + STAGES - 1;
  local const uint4* const stage = stages[step % STAGES];
  gate_wait(full + step % STAGES, step / STAGES);
  asm volatile("bar.warp.sync 0xffffffff;" ::: "memory");
  $multiply
  asm volatile("bar.warp.sync 0xffffffff;" ::: "memory");
  if (lane == 0) gate_arrive(empty + step % STAGES);
}
asm volatile("cp.async.wait_all;" ::: "memory");
)";

inline constexpr const char* copy_share = R"(
// A new gate is open for the round before its first.
if (share == 0) {
  gate_wait(empty + next % STAGES, next / STAGES - 1);
  asm volatile("bar.warp.sync 0xffffffff;" ::: "memory");
}
const int k0 = (first_step + next) * (DEPTH / REALS);
$copies
if (share == SHARES - 1) {
  asm volatile("cp.async.mbarrier.arrive.noinc.shared::cta.b64 [%0];" :: "r"(address_of(full + next % STAGES)) : "memory");
}
)";

inline constexpr const char* fed_by_all = R"(
// Every item copies its share of a stage, without waiting for it.
ROLLED for (int step = 1 - STAGES; step < (int)count; ++step) {
  asm volatile("cp.async.wait_group %0;" :: "n"(STAGES - 2) : "memory");
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint next = step + STAGES - 1;
  if (next < count) UNROLL for (int slot = 0; slot < STAGE_SLOTS; slot += 256) {
    global const uint4* const from = (slot < TILE_SLOTS ? left : right) + next * (long)TILE_SLOTS + slot % TILE_SLOTS + item;
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" :: "r"(address_of(stages[next % STAGES] + slot + item)), "l"(from) : "memory");
  }
  asm volatile("cp.async.commit_group;" ::: "memory");
  if (step < 0) continue;
  local const uint4* const stage = stages[step % STAGES];
  $read_scales
  $multiply
}
)";

}  // namespace kiln::generator
