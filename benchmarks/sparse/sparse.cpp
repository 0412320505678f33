// Sparse products and solvers in double, beside cuSPARSE on NVIDIA's GPUs, and Eigen and LAPACK on a CPU.

#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <vector>

#include "compare/checks.hpp"
#include "eigen_peer.hpp"
#include "patterns.hpp"

namespace kiln::bench {
namespace {

using detail::concat;

/// A contender without an action is left out.
void add_eigen(const session& bench, trial& timed, const action& run, const std::function<double()>& error) {
  if (bench.chosen().peers.empty()) timed.contenders.push_back({"Eigen", run, [] {}, error});
}

std::string ratio_text(double ratio) { return concat({std::lround(100 * ratio), "%"}); }

struct on_peer {
  on_peer(peer& rival, const csr_arrays<double>& A)
      : arrays{rival.upload(A.offsets), rival.upload(A.columns), rival.upload(A.values)},
        matrix{static_cast<int>(A.offsets.size()) - 1, A.offsets.back(), arrays[0].get(), arrays[1].get(),
               arrays[2].get()} {}

  void* add(peer& rival, const std::vector<double>& values) { return arrays.emplace_back(rival.upload(values)).get(); }

  std::vector<peer::array> arrays;
  peer::compressed_rows matrix;
};

contender named(const char* name, contender timed) {
  timed.name = name;
  return timed;
}

samples samples_of(const std::vector<double>& values) {
  return {values.size(), 256, [&](std::size_t i) { return exactly(values[i]); }};
}

void product(session& bench, const pattern& shape) {
  const std::string work = "product, " + shape.name;
  if (!bench.wants(work)) return;
  const auto value = [](int row, int col) { return 1 + (row % 13 + col % 11) / 7.0; };
  const sparse_matrix<double> A = matrix_of(shape, value, bench.where);
  const vector<double> x = random_uniform<double>(A.cols(), 1, bench.where);
  vector<double> y(A.rows(), bench.where);
  const std::vector<double> host_x = x.to_host();
  const samples expected(A.rows(), 1024, [&](std::size_t row) {
    std::vector<int> columns;
    shape.list(static_cast<int>(row), columns);
    exact sum = 0;
    for (const int col : columns)
      sum += exactly(value(static_cast<int>(row), col)) * exactly(host_x[static_cast<std::size_t>(col)]);
    return sum;
  });

  const auto rows = static_cast<double>(A.rows()),
             plain_bytes = 12 * static_cast<double>(A.nonzeros()) + 4 * (rows + 1);
  const expr::sparse_leaf& held = *detail::access::ref(A);
  double bytes = 0;
  for (const runtime::array_ref* const part : {&held.offsets, &held.columns, &held.tiles, &held.values})
    bytes += static_cast<double>(part->at.size() * part->at.element_bytes());
  trial timed{concat({work, ", ", ratio_text(bytes / plain_bytes), " of CSR"}),
              measure::bytes,
              plain_bytes + 16 * rows,
              tolerance_for<double>(shape.rows),
              {},
              "products"};
  timed.contenders.push_back(bench.ours([&] { y = prod(A, x); }, [&] { return expected.error_of(y.to_host()); }));

  const csr_arrays<double> host = A.to_csr();
  std::vector<double> host_y(A.rows());
  if (bench.where.device().is_cpu())
    add_eigen(bench, timed, eigen::product(host, host_x, host_y), [&] { return expected.error_of(host_y); });
  if (peer* const rival = bench.find("cuBLAS")) {
    on_peer copy(*rival, host);
    void* const input = copy.add(*rival, host_x);
    const action run = rival->sparse_product(copy.matrix, input, copy.add(*rival, host_y));
    timed.contenders.push_back(named("cuSPARSE", theirs<double>(*rival, run, copy.arrays, A.rows(), expected)));
  }
  bench.run(timed);
}

/// A system on a cube of points, and its solution.
struct cube_problem {
  cube_problem(int side, double diagonal, const context& where)
      : A(matrix_of(
            stencil("", side, side, false), [diagonal](int row, int col) { return row == col ? diagonal : -1; },
            where)),
        solution(random_uniform<double>(A.rows(), 1, where)),
        b(prod(A, solution)),
        expected(samples_of(solution.to_host())) {}

