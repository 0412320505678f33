#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <nvrtc.h>

#include <array>
#include <chrono>
#include <complex>
#include <string>

#include <kiln/types/error.hpp>

#include "compare/peer.hpp"

namespace kiln::bench {
namespace {

template <class Status>
void check(Status status) {
  if (status != Status{}) throw error(detail::concat({"a CUDA call failed with status ", static_cast<int>(status)}));
}

/// What a cuBLAS user has to write beside it.
constexpr const char* own_kernels = R"(
extern "C" __global__ void bias_and_relu(float4* y, const float* bias, int column_vectors) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= column_vectors) return;
  float4& v = y[(size_t)blockIdx.y * column_vectors + i];
  const float b = bias[blockIdx.y];
  v = make_float4(fmaxf(v.x + b, 0), fmaxf(v.y + b, 0), fmaxf(v.z + b, 0), fmaxf(v.w + b, 0));
}
// The scalars are r'r, p'q, the new r'r, alpha, -alpha, beta and 1.
extern "C" __global__ void find_alpha(double* s) { s[3] = s[0] / s[1]; s[4] = -s[3]; s[6] = 1; }
extern "C" __global__ void find_beta(double* s) { s[5] = s[2] / s[0]; s[0] = s[2]; }
)";

class cublas final : public peer {
 public:
  cublas() {
    check(cublasCreate(&handle_));
    check(cusparseCreate(&sparse_));
  }
  ~cublas() override {
    if (solver_ != nullptr) cusolverDnDestroy(solver_);
    cusparseDestroy(sparse_);
    cublasDestroy(handle_);
  }

  std::string name() const override { return "cuBLAS"; }
  std::string version() const override {
    int number = 0;
    check(cublasGetVersion(handle_, &number));
    return detail::concat({"cuBLAS ", number / 10000, ".", number / 100 % 100, ".", number % 100});
  }
  void* handle() const override { return handle_; }

