#include <cblas.h>

#include <complex>
#include <cstdlib>
#include <cstring>
#include <string>

#include <kiln/detail/text.hpp>

#include "compare/peer.hpp"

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

 private:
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
