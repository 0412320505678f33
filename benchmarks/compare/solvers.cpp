// The factorisations, beside cuSOLVER's and OpenBLAS's. Every contender copies the matrix and then factors the copy.

#include <cmath>
#include <string>
#include <vector>

#include <kiln/solvers.hpp>

#include "checks.hpp"

namespace kiln::bench {
namespace {

using detail::concat;

enum class part : std::uint8_t { whole, upper, unit_lower, lower_transposed };

template <class T>
std::vector<double> times(const std::vector<T>& A, part used, const std::vector<double>& x) {
  const std::size_t n = x.size();
  std::vector<double> y = used == part::unit_lower ? x : std::vector<double>(n);
  for (std::size_t j = 0; j < n; ++j) {
    const std::size_t first = used == part::unit_lower ? j + 1 : used == part::lower_transposed ? j : 0;
    const std::size_t end = used == part::upper ? j + 1 : n;
    const T* const column = A.data() + j * n;
    const double* const factors = x.data();
    double* const sums = y.data();
    for (std::size_t i = first; i < end; ++i) {
      if (used == part::lower_transposed) {
        sums[j] += column[i] * factors[i];
      } else {
        sums[i] += column[i] * factors[j];
      }
    }
  }
  return y;
}

long double inner_product(const std::vector<double>& x, const std::vector<double>& y) {
  long double sum = 0;
  for (std::size_t i = 0; i < x.size(); ++i) sum += static_cast<long double>(x[i]) * y[i];
  return sum;
}

/// |L U x| and |R x| are |A x| whatever the pivots and signs, and |L' x|^2 is x' A x. `packed` is as LAPACK leaves it.
template <class T>
double error_of(factorisation which, const std::vector<T>& A, const std::vector<T>& packed,
                const std::vector<double>& x) {
  const std::vector<double> direct = times(A, part::whole, x);
  std::vector<double> y = times(packed, which == factorisation::cholesky ? part::lower_transposed : part::upper, x);
  if (which == factorisation::lu) y = times(packed, part::unit_lower, y);
  const long double expected = inner_product(which == factorisation::cholesky ? x : direct, direct);
  return static_cast<double>(std::abs(inner_product(y, y) / expected - 1));
}

template <class T>
std::vector<T> packed_factors(factorisation which, const matrix<T>& A) {
  if (which == factorisation::cholesky) return cholesky(A).L().to_host();
  if (which == factorisation::qr) return qr(A).R().to_host();
  const lu_factors<T> factors = lu(A);
  matrix<T> packed = factors.L();
  upper(packed) = factors.U();
  return packed.to_host();
}

template <class T>
matrix<T> sample_for(factorisation which, int n, const context& where) {
  matrix<T> A = random_matrix<T>(n, n, 1, where);
  if (which == factorisation::cholesky) A = A + trans(A) + 4 * std::sqrt(static_cast<T>(n)) * identity<T>(n);
  return A;
}

/// A small matrix, with one right-hand side.
template <class T>
void time_solve(session& bench, const char* name, factorisation which, double share) {
  const auto n = static_cast<int>(bench.size(1024, 1024));
  const std::string work = concat({name, " ", ir::name_of(detail::element_type_of<T>), " ", n, " and a solve"});
  if (!bench.where.device().is_gpu() || !bench.wants(work)) return;
  const matrix<T> A = sample_for<T>(which, n, bench.where);
  const vector<T> b = random_normal<T>(n, 2, bench.where);
  const std::vector<T> a = A.to_host(), given = b.to_host();
  const auto backward_error = [&](const std::vector<T>& found) {
    const std::vector<double> x(found.begin(), found.end());
    std::vector<double> rest = times(a, part::whole, x);
    for (std::size_t i = 0; i < rest.size(); ++i) rest[i] -= given[i];
    return static_cast<double>(std::sqrt(inner_product(rest, rest) / inner_product(x, x))) / norm_frobenius(A);
  };
  vector<T> x;
  trial timed{work, measure::flops, share * n * n * n, tolerance_for<T>(n), {}};
  timed.contenders.push_back(bench.ours(
      [&] {
        x = which == factorisation::lu   ? lu(A).solve(b)
            : which == factorisation::qr ? qr(A).solve(b)
                                         : cholesky(A).solve(b);
      },
      [&] { return backward_error(x.to_host()); }));
  if (peer* const rival = bench.find("cuBLAS")) {
    const std::vector<peer::array> arrays{rival->upload(a), rival->upload(a), rival->upload(given),
                                          rival->upload(given)};
    timed.contenders.push_back(
        {"cuSOLVER",
         rival->solve(which, detail::element_type_of<T>, n, arrays[0].get(), arrays[1].get(), arrays[2].get(),
                      arrays[3].get()),
         [rival] { rival->wait(); },
         [&, rival, arrays] { return backward_error(rival->download<T>(arrays[3], given.size())); }});
  }
  bench.run(timed);
}

/// `share` is the operations over n^3.
template <class T>
void time_factorisation(session& bench, const char* name, factorisation which, double share) {
  time_solve<T>(bench, name, which, share);
  const auto n = static_cast<int>(bench.size(8192, 2048));
  const std::string work = concat({name, " ", ir::name_of(detail::element_type_of<T>), " ", n, " standard"});
  if (!bench.wants(work)) return;
  const matrix<T> A = sample_for<T>(which, n, bench.where);
  const std::vector<T> a = A.to_host();
  const std::vector<T> probe = vector<T>(random_normal<T>(n, 2, bench.where)).to_host();
  const std::vector<double> x(probe.begin(), probe.end());

  trial timed{work, measure::flops, share * n * n * n, tolerance_for<T>(n), {}};
  const action factor = [&] {
    if (which == factorisation::lu) lu(A);
    if (which == factorisation::cholesky) cholesky(A);
    if (which == factorisation::qr) qr(A);
  };
  timed.contenders.push_back(bench.ours(factor, [&] { return error_of(which, a, packed_factors(which, A), x); }));
  for (const auto& each : bench.peers) {
    peer* const rival = each.get();
    const peer::array original = rival->upload(a);
    const peer::array packed = rival->allocate(a.size() * sizeof(T));
    timed.contenders.push_back(
        {rival->name() == "cuBLAS" ? "cuSOLVER" : rival->name(),
         rival->factor(which, detail::element_type_of<T>, n, original.get(), packed.get()), [rival] { rival->wait(); },
         [&, rival, original, packed] { return error_of(which, a, rival->download<T>(packed, a.size()), x); }});
  }
  bench.run(timed);
}

template <class T>
void time_factorisations(session& bench) {
  time_factorisation<T>(bench, "LU", factorisation::lu, 2.0 / 3);
  time_factorisation<T>(bench, "Cholesky", factorisation::cholesky, 1.0 / 3);
  time_factorisation<T>(bench, "QR", factorisation::qr, 4.0 / 3);
}

void factorisations(session& bench) {
  time_factorisations<float>(bench);
  if (bench.where.device().supports_double()) time_factorisations<double>(bench);
}

const bool added = add_to_compare(50, factorisations);

}  // namespace
}  // namespace kiln::bench
