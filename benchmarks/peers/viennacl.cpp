#include <memory>
#include <string>

#include "opencl_peer.hpp"

// After Kiln's headers, which choose the OpenCL version.
#define VIENNACL_WITH_OPENCL
#include <viennacl/linalg/inner_prod.hpp>
#include <viennacl/linalg/prod.hpp>
#include <viennacl/matrix.hpp>
#include <viennacl/vector.hpp>
#include <viennacl/version.hpp>

namespace kiln::bench {
namespace {

class viennacl_peer final : public opencl_peer {
 public:
  explicit viennacl_peer(const context& where) : opencl_peer(where) {
    viennacl::ocl::setup_context(0, where.native_context(), where.device().native_handle(), queue_);
  }

  std::string name() const override { return "ViennaCL"; }
  std::string version() const override {
    return detail::concat(
        {"ViennaCL ", VIENNACL_MAJOR_VERSION, ".", VIENNACL_MINOR_VERSION, ".", VIENNACL_PATCH_VERSION});
  }

  action gemm(element_type type, product_shape shape, void* A, void* B, void* C) override {
    if (shape.batches > 1) return {};
    if (type == element_type::float32) return multiply<float>(shape, A, B, C);
    return type == element_type::float64 ? multiply<double>(shape, A, B, C) : action();
  }

  action axpy(int n, float alpha, void* x, void* y) override {
    return [alpha, from = vector_over(x, n), to = vector_over(y, n)] { *to += alpha * *from; };
  }

  action dot(int n, void* x, void* y, float& result) override {
    return [&result, a = vector_over(x, n), b = vector_over(y, n)] { result = viennacl::linalg::inner_prod(*a, *b); };
  }

  action gemv(int n, bool transposed, void* A, void* x, void* y) override {
    return [matrix = matrix_over<float>(A, n, n, transposed), from = vector_over(x, n), to = vector_over(y, n)] {
      *to = viennacl::linalg::prod(*matrix, *from);
    };
  }

 private:
  static std::shared_ptr<viennacl::vector<float>> vector_over(void* memory, int size) {
    return std::make_shared<viennacl::vector<float>>(buffer(memory), count(size));
  }

  /// A transposed matrix is a row-major one.
  template <class T>
  static std::shared_ptr<viennacl::matrix_base<T>> matrix_over(void* memory, int rows, int cols, bool transposed) {
    return std::make_shared<viennacl::matrix_base<T>>(buffer(memory), count(rows), count(cols), transposed);
  }

  template <class T>
  static action multiply(product_shape s, void* A, void* B, void* C) {
    // ViennaCL is fast only on its own matrices, which are padded.
    const auto own = [](void* memory, int rows, int cols, bool transposed) {
      auto padded = std::make_shared<viennacl::matrix_base<T>>(count(rows), count(cols), transposed);
      *padded = *matrix_over<T>(memory, rows, cols, transposed);
      return padded;
    };
    return [left = own(A, s.m, s.k, s.trans_a), right = own(B, s.k, s.n, s.trans_b), result = own(C, s.m, s.n, false),
            out = matrix_over<T>(C, s.m, s.n, false), calls = 0]() mutable {
      viennacl::linalg::prod_impl(*left, *right, *result, T(1), T(0));
      // The first call is never timed.
      if (calls++ == 0) *out = *result;
    };
  }
};

}  // namespace

std::unique_ptr<peer> make_viennacl(const context& where) { return std::make_unique<viennacl_peer>(where); }

}  // namespace kiln::bench
