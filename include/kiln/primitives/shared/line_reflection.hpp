#pragma once

// The kernel of reduction_panel that turns a line's products into a reflection, and finds the next line.
//
// With r as the adjoint of M's row `head` and s = M^H x, the reflection takes v y^H from M, where y = tau (r + scale
// s). What is left of r is the next line. From both sides of a Hermitian matrix it takes v w^H + w v^H instead, where
// w = y - (|tau|^2 v^H M v / 2) v. Every group works out v^H M v, and the head of y, from the sums of all tiles.
namespace kiln::primitives {

inline constexpr const char* reflection_opening_text = R"(
local number of_line[SLOTS], of_head[SLOTS];
const bool is_hermitian = form == TRIDIAGONAL;
const int lines = tiles + is_hermitian, triangle = is_hermitian ? tiles * (tiles + 1) / 2 : 0;
global real* const next = y + lead;
#define FIRST_ROW(i) (turned || is_hermitian ? load(a, AT(a, i, head)) : conjugated(load(a, AT(a, head, i))))
reflector h = {from_real(0), from_real(1), 0};
const number given = repeats ? load(taus, line) : load(heads, k);
// Sums over all items: the heads of r and s, and x^H M x.
number r_head = from_real(is_hermitian && item == 0 ? *corner : 0), s_head = from_real(0);
real energy = 0;
IN_FLIGHT for (int t = item; t < triangle; t += GROUP) energy += shares[t];
IN_FLIGHT for (int p = item; p < (is_hermitian ? lines : 0); p += GROUP) s_head += load(parts, p * rows + head);
)";

inline constexpr const char* head_terms_text = R"(
if (repeats) h.tau = given;
else h = reflector_of(given, real_part(of_line[k]));
for (int q = item; q < (is_hermitian ? k : 0); q += GROUP) {
  // The other panel has the same columns as the own, with each pair exchanged.
  const number known = conjugated(of_head[q ^ 1]);
  r_head = minus_product(r_head, known, of_head[q]);
  s_head = minus_product(s_head, known, of_line[q]);
  energy -= real_part(times(of_line[q], conjugated(of_line[q ^ 1])));
}
s_head = times(s_head, h.scale);
number y_head = r_head + s_head;
energy = real_part(r_head + 2 * s_head + times(h.scale * energy, conjugated(h.scale)));
)";

/// Needs r, s and the line's `own_element` for row i.
inline constexpr const char* deliver_row_text = R"(
const number v = i == head ? from_real(1) : times(own_element, h.scale), kept = i == head ? from_real(h.beta) : v;
number w = times(r + times(s, h.scale), h.tau);
if (i >= head && i < height) {
  store(x, i, v);
  if (!turned) store(a, AT(a, i, line), kept);
  else if (!repeats) store(a, AT(a, line, i), conjugated(kept));
  if (i == head && !repeats) store(taus, AT(taus, line, turned), h.tau);
}
if (is_hermitian) {
  const real excess = real_part(times(h.tau, conjugated(h.tau))) * energy / 2;
  const number w_head = times(y_head, h.tau) - from_real(excess);
  w = i == head ? w_head : w - v * excess;
  const number rest = minus_product(r - w, v, conjugated(w_head));
  store(y, i, w);
  store(x + lead, i, w);
  store(next, i, v);
  if (continues && i > head + 1) store(x + 2 * lead, i, rest);
  if (continues && i == head + 1) store(heads, k + 2, rest);
  if (continues && i == head) store(a, AT(a, i, i), from_real(real_part(rest)));
} else if (i >= from && i < width) {
  const long next_head = repeats ? line + 2 : line + 1;
  const bool multiplies_again = form == HESSENBERG && !turned;
  store(y, i, w);
  store(next, i, i <= next_head ? from_real(0) : multiplies_again ? v : r - w);
  if (!multiplies_again && i == next_head) store(heads, k + 1, r - w);
  if (!multiplies_again && i < next_head && continues) store(a, AT(a, i, head), r - w);
}
)";

