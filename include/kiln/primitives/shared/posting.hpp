#pragma once

// How groups that run together pass numbers. Volatile accesses of 64 bits must be whole, and pass the unit's cache.
namespace kiln::primitives {

inline constexpr const char* posting_text = R"(
// A real number travels in one word, so that it needs no fence. An empty word holds a NaN that none is sent as.
#define EMPTY ULONG_MAX
void send(volatile global ulong* words, long i, number x) {
  UNROLL for (int part = 0; part < PARTS; ++part) {
    const real each = ((real*)&x)[part];
    words[i * PARTS + part] = bits_of(each == each ? each : (real)(NAN)) & (ULONG_MAX >> (64 - 8 * sizeof(real)));
  }
}

// Clears `arrived` if the number has not come.
number collect(volatile global const ulong* words, long i, bool* arrived) {
  number x;
  UNROLL for (int part = 0; part < PARTS; ++part) {
    const ulong word = words[i * PARTS + part];
    *arrived &= word != EMPTY;
    ((real*)&x)[part] = from_bits((real_bits)word);
  }
  return x;
}
)";

/// The first word is a counter or a flag.
inline constexpr const char* clear_post_text = R"(
if (get_global_id(0) < post_words) post[get_global_id(0)] = get_global_id(0) == 0 ? 0 : EMPTY;
)";

}  // namespace kiln::primitives
