#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <cusolverDn.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include <kiln/types/error.hpp>

#include "compare/spectral_peer.hpp"

namespace kiln::bench {
namespace {

template <class Status>
void check(Status status) {
  if (status != Status{}) throw error(detail::concat({"a CUDA call failed with status ", static_cast<int>(status)}));
}

/// The arrays and handles that all the routines for one problem share.
template <class T>
class cuda_work : public std::enable_shared_from_this<cuda_work<T>> {
 public:
  explicit cuda_work(const spectral_problem& work)
      : work_(work),
        m_(work.rows),
        n_(work.cols),
        given_(upload(static_cast<const T*>(work.elements), work.bytes())),
        A_(allocate<T>(work.bytes())),
        values_(allocate<T>(work.bytes_of(n_))),
        status_(allocate<int>(sizeof(int) * static_cast<std::size_t>(work.count))) {
    check(cusolverDnCreate(&solver_));
    check(cusolverDnCreateParams(&options_));
    check(cusolverDnCreateSyevjInfo(&eigen_options_));
    check(cusolverDnCreateGesvdjInfo(&singular_options_));
    check(cublasCreate(&blas_));
  }
  cuda_work(const cuda_work&) = delete;
  cuda_work& operator=(const cuda_work&) = delete;
  ~cuda_work() {
    cublasDestroy(blas_);
    cusolverDnDestroyGesvdjInfo(singular_options_);
    cusolverDnDestroySyevjInfo(eigen_options_);
    cusolverDnDestroyParams(options_);
    cusolverDnDestroy(solver_);
  }

  std::vector<spectral_routine> routines() {
    if (work_.kind == decomposition::eigh) return work_.count == 1 ? std::vector{syevd()} : batched_eigh();
    if (work_.kind == decomposition::svd) return svd();
    T** const members = pointers_to(A_, m_ * n_);
    if (work_.kind == decomposition::cholesky) {
      return {routine("potrfBatched", [=, this] {
        check(choose(cusolverDnSpotrfBatched, cusolverDnDpotrfBatched)(solver_, lower, n_, members, n_, status_,
                                                                       work_.count));
      })};
    }
    const std::vector<T> host_ones(work_.bytes_of(n_) / sizeof(T), 1);
    const T* const ones = upload(host_ones.data(), work_.bytes_of(n_));
    return {routine(
        "getrfBatched", [=, this, sides = pointers_to(values_, n_), pivots = allocate<int>(work_.bytes_of(n_))] {
          int info = 0;
          check(cudaMemcpyAsync(values_, ones, work_.bytes_of(n_), cudaMemcpyDeviceToDevice));
          check(choose(cublasSgetrfBatched, cublasDgetrfBatched)(blas_, n_, members, n_, pivots, status_, work_.count));
          check(choose(cublasSgetrsBatched, cublasDgetrsBatched)(blas_, CUBLAS_OP_N, n_, 1, members, n_, pivots, sides,
                                                                 n_, &info, work_.count));
        })};
  }

 private:
  static constexpr cudaDataType data = std::is_same_v<T, float> ? CUDA_R_32F : CUDA_R_64F;
  static constexpr cusolverEigMode_t vectors = CUSOLVER_EIG_MODE_VECTOR;
  static constexpr cublasFillMode_t lower = CUBLAS_FILL_MODE_LOWER;

  /// What the routines of the 64-bit interface ask for.
  struct room {
    std::size_t device_bytes = 0;
    std::size_t host_bytes = 0;
    char* device = nullptr;
    std::vector<char> host{};
  };

  static auto choose(auto for_float, auto for_double) {
    if constexpr (std::is_same_v<T, float>) {
      return for_float;
    } else {
      return for_double;
    }
  }

  template <class Element>
  Element* allocate(std::size_t bytes) {
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes + 1));
    held_.emplace_back(memory, cudaFree);
    return static_cast<Element*>(memory);
  }

  template <class Element>
  Element* upload(const Element* from, std::size_t bytes) {
    auto* const made = allocate<Element>(bytes);
    check(cudaMemcpy(made, from, bytes, cudaMemcpyHostToDevice));
    return made;
  }

  T** pointers_to(T* first, std::ptrdiff_t distance) {
    std::vector<T*> all(static_cast<std::size_t>(work_.count));
    for (T*& each : all) each = std::exchange(first, first + distance);
    return upload(all.data(), all.size() * sizeof(void*));
  }

  room provided(room sizes) {
    return {sizes.device_bytes, sizes.host_bytes, allocate<char>(sizes.device_bytes),
            std::vector<char>(sizes.host_bytes)};
  }

  /// The routines share their arrays, so reading runs it once more.
  spectral_routine routine(const char* name, const std::function<void()>& call) {
    const auto run = [self = this->shared_from_this(), call] {
      check(cudaMemcpyAsync(self->A_, self->given_, self->work_.bytes(), cudaMemcpyDeviceToDevice));
      call();
    };
    return {name, run, [] { check(cudaDeviceSynchronize()); },
            [this, run](void* to) {
              run();
              const bool of_factors = work_.kind == decomposition::cholesky;
              check(cudaMemcpy(to, of_factors ? A_ : values_, of_factors ? work_.bytes() : work_.bytes_of(n_),
                               cudaMemcpyDeviceToHost));
            }};
  }