inline constexpr const char* group_reflection_text = R"(
// A band of RUN items has a row each, and takes its share of the terms. All loads come before the first barrier.
#define BANDS (GROUP / RUN)
local number of_bands[3][GROUP];
local real energies[GROUP];
const int lane = item % RUN, band = item / RUN, q = item % SLOTS;
const long i = begin + lane;
const bool has_row = i >= from && i < width;
number known[SLOTS / BANDS], r = from_real(0), s = r, own_element = r, sum = r;
UNROLL for (int t = 0; t < SLOTS / BANDS; ++t) known[t] = has_row && band + t * BANDS < k ? load(other + (band + t * BANDS) * lead, i) : from_real(0);
if (band == 0 && has_row) r = FIRST_ROW(i);
if (band == 0 && i < height) own_element = load(x, i);
const number own_head = item < k ? conjugated(load(own + item * lead, head)) : from_real(0);
IN_FLIGHT for (int p = band; p < (has_row ? lines : 0); p += BANDS) s += load(parts, p * rows + i);
IN_FLIGHT for (int p = item / SLOTS; p < (q <= k ? tiles : 0); p += GROUP / SLOTS) sum += load(dots, p * SLOTS + q);
of_bands[0][item] = sum;
SYNC(CLK_LOCAL_MEM_FENCE);
if (item < SLOTS) {
  UNROLL for (int t = SLOTS; t < GROUP; t += SLOTS) sum += of_bands[0][item + t];
  of_line[item] = sum;
  of_head[item] = own_head;
}
SYNC(CLK_LOCAL_MEM_FENCE);
UNROLL for (int t = 0; t < SLOTS / BANDS; ++t) {
  r = minus_product(r, known[t], of_head[band + t * BANDS]);
  s = minus_product(s, known[t], of_line[band + t * BANDS]);
}
$head_terms
of_bands[0][item] = r, of_bands[1][item] = s, of_bands[2][item] = y_head, energies[item] = energy;
SYNC(CLK_LOCAL_MEM_FENCE);
if (band == 0) {
  UNROLL for (int t = RUN; t < GROUP; t += RUN) {
    r += of_bands[0][item + t], s += of_bands[1][item + t], y_head += of_bands[2][item + t], energy += energies[item + t];
  }
  of_bands[2][item] = y_head, energies[item] = energy;
}
SYNC(CLK_LOCAL_MEM_FENCE);
if (band == 0 && i < end) {
  y_head = from_real(energy = 0);
  if (is_hermitian) UNROLL for (int t = 0; t < RUN; ++t) y_head += of_bands[2][t], energy += energies[t];
  $deliver_row
}
)";

inline constexpr const char* single_item_reflection_text = R"(
for (int q = 0; q <= k; ++q) {
  number sum = from_real(0);
  IN_FLIGHT for (int p = 0; p < tiles; ++p) sum += load(dots, p * SLOTS + q);
  of_line[q] = sum;
  of_head[q] = q < k ? conjugated(load(own + q * lead, head)) : from_real(0);
}
$head_terms
// Meanwhile `next` holds r, and y holds s.
const long low = max(begin, from), high = min(end, width);
for (long c = low; c < high; ++c) store(next, c, FIRST_ROW(c));
#define GATHER(type, prefix)                                                            \
  {                                                                                     \
    type r = prefix##load(next, c), s = 0;                                              \
    IN_FLIGHT for (int p = 0; p < lines; ++p) s += prefix##load(parts, p * rows + c);   \
    IN_FLIGHT for (int q = 0; q < k; ++q) {                                             \
      const type known = prefix##load(other + q * lead, c);                             \
      r = prefix##minus_product(r, known, of_head[q]);                                  \
      s = prefix##minus_product(s, known, of_line[q]);                                  \
    }                                                                                   \
    prefix##store(y, c, s);                                                             \
    prefix##store(next, c, r);                                                          \
  }
long c = low;
ROLLED for (; c + LANES <= high; c += LANES) GATHER(wide, wide_)
ROLLED for (; c < high; ++c) GATHER(number, )
ROLLED for (long i = begin; i < end; ++i) {
  const number r = load(next, i), s = load(y, i), own_element = load(x, i);
  $deliver_row
}
)";

}  // namespace kiln::primitives
