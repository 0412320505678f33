#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <kiln/primitives/shared/jacobi_text.hpp>

namespace kiln::primitives {

inline constexpr const char* two_sided_rotation_text = R"(number pp = M(p, p), pq = M(p, q), qp = M(q, p), qq = M(q, q);
const real beside = fmax(size_of(pq), size_of(qp)), all = fmax(beside, fmax(size_of(pp), size_of(qq)));
if (p != q && beside > EPSILON * fmax(all, EPSILON)) {
  // The right rotation makes the block's columns orthogonal. The left one turns the longer onto its own axis.
  const int scale = ilogb(all);
  pp = shifted(pp, -scale), pq = shifted(pq, -scale), qp = shifted(qp, -scale), qq = shifted(qq, -scale);
  const rotation by = diagonaliser(squared_size(pp) + squared_size(qp), squared_size(pq) + squared_size(qq),
                                   times(pp, conjugated(pq)) + times(qp, conjugated(qq)));
  const real right_versine = versine(by.c, by.s);
  TURN(pp, pq, right_versine, by.s)
  TURN(qp, qq, right_versine, by.s)
  const real first = squared_size(pp) + squared_size(qp), second = squared_size(pq) + squared_size(qq);
  const real longer = sqrt(fmax(first, second));
  const number on_axis = first >= second ? pp : conjugated(qq), off_axis = first >= second ? qp : -conjugated(pq);
  const number s = times(off_axis, conjugated(phase_of(on_axis))) / longer, turned = conjugated(s);
  const real left_versine = versine(sqrt(squared_size(on_axis)) / longer, s);
  TURN(pp, qp, left_versine, turned)
  TURN(pq, qq, left_versine, turned)
  own.versines[0] = right_versine, own.sines[0] = by.s, own.versines[1] = left_versine, own.sines[1] = s;
  M(p, p) = shifted(pp, scale), M(q, q) = shifted(qq, scale);
  M(p, q) = M(q, p) = from_real(0);
  turns = true;
}
)";

inline constexpr const char* singular_vectors_text = R"(store(v, AT(v, i, ranks[j]), ROOM(1, i, j));
store(u, AT(u, i, ranks[j]), times(ROOM(2, i, j), phase_of(found[j])));
)";

/// The descending singular values of a small square matrix, and if it `has_vectors`, those. Both sides are products of
/// rotations, and so orthonormal at any rank.
class member_svd final : public member_primitive {
 public:
  static constexpr const char* name = "member_svd";

  enum position : std::uint8_t { a, values, u, v, verdict, has_vectors };
  static constexpr auto arguments = std::to_array<ir::argument>({
      {"a", ir::role::read},
      {"values", ir::role::written, ir::argument_type::real},
      {"u", ir::role::updated},
      {"v", ir::role::updated},
      status_argument,
      {"has_vectors", ir::role::number},
  });

  explicit member_svd(const generator::primitive_request& wanted)
      : member_primitive(
            wanted, {.matrices = 3, .lines = 8, .takes_pairs = true}, {"#define SIDES 2", rotation_text},
            generator::fill(jacobi_text, {{"is_given", "true"},
                                          {"taken", "given"},
                                          {"prepare", ""},
                                          {"choose", two_sided_rotation_text},
                                          {"key", "-real_part(times(found[j], conjugated(phase_of(found[j]))))"},
                                          {"value", "fabs(sizes[j])"},
                                          {"deliver", singular_vectors_text}})),
        block_(largest_jacobi_side(wanted, kernels.front().group_size)) {}

  std::int64_t block() const { return block_; }

  std::vector<generator::host_call> examples() const override {
    std::vector<generator::host_call> all;
    for (const std::int64_t n : example_sides())
      all.push_back({ir::host_array::sample(type, n, n), {n, 1}, {n, n}, {n, n}, 1, 1});
    return all;
  }

  /// The vectors have no fixed signs, so `agrees` tests what defines them.
  void reference(generator::host_call& call) const override { call[verdict] = 0; }

  bool agrees(const generator::host_call& expected, const generator::host_call& found) const override {
    return found[verdict](0) == expected[verdict](0) &&
           decomposes(expected[a], found[u], found[values], found[v], false, type);
  }

 private:
  std::int64_t block_;
};

}  // namespace kiln::primitives
