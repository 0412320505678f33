#pragma once

#include <cstdint>
#include <optional>

#include <kiln/algorithms/sparse/products.hpp>

// How multigrid finds its next level: smoothed aggregation (Vanek, Mandel and Brezina, 1996), with aggregates that grow
// from an independent set (Bell, Dalton and Olson, 2012).
namespace kiln::algorithms {

/// D^-1 A without its weak links, which go to the diagonal so that the rows keep their sums. A link is weak if it is
/// far below the geometric mean of the strongest at its two ends.
inline sparse strong_part(const sparse& A, const array& diagonal) {
  constexpr double threshold = 0.1;
  constexpr element_type single = element_type::float32;
  const context on = A.where();
  const array rows = entry_rows(A), columns = A.columns();
  const term is_diagonal = equal(rows, columns);
  const array inverses = stored(where(equal(diagonal, 0), 0, 1 / term(diagonal)), diagonal);
  const array roots = owned(on, ir::real_type(A.type()), A.rows(), apply(ir::opcode::sqrt, abs(inverses)));
  const array strengths = owned(on, single, A.entries(),
                                where(is_diagonal, 0, abs(A.values()) * gather(roots, rows) * gather(roots, columns)));
  const array strongest = owned(on, single, A.rows());
  kernel<primitives::row_maximum>{strengths}(strongest, A.offsets(), array(), strengths);
  assign(strongest, apply(ir::opcode::sqrt, threshold * max(strongest, 0)));
  const array stays = owned(on, index_type, A.entries(),
                            either(is_diagonal, gather(strongest, rows) * gather(strongest, columns) < strengths));

  const array values = owned(on, A.type(), A.entries(), where(equal(stays, 0), A.values(), 0));
  const array weak_sums = stored(row_sums(A, values), diagonal);
  assign(values, gather(inverses, rows) * (A.values() + where(is_diagonal, gather(weak_sums, rows), 0)));
  return kept(A.with(values), stays);
}

/// The aggregate of each point of a graph that has its diagonal, or -1 for a point with no links.
class aggregates {
 public:
  explicit aggregates(const sparse& graph) {
    constexpr int root = 1 << 30, beside_root = -1;
    const context on = graph.where();
    const std::int64_t n = graph.rows();
    // Roots are more than two links apart. An open point holds a lot, and becomes one if it has the highest nearby.
    const term lots = cast(index_type, noise(element_type::float32, n, 0) * (1 << 24)) + (1 << 24);
    const array state = owned(on, index_type, n, where(1 < row_lengths(graph), lots, beside_root));
    const term is_open = both(beside_root < state, state < root);
    while (integer_of(algorithms::count(is_open), on) != 0) {
      const array highest = neighbours_maximum(graph, neighbours_maximum(graph, state));
      assign(state,
             where(is_open, where(highest <= state, root, where(equal(highest, root), beside_root, state)), state));
    }
    const array roots_before = counts_before(equal(state, root), n, on);
    count = static_cast<std::int64_t>(value_of(roots_before.slice(n, 1)).real());
    labels = owned(on, index_type, n, where(equal(state, root), roots_before.slice(0, n), -1));
    for (int links = 0; links < 2; ++links)
      assign(labels, where(labels < 0, neighbours_maximum(graph, labels), labels));
  }

  array labels;
  std::int64_t count = 0;
};

/// Of a square matrix, roughly, by the power method. It waits.
inline double spectral_radius(const sparse& A) {
  array v = owned(A.where(), A.type(), A.rows(), noise(A.type(), A.rows(), 1)),
        image = owned(A.where(), A.type(), A.rows());
  const array length = owned(A.where(), ir::real_type(A.type()), 1, norm_2(v));
  for (int step = 0; step < 10; ++step) {
    fuse({{image, prod(A, v) / term::scalar(length)}, {length, norm_2(image)}});
    std::swap(v, image);
  }
  return value_of(length).real();
}

/// S, with a row of the identity for each of its own that is far longer than most that have links. Smoothed, such a row
/// would join every pair of its neighbours in the next level. It waits.
inline sparse without_hubs(const sparse& S) {
  const std::int64_t linked = std::max<std::int64_t>(integer_of(count(1 < row_lengths(S)), S.where()), 1);
  const term is_hub = std::max<std::int64_t>(4 * (S.entries() - (S.rows() - linked)) / linked, 16) < row_lengths(S);
  if (integer_of(count(is_hub), S.where()) == 0) return S;
  const array rows = entry_rows(S), hubs = owned(S.where(), index_type, S.rows(), is_hub);
  const term is_plain = equal(gather(hubs, rows), 0);
  assign(S.values(), where(is_plain, S.values(), 1));
  return kept(S, either(is_plain, equal(rows, S.columns())));
}

/// The map from the next level's points to those of A, unless they would be too many or none.
inline std::optional<sparse> prolongation(const sparse& A, const array& diagonal) {
  const context on = A.where();
  const sparse S = strong_part(A, diagonal);
  if (S.entries() == 0) return std::nullopt;
  const aggregates found(S);
  if (found.count == 0 || 5 * found.count > 4 * A.rows()) return std::nullopt;
  const sparse T = kept(row_picks(found.count, found.labels, owned(on, A.type(), A.rows(), 1)), 0 <= found.labels);
  const double radius = 1.05 * spectral_radius(S);
  const double omega = detail::is_finite(radius) ? 4 / (3 * std::max(radius, 1.0)) : 0;
  assign(S.values(), equal(entry_rows(S), S.columns()) - omega * S.values());
  return product(without_hubs(S), T);  // P = (I - omega D^-1 A) T
}

}  // namespace kiln::algorithms
