#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <kiln/primitives/shared/jacobi_text.hpp>

namespace kiln::primitives {

inline constexpr const char* mirroring_text =
    R"(EACH_COL(j, 0, n) EACH_ROW(i, j, n) M(j, i) = i == j ? from_real(real_part(M(j, j))) : conjugated(M(i, j));
SYNC(FENCES);
)";

inline constexpr const char* hermitian_rotation_text =
    R"(const real first = real_part(M(p, p)), second = real_part(M(q, q)), size = size_of(M(q, p));
// Small elements are judged by their own neighbours, down to where their squares would underflow.
if (p != q && size > sqrt(TINY) && size * size > EPSILON * EPSILON / 4 * fabs(first * second)) {
  const rotation by = diagonaliser(first, second, M(q, p));
  own.versines[0] = versine(by.c, by.s), own.sines[0] = by.s;
  M(p, p) = from_real(first - by.moved), M(q, q) = from_real(second + by.moved);
  M(p, q) = M(q, p) = from_real(0);
  turns = true;
}
)";

/// The ascending eigenvalues of a small Hermitian matrix, and if it `has_vectors`, those. It reads the matrix as
/// member_cholesky does, but measures the difference of its triangles by its largest element.
class member_eigh final : public member_primitive {
 public:
  static constexpr const char* name = "member_eigh";

  enum position : std::uint8_t { a, values, vectors, verdict, conjugates, roundings, has_vectors };
  static constexpr auto arguments = std::to_array<ir::argument>({
      {"a", ir::role::read},
      {"values", ir::role::written, ir::argument_type::real},
      {"vectors", ir::role::updated},
      status_argument,
      {"conjugates", ir::role::number},
      {"roundings", ir::role::number},
      {"has_vectors", ir::role::number},
  });

  explicit member_eigh(const generator::primitive_request& wanted)
      : member_primitive(
            wanted, {.matrices = 2, .lines = 6, .takes_pairs = true}, {"#define SIDES 1", rotation_text},
            generator::fill(
                jacobi_text,
                {{"is_given", "i >= j || roundings > 0"},
                 {"taken",
                  "i == j && roundings == 0 ? from_real(real_part(given)) : conjugates ? conjugated(given) : given"},
                 {"prepare", detail::concat({hermitian_check_text + 1, mirroring_text})},
                 {"choose", hermitian_rotation_text},
                 {"key", "real_part(found[j])"},
                 {"value", "sizes[j]"},
                 {"deliver", "store(vectors, AT(vectors, i, ranks[j]), ROOM(1, i, j));"}})),
        block_(largest_jacobi_side(wanted, kernels.front().group_size)) {}

  std::int64_t block() const { return block_; }

  std::vector<generator::host_call> examples() const override {
    std::vector<generator::host_call> all;
    for (const std::int64_t n : example_sides()) all.push_back({definite_sample(n), {n, 1}, {n, n}, 1, 0, 4, 1});
    return all;
  }

  /// The vectors have no fixed signs, so `agrees` tests what defines them.
  void reference(generator::host_call& call) const override { call[verdict] = 0; }

  bool agrees(const generator::host_call& expected, const generator::host_call& found) const override {
    return found[verdict](0) == expected[verdict](0) &&
           decomposes(expected[a], found[vectors], found[values], found[vectors], true, type);
  }

 private:
  std::int64_t block_;
};

}  // namespace kiln::primitives
