#pragma once

namespace kiln::primitives {

inline constexpr const char* group_sums_text = R"(
// The sum of what the earlier items of the group give, and in .y the sum of all. `room` has SUMS_ROOM places, and may
// be used again at once.
#define SUMS_RUN (GROUP < 16 ? GROUP : 16)
#define SUMS_ROOM (GROUP + GROUP / SUMS_RUN)
int2 sums_in_group(int mine, local int* room) {
  const int item = get_local_id(0), run = item / SUMS_RUN, place = item % SUMS_RUN;
  room[item] = mine;
  SYNC(CLK_LOCAL_MEM_FENCE);
  int2 sums = 0;
  UNROLL for (int n = 0; n < SUMS_RUN; ++n) sums.x += n < place ? room[run * SUMS_RUN + n] : 0;
  if (place == SUMS_RUN - 1) room[GROUP + run] = sums.x + mine;
  SYNC(CLK_LOCAL_MEM_FENCE);
  UNROLL for (int n = 0; n < GROUP / SUMS_RUN; ++n) sums += (int2)(n < run ? room[GROUP + n] : 0, room[GROUP + n]);
  return sums;
}
)";

}  // namespace kiln::primitives