  array allocate(std::size_t bytes) override {
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes));
    return {memory, cudaFree};
  }
  void write(const array& to, const void* from, std::size_t bytes) override {
    check(cudaMemcpy(to.get(), from, bytes, cudaMemcpyHostToDevice));
  }
  void read(const array& from, void* to, std::size_t bytes) override {
    check(cudaMemcpy(to, from.get(), bytes, cudaMemcpyDeviceToHost));
  }
  void wait() override { check(cudaDeviceSynchronize()); }

  action gemm(element_type type, product_shape s, void* A, void* B, void* C) override {
    const bool is_double = ir::real_type(type) == element_type::float64;
    const cudaDataType data = type == element_type::half ? CUDA_R_16F
                              : ir::is_complex(type)     ? (is_double ? CUDA_C_64F : CUDA_C_32F)
                                                         : (is_double ? CUDA_R_64F : CUDA_R_32F);
    return [this, s, A, B, C, is_double, data] {
      static constexpr std::complex<double> double_one = 1;
      static constexpr std::complex<float> float_one = 1;
      static constexpr std::complex<double> zero = 0;
      const void* const one = is_double ? static_cast<const void*>(&double_one) : &float_one;
      const cublasComputeType_t sums = is_double ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32F;
      const int lda = s.trans_a ? s.k : s.m;
      const int ldb = s.trans_b ? s.n : s.k;
      check(s.batches == 1
                ? cublasGemmEx(handle_, op(s.trans_a), op(s.trans_b), s.m, s.n, s.k, one, A, data, lda, B, data, ldb,
                               &zero, C, data, s.m, sums, CUBLAS_GEMM_DEFAULT)
                : cublasGemmStridedBatchedEx(handle_, op(s.trans_a), op(s.trans_b), s.m, s.n, s.k, one, A, data, lda,
                                             1LL * s.m * s.k, B, data, ldb, 1LL * s.n * s.k, &zero, C, data, s.m,
                                             1LL * s.m * s.n, s.batches, sums, CUBLAS_GEMM_DEFAULT));
    };
  }

  action axpy(int n, float alpha, void* x, void* y) override {
    return [=, this] { check(cublasSaxpy(handle_, n, &alpha, floats(x), 1, floats(y), 1)); };
  }

  action dot(int n, void* x, void* y, float& result) override {
    return [=, this, &result] { check(cublasSdot(handle_, n, floats(x), 1, floats(y), 1, &result)); };
  }

  action gemv(int n, bool transposed, void* A, void* x, void* y) override {
    return [=, this, one = 1.0F, zero = 0.0F] {
      check(cublasSgemv(handle_, op(transposed), n, n, &one, floats(A), n, floats(x), 1, &zero, floats(y), 1));
    };
  }

  action syr2(int n, float alpha, void* x, void* y, void* A) override {
    return [=, this] {
      check(cublasSsyr2(handle_, CUBLAS_FILL_MODE_LOWER, n, &alpha, floats(x), 1, floats(y), 1, floats(A), n));
    };
  }

  action bias_and_relu(int n, void* Y, void* bias) override {
    return [=, kernel = own_kernel("bias_and_relu"), vectors = n / 4]() mutable {
      std::array<void*, 3> arguments{&Y, &bias, &vectors};
      check(cudaLaunchKernel(kernel, dim3(static_cast<unsigned>(vectors + 255) / 256, static_cast<unsigned>(n)), 256,
                             arguments.data(), 0, nullptr));
    };
  }

  action cg_iteration(int n, void* A, void* x, void* r, void* p, void* q, void* scalars) override {
    return
        [=, this, find_alpha = own_kernel("find_alpha"), find_beta = own_kernel("find_beta"), one = 1.0, zero = 0.0] {
          double* s = doubles(scalars);
          void* argument = &s;
          if (A != nullptr)
            check(cublasDgemv(handle_, CUBLAS_OP_N, n, n, &one, doubles(A), n, doubles(p), 1, &zero, doubles(q), 1));
          check(cublasSetPointerMode(handle_, CUBLAS_POINTER_MODE_DEVICE));
          check(cublasDdot(handle_, n, doubles(p), 1, doubles(q), 1, s + 1));
          check(cudaLaunchKernel(find_alpha, 1, 1, &argument, 0, nullptr));
          check(cublasDaxpy(handle_, n, s + 3, doubles(p), 1, doubles(x), 1));
          check(cublasDaxpy(handle_, n, s + 4, doubles(q), 1, doubles(r), 1));
          check(cublasDdot(handle_, n, doubles(r), 1, doubles(r), 1, s + 2));
          check(cudaLaunchKernel(find_beta, 1, 1, &argument, 0, nullptr));
          check(cublasDgeam(handle_, CUBLAS_OP_N, CUBLAS_OP_N, n, 1, s + 5, doubles(p), n, s + 6, doubles(r), n,
                            doubles(p), n));
          check(cublasSetPointerMode(handle_, CUBLAS_POINTER_MODE_HOST));
        };
  }

  action sparse_product(const compressed_rows& A, void* x, void* y) override {
    action best;
    auto least = std::chrono::steady_clock::duration::max();
    for (const cusparseSpMVAlg_t algorithm : {CUSPARSE_SPMV_CSR_ALG1, CUSPARSE_SPMV_CSR_ALG2}) {
      const action run = sparse_product_by(algorithm, A, x, y);
      run();
      wait();
      const auto start = std::chrono::steady_clock::now();
      for (int call = 0; call < 20; ++call) run();
      wait();
      if (const auto taken = std::chrono::steady_clock::now() - start; taken < least) least = taken, best = run;
    }
    return best;
  }

  action tridiagonal_solve(int n, void* diagonals, void* b, void* x) override {
    double* const below = doubles(diagonals);
    std::size_t bytes = 0;
    check(cusparseDgtsv2_bufferSizeExt(sparse_, n, 1, below, below + n, below + n + n, doubles(x), n, &bytes));
    return [=, this, room = allocate(bytes)] {
      check(cublasDcopy(handle_, n, doubles(b), 1, doubles(x), 1));
      check(cusparseDgtsv2(sparse_, n, 1, below, below + n, below + n + n, doubles(x), n, room.get()));
    };
  }

  action factor(factorisation which, element_type type, int n, void* A, void* packed) override {
    return factor_with(which, type, n, A, packed, allocate(static_cast<std::size_t>(n) * sizeof(std::int64_t)));
  }

  action solve(factorisation which, element_type type, int n, void* A, void* packed, void* b, void* x) override {
    const auto order = static_cast<std::size_t>(n);
    const array pivots_or_taus = allocate(order * sizeof(std::int64_t));
    const action factored = factor_with(which, type, n, A, packed, pivots_or_taus);
    const cudaDataType data = type == element_type::float64 ? CUDA_R_64F : CUDA_R_32F;
    const auto reflect = [=, this]<class T>(T, auto room_for, auto ormqr, auto trsv) -> action {
      T *const R = static_cast<T*>(packed), *const taus = static_cast<T*>(pivots_or_taus.get()),
               *const y = static_cast<T*>(x);
      int length = 0;
      check(room_for(solver_, CUBLAS_SIDE_LEFT, CUBLAS_OP_T, n, 1, n, R, n, taus, y, n, &length));
      return [=, this, room = allocate(sizeof(T) * static_cast<std::size_t>(length)), status = allocate(sizeof(int))] {
        check(ormqr(solver_, CUBLAS_SIDE_LEFT, CUBLAS_OP_T, n, 1, n, R, n, taus, y, n, static_cast<T*>(room.get()),
                    length, static_cast<int*>(status.get())));
        check(trsv(handle_, CUBLAS_FILL_MODE_UPPER, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, n, R, n, y, 1));
      };
    };
    const action reflected = data == CUDA_R_64F
                                 ? reflect(0.0, cusolverDnDormqr_bufferSize, cusolverDnDormqr, cublasDtrsv)
                                 : reflect(0.0F, cusolverDnSormqr_bufferSize, cusolverDnSormqr, cublasStrsv);
    return [=, this, status = allocate(sizeof(int))] {
      factored();
      check(cudaMemcpyAsync(x, b, order * ir::size_of(type), cudaMemcpyDeviceToDevice));
      int* const info = static_cast<int*>(status.get());
      if (which == factorisation::lu) {
        check(cusolverDnXgetrs(solver_, nullptr, CUBLAS_OP_N, n, 1, data, packed, n,
                               static_cast<std::int64_t*>(pivots_or_taus.get()), data, x, n, info));
      } else if (which == factorisation::cholesky) {
        check(cusolverDnXpotrs(solver_, nullptr, CUBLAS_FILL_MODE_LOWER, n, 1, data, packed, n, data, x, n, info));
      } else {
        reflected();
      }
    };
  }

  action factor_with(factorisation which, element_type type, int n, void* A, void* packed,
                     const array& pivots_or_taus) {
    if (solver_ == nullptr) check(cusolverDnCreate(&solver_));
    const cudaDataType data = type == element_type::float64 ? CUDA_R_64F : CUDA_R_32F;
    constexpr cublasFillMode_t low = CUBLAS_FILL_MODE_LOWER;
    const auto order = static_cast<std::size_t>(n);
    const array status = allocate(sizeof(int));
    std::size_t device_bytes = 0;
    std::size_t host_bytes = 0;
    if (which == factorisation::lu) {
      check(cusolverDnXgetrf_bufferSize(solver_, nullptr, n, n, data, packed, n, data, &device_bytes, &host_bytes));
    } else if (which == factorisation::cholesky) {
      check(cusolverDnXpotrf_bufferSize(solver_, nullptr, low, n, data, packed, n, data, &device_bytes, &host_bytes));
    } else {
      check(cusolverDnXgeqrf_bufferSize(solver_, nullptr, n, n, data, packed, n, data, pivots_or_taus.get(), data,
                                        &device_bytes, &host_bytes));
    }
    return [=, this, room = allocate(device_bytes + 1), host_room = std::vector<char>(host_bytes)]() mutable {
      check(cudaMemcpyAsync(packed, A, order * order * ir::size_of(type), cudaMemcpyDeviceToDevice));
      int* const info = static_cast<int*>(status.get());
      if (which == factorisation::lu) {
        check(cusolverDnXgetrf(solver_, nullptr, n, n, data, packed, n,
                               static_cast<std::int64_t*>(pivots_or_taus.get()), data, room.get(), device_bytes,
                               host_room.data(), host_bytes, info));
      } else if (which == factorisation::cholesky) {
        check(cusolverDnXpotrf(solver_, nullptr, low, n, data, packed, n, data, room.get(), device_bytes,
                               host_room.data(), host_bytes, info));
      } else {
        check(cusolverDnXgeqrf(solver_, nullptr, n, n, data, packed, n, data, pivots_or_taus.get(), data, room.get(),
                               device_bytes, host_room.data(), host_bytes, info));
      }
    };
  }

 private:
  action sparse_product_by(cusparseSpMVAlg_t algorithm, const compressed_rows& A, void* x, void* y) {
    static constexpr double one = 1, zero = 0;
    constexpr cusparseOperation_t plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
    cusparseSpMatDescr_t matrix = nullptr;
    cusparseDnVecDescr_t from = nullptr, to = nullptr;
    check(cusparseCreateCsr(&matrix, A.rows, A.rows, A.entries, A.offsets, A.columns, A.values, CUSPARSE_INDEX_32I,
                            CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F));
    check(cusparseCreateDnVec(&from, A.rows, x, CUDA_R_64F));
    check(cusparseCreateDnVec(&to, A.rows, y, CUDA_R_64F));
    const std::shared_ptr<void> owner(nullptr, [=](void*) {
      cusparseDestroySpMat(matrix);
      cusparseDestroyDnVec(from);
      cusparseDestroyDnVec(to);
    });
    std::size_t bytes = 0;
    check(cusparseSpMV_bufferSize(sparse_, plain, &one, matrix, from, &zero, to, CUDA_R_64F, algorithm, &bytes));
    const array room = allocate(bytes);
    check(cusparseSpMV_preprocess(sparse_, plain, &one, matrix, from, &zero, to, CUDA_R_64F, algorithm, room.get()));
    return [=, this, kept = owner] {
      check(cusparseSpMV(sparse_, plain, &one, matrix, from, &zero, to, CUDA_R_64F, algorithm, room.get()));
    };
  }

  static cublasOperation_t op(bool transposed) { return transposed ? CUBLAS_OP_T : CUBLAS_OP_N; }
  static float* floats(void* memory) { return static_cast<float*>(memory); }
  static double* doubles(void* memory) { return static_cast<double*>(memory); }

  cudaKernel_t own_kernel(const char* kernel_name) {
    if (library_ == nullptr) {
      nvrtcProgram program = nullptr;
      std::size_t bytes = 0;
      check(nvrtcCreateProgram(&program, own_kernels, "own.cu", 0, nullptr, nullptr));
      check(nvrtcCompileProgram(program, 0, nullptr));
      check(nvrtcGetPTXSize(program, &bytes));
      ptx_.resize(bytes);
      check(nvrtcGetPTX(program, ptx_.data()));
      check(nvrtcDestroyProgram(&program));
      check(cudaLibraryLoadData(&library_, ptx_.data(), nullptr, nullptr, 0, nullptr, nullptr, 0));
    }
    cudaKernel_t kernel = nullptr;
    check(cudaLibraryGetKernel(&kernel, library_, kernel_name));
    return kernel;
  }

  cusparseHandle_t sparse_ = nullptr;
  cublasHandle_t handle_ = nullptr;
  cusolverDnHandle_t solver_ = nullptr;
  std::string ptx_;
  cudaLibrary_t library_ = nullptr;
};

}  // namespace

std::unique_ptr<peer> make_cublas(const context& where) {
  int count = 0;
  if (cudaGetDeviceCount(&count) != cudaSuccess) return nullptr;
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    cudaDeviceProp card{};
    check(cudaGetDeviceProperties(&card, ordinal));
    if (where.device().name() != card.name) continue;
    check(cudaSetDevice(ordinal));
    return std::make_unique<cublas>();
  }
  return nullptr;
}

}  // namespace kiln::bench
