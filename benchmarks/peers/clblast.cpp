#include <complex>
#include <string>

#include "opencl_peer.hpp"

// After Kiln's headers, which choose the OpenCL version.
#include <clblast.h>

namespace kiln::bench {
namespace {

class clblast_peer final : public opencl_peer {
 public:
  using opencl_peer::opencl_peer;

  std::string name() const override { return "CLBlast"; }
  std::string version() const override {
    return detail::concat({"CLBlast ", CLBLAST_VERSION_MAJOR, ".", CLBLAST_VERSION_MINOR, ".", CLBLAST_VERSION_PATCH});
  }

  action gemm(element_type type, product_shape shape, void* A, void* B, void* C) override {
    switch (type) {
      case element_type::float32: return multiply<float>(shape, buffer(A), buffer(B), buffer(C));
      case element_type::float64: return multiply<double>(shape, buffer(A), buffer(B), buffer(C));
      case element_type::complex64: return multiply<std::complex<float>>(shape, buffer(A), buffer(B), buffer(C));
      case element_type::complex128: return multiply<std::complex<double>>(shape, buffer(A), buffer(B), buffer(C));
      default: return {};
    }
  }

  action axpy(int n, float alpha, void* x, void* y) override {
    return [=, this] { check(clblast::Axpy(count(n), alpha, buffer(x), 0, 1, buffer(y), 0, 1, &queue_)); };
  }

  action dot(int n, void* x, void* y, float& result) override {
    return [=, this, &result, sum = allocate(sizeof(float))] {
      check(clblast::Dot<float>(count(n), buffer(sum.get()), 0, buffer(x), 0, 1, buffer(y), 0, 1, &queue_));
      read(sum, &result, sizeof result);
    };
  }

  action gemv(int n, bool transposed, void* A, void* x, void* y) override {
    return [=, this] {
      check(clblast::Gemv(by_columns, op(transposed), count(n), count(n), 1.0F, buffer(A), 0, count(n), buffer(x), 0, 1,
                          0.0F, buffer(y), 0, 1, &queue_));
    };
  }

  action syr2(int n, float alpha, void* x, void* y, void* A) override {
    return [=, this] {
      check(clblast::Syr2(by_columns, clblast::Triangle::kLower, count(n), alpha, buffer(x), 0, 1, buffer(y), 0, 1,
                          buffer(A), 0, count(n), &queue_));
    };
  }

 private:
  static constexpr clblast::Layout by_columns = clblast::Layout::kColMajor;

  static clblast::Transpose op(bool transposed) {
    return transposed ? clblast::Transpose::kYes : clblast::Transpose::kNo;
  }

  static void check(clblast::StatusCode status) {
    if (status != clblast::StatusCode::kSuccess)
      throw error(detail::concat({"CLBlast failed with status ", static_cast<int>(status)}));
  }

  template <class T>
  action multiply(product_shape s, cl_mem A, cl_mem B, cl_mem C) {
    return [=, this, m = count(s.m), n = count(s.n), k = count(s.k)] {
      const std::size_t lda = s.trans_a ? k : m;
      const std::size_t ldb = s.trans_b ? n : k;
      check(s.batches == 1
                ? clblast::Gemm(by_columns, op(s.trans_a), op(s.trans_b), m, n, k, T(1), A, 0, lda, B, 0, ldb, T(0), C,
                                0, m, &queue_)
                : clblast::GemmStridedBatched(by_columns, op(s.trans_a), op(s.trans_b), m, n, k, T(1), A, 0, lda, m * k,
                                              B, 0, ldb, n * k, T(0), C, 0, m, m * n, count(s.batches), &queue_));
    };
  }
};

}  // namespace

std::unique_ptr<peer> make_clblast(const context& where) { return std::make_unique<clblast_peer>(where); }

}  // namespace kiln::bench
