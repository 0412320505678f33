#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <kiln/context/context.hpp>
#include <kiln/ir/element_type.hpp>

#include "random_shapes.hpp"

namespace kiln::bench {

using action = std::function<void()>;
using ir::element_type;

enum class factorisation : std::uint8_t { lu, cholesky, qr };

/// Another library. Each routine returns what to time, or nothing if the library lacks it.
class peer {
 public:
  /// A CUDA pointer for cuBLAS, a host pointer for OpenBLAS, and a cl_mem for the others.
  using array = std::shared_ptr<void>;

  virtual ~peer() = default;

  virtual std::string name() const = 0;
  virtual std::string version() const = 0;
  /// The cublasHandle_t, for cuBLAS.
  virtual void* handle() const { return nullptr; }

  virtual array allocate(std::size_t bytes) = 0;
  virtual void write(const array& to, const void* from, std::size_t bytes) = 0;
  virtual void read(const array& from, void* to, std::size_t bytes) = 0;
  virtual void wait() = 0;

  /// C = AB.
  virtual action gemm(element_type type, product_shape shape, void* A, void* B, void* C) = 0;

  // These are in float.
  virtual action axpy(int n, float alpha, void* x, void* y) = 0;
  /// The action waits, and leaves the product in `result`.
  virtual action dot(int n, void* x, void* y, float& result) = 0;
  virtual action gemv(int n, bool transposed, void* A, void* x, void* y) = 0;
  /// On the lower triangle.
  virtual action syr2(int /*n*/, float /*alpha*/, void* /*x*/, void* /*y*/, void* /*A*/) { return {}; }
  /// Y = max(Y + each_row(bias), 0), as one kernel.
  virtual action bias_and_relu(int /*n*/, void* /*Y*/, void* /*bias*/) { return {}; }

  /// One iteration of conjugate gradients in double, with no wait. `scalars` has room for 8, and starts with r'r.
  /// If `A` is null, q already holds the product with p.
  virtual action cg_iteration(int /*n*/, void* /*A*/, void* /*x*/, void* /*r*/, void* /*p*/, void* /*q*/,
                              void* /*scalars*/) {
    return {};
  }

  /// A square matrix of doubles, with int indices.
  struct compressed_rows {
    int rows, entries;
    void *offsets, *columns, *values;
  };

  /// y = A x, by the fastest of the library's algorithms.
  virtual action sparse_product(const compressed_rows& /*A*/, void* /*x*/, void* /*y*/) { return {}; }

  /// With pivoting, in double, and leaving its inputs whole. `diagonals` has each row's element below the main one,
  /// then those on it, and then those above.
  virtual action tridiagonal_solve(int /*n*/, void* /*diagonals*/, void* /*b*/, void* /*x*/) { return {}; }

  /// As `factor`, and then it solves A x = b with the factors.
  virtual action solve(factorisation /*which*/, element_type /*type*/, int /*n*/, void* /*A*/, void* /*packed*/,
                       void* /*b*/, void* /*x*/) {
    return {};
  }

  /// Copies the real matrix `A` to `packed`, and factors it there as LAPACK does. Cholesky takes the lower triangle.
  virtual action factor(factorisation /*which*/, element_type /*type*/, int /*n*/, void* /*A*/, void* /*packed*/) {
    return {};
  }

  template <class T>
  array upload(const std::vector<T>& values) {
    array made = allocate(values.size() * sizeof(T));
    write(made, values.data(), values.size() * sizeof(T));
    return made;
  }

  template <class T>
  std::vector<T> download(const array& from, std::size_t count) {
    std::vector<T> values(count);
    read(from, values.data(), count * sizeof(T));
    return values;
  }
};

// Each is defined only where its library was found, and gives null on a device that it is no peer for.
std::unique_ptr<peer> make_cublas(const context& where);
std::unique_ptr<peer> make_openblas(const context& where);
std::unique_ptr<peer> make_clblast(const context& where);
std::unique_ptr<peer> make_viennacl(const context& where);

}  // namespace kiln::bench
