#include <cblas.h>

#include <complex>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#include <kiln/detail/text.hpp>

#include "compare/peer.hpp"

// OpenBLAS exports LAPACK, but ships no header for it.
extern "C" {
void dgtsv_(const int* n, const int* sides, double* below, double* on, double* above, double* B, const int* ldb,
            int* info);
void sgetrf_(const int* m, const int* n, float* A, const int* lda, int* pivots, int* info);
void dgetrf_(const int* m, const int* n, double* A, const int* lda, int* pivots, int* info);
void spotrf_(const char* uplo, const int* n, float* A, const int* lda, int* info);
void dpotrf_(const char* uplo, const int* n, double* A, const int* lda, int* info);
void sgeqrf_(const int* m, const int* n, float* A, const int* lda, float* taus, float* work, const int* size,
             int* info);
void dgeqrf_(const int* m, const int* n, double* A, const int* lda, double* taus, double* work, const int* size,
             int* info);
}

namespace kiln::bench {
namespace {

class openblas final : public peer {
 public:
  std::string name() const override { return "OpenBLAS"; }
  std::string version() const override {
    const std::string config = openblas_get_config();
    return detail::concat({config.substr(0, config.find(' ', 9)), ", ", openblas_get_corename(), " kernels, ",
                           openblas_get_num_threads(), " threads"});
  }

  array allocate(std::size_t bytes) override { return {std::aligned_alloc(64, (bytes + 63) / 64 * 64), std::free}; }
  void write(const array& to, const void* from, std::size_t bytes) override { std::memcpy(to.get(), from, bytes); }
  void read(const array& from, void* to, std::size_t bytes) override { std::memcpy(to, from.get(), bytes); }
  void wait() override {}

  action gemm(element_type type, product_shape shape, void* A, void* B, void* C) override {
    static constexpr std::complex<float> float_one = 1;
    static constexpr std::complex<double> double_one = 1;
    static constexpr std::complex<double> zero = 0;
    switch (type) {
      case element_type::float32: return batched<float>(cblas_sgemm, 1.0F, 0.0F, shape, A, B, C);
      case element_type::float64: return batched<double>(cblas_dgemm, 1.0, 0.0, shape, A, B, C);
      case element_type::complex64: return batched<std::complex<float>>(cblas_cgemm, &float_one, &zero, shape, A, B, C);
      case element_type::complex128:
        return batched<std::complex<double>>(cblas_zgemm, &double_one, &zero, shape, A, B, C);
      default: return {};
    }
  }

  action axpy(int n, float alpha, void* x, void* y) override {
    return [=] { cblas_saxpy(n, alpha, floats(x), 1, floats(y), 1); };
  }
  action dot(int n, void* x, void* y, float& result) override {
    return [=, &result] { result = cblas_sdot(n, floats(x), 1, floats(y), 1); };
  }
  action gemv(int n, bool transposed, void* A, void* x, void* y) override {
    return [=] { cblas_sgemv(CblasColMajor, op(transposed), n, n, 1, floats(A), n, floats(x), 1, 0, floats(y), 1); };
  }
  action syr2(int n, float alpha, void* x, void* y, void* A) override {
    return [=] { cblas_ssyr2(CblasColMajor, CblasLower, n, alpha, floats(x), 1, floats(y), 1, floats(A), n); };
  }

  action tridiagonal_solve(int n, void* diagonals, void* b, void* x) override {
    const auto bytes = static_cast<std::size_t>(n) * sizeof(double);
    return [=, spoilt = allocate(3 * bytes)] {
      auto* const below = static_cast<double*>(std::memcpy(spoilt.get(), diagonals, 3 * bytes));
      const int sides = 1;
      int info = 0;
      dgtsv_(&n, &sides, below + 1, below + n, below + n + n, static_cast<double*>(std::memcpy(x, b, bytes)), &n,
             &info);
    };
  }

  action factor(factorisation which, element_type type, int n, void* A, void* packed) override {
    return type == element_type::float32 ? lapack(sgetrf_, spotrf_, sgeqrf_, which, n, A, floats(packed))
                                         : lapack(dgetrf_, dpotrf_, dgeqrf_, which, n, A, static_cast<double*>(packed));
  }

 private:
  template <class T>
  static action lapack(auto getrf, auto potrf, auto geqrf, factorisation which, int n, const void* A, T* packed) {
    const auto order = static_cast<std::size_t>(n);
    return [=, pivots = std::vector<int>(order), taus = std::vector<T>(order),
            work = std::vector<T>(256 * order)]() mutable {
      std::memcpy(packed, A, order * order * sizeof(T));
      const auto room = static_cast<int>(work.size());
      int info = 0;
      if (which == factorisation::lu) getrf(&n, &n, packed, &n, pivots.data(), &info);
      if (which == factorisation::cholesky) potrf("L", &n, packed, &n, &info);
      if (which == factorisation::qr) geqrf(&n, &n, packed, &n, taus.data(), work.data(), &room, &info);
    };
  }

  static CBLAS_TRANSPOSE op(bool transposed) { return transposed ? CblasTrans : CblasNoTrans; }
  static float* floats(void* memory) { return static_cast<float*>(memory); }

  template <class T>
  static action batched(auto routine, auto one, auto zero, product_shape s, void* A, void* B, void* C) {
    return [=] {
      for (long n = 0; n < s.batches; ++n) {
        routine(CblasColMajor, op(s.trans_a), op(s.trans_b), s.m, s.n, s.k, one, static_cast<T*>(A) + n * s.m * s.k,
                s.trans_a ? s.k : s.m, static_cast<T*>(B) + n * s.n * s.k, s.trans_b ? s.n : s.k, zero,
                static_cast<T*>(C) + n * s.m * s.n, s.m);
      }
    };
  }
};

}  // namespace

std::unique_ptr<peer> make_openblas(const context& where) {
  return where.device().is_cpu() ? std::make_unique<openblas>() : nullptr;
}

}  // namespace kiln::bench