  spectral_routine syevd() {
    room sizes;
    check(cusolverDnXsyevd_bufferSize(solver_, options_, vectors, lower, n_, data, A_, n_, data, values_, data,
                                      &sizes.device_bytes, &sizes.host_bytes));
    return routine("syevd", [this, own = provided(sizes)]() mutable {
      check(cusolverDnXsyevd(solver_, options_, vectors, lower, n_, data, A_, n_, data, values_, data, own.device,
                             own.device_bytes, own.host.data(), own.host_bytes, status_));
    });
  }

  std::vector<spectral_routine> batched_eigh() {
    room sizes;
    int length = 0;
    check(cusolverDnXsyevBatched_bufferSize(solver_, options_, vectors, lower, n_, data, A_, n_, data, values_, data,
                                            &sizes.device_bytes, &sizes.host_bytes, work_.count));
    check(choose(cusolverDnSsyevjBatched_bufferSize, cusolverDnDsyevjBatched_bufferSize)(
        solver_, vectors, lower, n_, A_, n_, values_, &length, eigen_options_, work_.count));
    return {routine("syevBatched",
                    [this, own = provided(sizes)]() mutable {
                      check(cusolverDnXsyevBatched(solver_, options_, vectors, lower, n_, data, A_, n_, data, values_,
                                                   data, own.device, own.device_bytes, own.host.data(), own.host_bytes,
                                                   status_, work_.count));
                    }),
            routine("syevjBatched", [this, length, own = allocate<T>(sizeof(T) * static_cast<std::size_t>(length))] {
              check(choose(cusolverDnSsyevjBatched, cusolverDnDsyevjBatched)(
                  solver_, vectors, lower, n_, A_, n_, values_, own, length, status_, eigen_options_, work_.count));
            })};
  }

  std::vector<spectral_routine> svd() {
    T *const U = allocate<T>(work_.bytes()), *const V = allocate<T>(work_.bytes_of(std::int64_t{n_} * n_));
    if (work_.count > 1) {
      int length = 0;
      check(choose(cusolverDnSgesvdjBatched_bufferSize, cusolverDnDgesvdjBatched_bufferSize)(
          solver_, vectors, m_, n_, A_, m_, values_, U, m_, V, n_, &length, singular_options_, work_.count));
      return {routine("gesvdjBatched", [=, this, own = allocate<T>(sizeof(T) * static_cast<std::size_t>(length))] {
        check(choose(cusolverDnSgesvdjBatched, cusolverDnDgesvdjBatched)(solver_, vectors, m_, n_, A_, m_, values_, U,
                                                                         m_, V, n_, own, length, status_,
                                                                         singular_options_, work_.count));
      })};
    }
    room plain, polar;
    check(cusolverDnXgesvd_bufferSize(solver_, options_, 'S', 'S', m_, n_, data, A_, m_, data, values_, data, U, m_,
                                      data, V, n_, data, &plain.device_bytes, &plain.host_bytes));
    check(cusolverDnXgesvdp_bufferSize(solver_, options_, vectors, 1, m_, n_, data, A_, m_, data, values_, data, U, m_,
                                       data, V, n_, data, &polar.device_bytes, &polar.host_bytes));
    return {routine("gesvd",
                    [=, this, own = provided(plain)]() mutable {
                      check(cusolverDnXgesvd(solver_, options_, 'S', 'S', m_, n_, data, A_, m_, data, values_, data, U,
                                             m_, data, V, n_, data, own.device, own.device_bytes, own.host.data(),
                                             own.host_bytes, status_));
                    }),
            routine("gesvdp", [=, this, own = provided(polar)]() mutable {
              double perturbation = 0;
              check(cusolverDnXgesvdp(solver_, options_, vectors, 1, m_, n_, data, A_, m_, data, values_, data, U, m_,
                                      data, V, n_, data, own.device, own.device_bytes, own.host.data(), own.host_bytes,
                                      status_, &perturbation));
            })};
  }

  std::vector<std::shared_ptr<void>> held_;
  spectral_problem work_;
  int m_;
  int n_;
  T* given_;
  T* A_;
  T* values_;
  int* status_;
  cusolverDnHandle_t solver_ = nullptr;
  cusolverDnParams_t options_ = nullptr;
  syevjInfo_t eigen_options_ = nullptr;
  gesvdjInfo_t singular_options_ = nullptr;
  cublasHandle_t blas_ = nullptr;
};

}  // namespace

std::vector<spectral_routine> cusolver_routines(const spectral_problem& work) {
  if (work.type == ir::element_type::float32) return std::make_shared<cuda_work<float>>(work)->routines();
  return std::make_shared<cuda_work<double>>(work)->routines();
}

}  // namespace kiln::bench
