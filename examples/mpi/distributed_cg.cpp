// Conjugate gradients for Poisson's equation in a cube, with a block of rows on each rank's device.
//
//   mpirun -n 4 distributed_cg [points along an edge]
//
// Rank 0 then solves the whole problem alone, as a check. Leave that out for one that no single device holds.

#include <mpi.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <stdexcept>
#include <vector>

#include <kiln/kiln.hpp>

namespace {

constexpr double tolerance = 1e-10;

int rank_in(MPI_Comm ranks) {
  int rank = 0;
  MPI_Comm_rank(ranks, &rank);
  return rank;
}

int size_of(MPI_Comm ranks) {
  int size = 0;
  MPI_Comm_size(ranks, &size);
  return size;
}

/// The ranks of a machine take turns over the devices that have the default one's name.
kiln::device device_of_rank() {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  const auto turn = static_cast<std::size_t>(rank_in(machine));
  MPI_Comm_free(&machine);
  std::vector<kiln::device> alike = kiln::devices();
  std::erase_if(alike, [](const kiln::device& each) { return each.name() != kiln::default_context().device().name(); });
  return alike[turn % alike.size()];
}

/// Some planes of the cube. The matrix has a row for each of their points. Its columns also take in a halo of one plane
/// on either side, which holds a neighbour's values, or zeros at a face of the cube.
class slab {
 public:
  slab(int side, MPI_Comm ranks)
      : ranks_(ranks),
        plane(side * side),
        first(side * rank_in(ranks) / size_of(ranks) * plane),
        points(side * (rank_in(ranks) + 1) / size_of(ranks) * plane - first) {
    std::vector<int> rows, cols;
    std::vector<double> values;
    const auto add = [&](int i, int step, double value) {
      rows.push_back(i);
      cols.push_back(plane + i + step);
      values.push_back(value);
    };
    for (int i = 0; i < points; ++i) {
      add(i, 0, 6);
      for (const int step : {1, side, plane}) {
        if (step == plane || i / step % side > 0) add(i, -step, -1);
        if (step == plane || i / step % side < side - 1) add(i, step, -1);
      }
    }
    A = kiln::sparse_matrix<double>(points, points + 2 * plane, rows, cols, values);
  }

  /// Sends the outer planes of `v` to the neighbours, and takes theirs into its halo.
  void exchange(kiln::vector<double>& v) const {
    const int rank = rank_in(ranks_);
    const int below = rank > 0 ? rank - 1 : MPI_PROC_NULL,
              above = rank + 1 < size_of(ranks_) ? rank + 1 : MPI_PROC_NULL;
    const auto pass = [&](int sent_from, int to, int received_at, int from) {
      std::vector<double> values = v.slice(sent_from, plane).to_host();
      MPI_Sendrecv_replace(values.data(), plane, MPI_DOUBLE, to, 0, from, 0, ranks_, MPI_STATUS_IGNORE);
      if (from != MPI_PROC_NULL) v.slice(received_at, plane).copy_from(values);
    };
    pass(plane, below, plane + points, above);
    pass(points, above, 0, below);
  }

  double sum_over_ranks(double own) const {
    MPI_Allreduce(MPI_IN_PLACE, &own, 1, MPI_DOUBLE, MPI_SUM, ranks_);
    return own;
  }

 private:
  MPI_Comm ranks_;

 public:
  const int plane, first, points;
  kiln::sparse_matrix<double> A;
};

/// This rank's part of the solution.
std::vector<double> solve(const slab& own, int& steps) {
  kiln::vector<double> r = sin(0.01 * (own.first + kiln::iota<double>(own.points)));
  kiln::vector<double> x(own.points), q(own.points), with_halo(own.A.cols());
  const kiln::vector_view<double> p = with_halo.slice(own.plane, own.points);
  kiln::scalar<double> part;
  p = r;
  double rho = own.sum_over_ranks(dot(r, r));
  const double goal = tolerance * tolerance * rho;
  for (steps = 0; rho > goal; ++steps) {
    if (steps == 100000) throw std::runtime_error("the iteration does not converge");
    own.exchange(with_halo);
    fuse(lazy(q) = prod(own.A, with_halo), lazy(part) = dot(p, q));
    const double alpha = rho / own.sum_over_ranks(part.value());
    fuse(lazy(x) += alpha * p, lazy(r) -= alpha * q, lazy(part) = dot(r, r));
    const double before = rho;
    rho = own.sum_over_ranks(part.value());
    p = r + rho / before * p;
  }
  return x.to_host();
}

bool agrees_with_one_rank(int side) {
  kiln::default_context() = kiln::context(device_of_rank());
  const slab own(side, MPI_COMM_WORLD);
  int steps = 0, steps_alone = 0;
  const std::vector<double> part = solve(own, steps);
  std::vector<double> whole(static_cast<std::size_t>(side * own.plane));
  if (rank_in(MPI_COMM_WORLD) == 0) whole = solve(slab(side, MPI_COMM_SELF), steps_alone);
  MPI_Bcast(whole.data(), side * own.plane, MPI_DOUBLE, 0, MPI_COMM_WORLD);

  const kiln::vector<double> alone(whole);
  const double own_distance = norm_2(kiln::vector<double>(part) - alone.slice(own.first, own.points));
  const double distance = std::sqrt(own.sum_over_ranks(own_distance * own_distance)) / norm_2(alone);
  if (rank_in(MPI_COMM_WORLD) == 0) {
    std::cout << size_of(MPI_COMM_WORLD) << " ranks took " << steps << " steps, and one took " << steps_alone
              << "; the solutions differ by " << distance << '\n';
  }
  // Each is within the tolerance times the condition number, which is below the square of the edge.
  return distance <= 2 * tolerance * own.plane;
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  try {
    const int side = argc > 1 ? std::atoi(argv[1]) : 30;
    if (argc > 2 || side < std::max(size_of(MPI_COMM_WORLD), 2) || side > 1000)
      throw std::runtime_error("it takes the points along an edge: at least 2 and one for each rank, and at most 1000");
    if (!agrees_with_one_rank(side)) throw std::runtime_error("the result is wrong");
  } catch (const std::exception& failure) {
    std::cerr << "distributed_cg: " << failure.what() << '\n';
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  MPI_Finalize();
  return 0;
}