  sparse_matrix<double> A;
  vector<double> solution, b;
  samples expected;
};

void conjugate_gradient_steps(session& bench) {
  constexpr int steps = 100;
  const int side = bench.chosen().small ? 20 : 100;
  const std::string work = concat({"CG steps, ", side, "^3"});
  if (!bench.wants(work)) return;
  // The condition number is below 62, so the steps leave an error below 1e-9.
  const cube_problem cube(side, 6.2, bench.where);
  vector<double> x;
  trial timed{work, measure::calls, steps, 1e-9, {}, "CG"};
  timed.contenders.push_back(
      bench.ours([&] { x = conjugate_gradient(cube.A, cube.b, {.tolerance = 0, .max_iterations = steps}).x; },
                 [&] { return cube.expected.error_of(x.to_host()); }));

  const csr_arrays<double> host = cube.A.to_csr();
  const std::vector<double> b = cube.b.to_host(), scalars(8, dot(cube.b, cube.b));
  std::vector<double> host_x(b.size());
  if (bench.where.device().is_cpu())
    add_eigen(bench, timed, eigen::conjugate_gradients(host, b, host_x, steps),
              [&] { return cube.expected.error_of(host_x); });
  if (peer* const rival = bench.find("cuBLAS")) {
    on_peer copy(*rival, host);
    void *const r = copy.add(*rival, b), *const p = copy.add(*rival, b), *const q = copy.add(*rival, b);
    void *const s = copy.add(*rival, scalars), *const own_x = copy.add(*rival, host_x);
    const action run = [multiply = rival->sparse_product(copy.matrix, p, q),
                        rest = rival->cg_iteration(copy.matrix.rows, nullptr, own_x, r, p, q, s)] {
      for (int step = 0; step < steps; ++step) multiply(), rest();
    };
    const action restart = [&, rival, arrays = copy.arrays] {
      for (const std::size_t each : {3U, 4U}) rival->write(arrays[each], b.data(), b.size() * sizeof(double));
      rival->write(arrays[6], scalars.data(), sizeof(double));
      rival->write(arrays[7], host_x.data(), b.size() * sizeof(double));
    };
    timed.contenders.push_back(from_fresh_inputs(
        named("cuSPARSE", theirs<double>(*rival, run, copy.arrays, b.size(), cube.expected)), restart));
    timed.contenders.back().prepare = restart;
  }
  bench.run(timed);
}

void poisson(session& bench, int side) {
  const std::string work = concat({"Poisson, ", side, "^3"});
  if (!bench.wants(work)) return;
  const cube_problem cube(side, 6, bench.where);
  iteration_result<double> with, without;
  const action multigrid = [&] { with = conjugate_gradient(cube.A, cube.b, {.tolerance = 1e-8}, amg(cube.A)); };
  multigrid();
  // The condition number is below the square of the side.
  bench.run({concat({work, ", amg and ", with.iterations, " steps"}),
             measure::calls,
             1,
             1e-8 * side * side,
             {bench.ours(multigrid, [&] { return cube.expected.error_of(with.x.to_host()); }),
              bench.ours([&] { without = conjugate_gradient(cube.A, cube.b, {.tolerance = 1e-8}); },
                         [&] { return cube.expected.error_of(without.x.to_host()); }, "plain CG")}});
}

void tridiagonal(session& bench, int n) {
  const std::string work = concat({"tridiagonal solve, ", n});
  if (!bench.wants(work)) return;
  // The diagonal is dominant, so the condition number is below 6.
  matrix<double> bands = random_uniform<double>(3, n, 1, bench.where);
  bands.row(1) += 3;
  bands(0, 0) = bands(2, n - 1) = 0.0;
  const vector<double> solution = random_uniform<double>(n, 2, bench.where);
  const vector<double> below = roll(bands.row(2), 1), middle = bands.row(1), above = roll(bands.row(0), -1);
  const vector<double> b =
      element_prod(below, roll(solution, 1)) + element_prod(middle, solution) + element_prod(above, roll(solution, -1));
  const samples expected = samples_of(solution.to_host());
  vector<double> x;
  trial timed{work, measure::bytes, 40.0 * n, tolerance_for<double>(36), {}, "banded solves"};
  timed.contenders.push_back(
      bench.ours([&] { x = solve_banded(1, 1, bands, b); }, [&] { return expected.error_of(x.to_host()); }));
  for (const auto& rival : bench.peers) {
    const std::vector<peer::array> arrays{rival->upload(concatenate(below, middle, above).to_host()),
                                          rival->upload(b.to_host()), rival->upload(b.to_host())};
    const action run = rival->tridiagonal_solve(n, arrays[0].get(), arrays[1].get(), arrays[2].get());
    timed.contenders.push_back(theirs<double>(*rival, run, arrays, b.size(), expected));
    if (rival->name() == "cuBLAS") timed.contenders.back().name = "cuSPARSE";
  }
  bench.run(timed);
}

/// A line of Linux's account of this process, in bytes; 0 elsewhere.
double process_bytes(const std::string& name) {
  std::ifstream status("/proc/self/status");
  double kilobytes = 0;
  for (std::string word; status >> word;) {
    if (word == name) status >> kilobytes;
  }
  return 1024 * kilobytes;
}

void loading(session& bench, int entries) {
  const std::string work = concat({"loading ", entries, " entries"});
  if (!bench.wants(work)) return;
  const std::string path = concat({std::filesystem::temp_directory_path().string(), "/kiln-", getpid(), ".mtx"});
  const std::shared_ptr<void> remover(nullptr, [&path](void*) { std::remove(path.c_str()); });
  // By columns, as the public collections have them.
  const auto write = [&path](int count) {
    const int n = count / 10;
    long double squares = 0;
    std::mt19937_64 bits(1);
    std::ofstream file(path);
    file.precision(17);
    file << "%%MatrixMarket matrix coordinate real general\n" << n << ' ' << n << ' ' << 10 * n << '\n';
    for (int k = 0; k < 10 * n; ++k) {
      const double value = static_cast<double>(bits()) * 0x1p-64;
      file << k % 10 * (n / 10) + static_cast<int>(bits() % static_cast<unsigned>(n / 10)) + 1 << ' ' << k / 10 + 1
           << ' ' << value << '\n';
      squares += value * value;
    }
    return static_cast<double>(squares);
  };
  double ours = 0, eigens = 0;
  const action read = [&] { ours = pow(norm_frobenius(load<sparse_matrix<double>>(path, bench.where)), 2); };
  write(1000);
  read();  // so that the driver's compiler has taken its memory
  const double squares = write(entries);
  std::ofstream("/proc/self/clear_refs") << "5";  // forgets the peak so far
  const double before = process_bytes("VmRSS:");
  read();
  const double share = (process_bytes("VmHWM:") - before) / static_cast<double>(std::filesystem::file_size(path));
  trial timed{concat({work, " in ", ratio_text(share), " of the file"}),
              measure::calls,
              1,
              tolerance_for<double>(entries),
              {},
              "loading"};
  timed.contenders.push_back(bench.ours(read, [&] { return std::abs(ours / squares - 1); }));
  add_eigen(bench, timed, eigen::load(path, eigens), [&] { return std::abs(eigens / squares - 1); });
  bench.run(timed);
}

}  // namespace

void run_sparse(session& bench) {
  if (!bench.where.device().supports_double()) throw error("the sparse work is in double, which this device lacks");
  const std::string version = eigen::start(static_cast<int>(bench.where.device().compute_units()));
  if (!version.empty() && bench.chosen().peers.empty()) bench.note_peer(version);
  const bool is_small = bench.chosen().small;
  const int entries = is_small ? 20000 : 10000000;
  loading(bench, entries);
  for (const pattern& each : patterns_of(entries)) product(bench, each);
  conjugate_gradient_steps(bench);
  for (const int side : {50, 150}) poisson(bench, is_small ? side / 5 : side);
  for (const int n : {1024, entries / 10}) tridiagonal(bench, n);
}

}  // namespace kiln::bench
