#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <vector>

#include <kiln/types/error.hpp>

#include "compare/spectral_peer.hpp"

// OpenBLAS exports LAPACK, but ships no header for it.
extern "C" {
using count = const int*;
using syevd = void(const char*, const char*, count, void*, count, void*, void*, count, int*, count, int*);
using gesdd = void(const char*, count, count, void*, count, void*, void*, count, void*, count, void*, count, int*,
                   int*);
using geev = void(const char*, const char*, count, void*, count, void*, void*, void*, count, void*, count, void*, count,
                  int*);
using gesv = void(count, count, void*, count, int*, void*, count, int*);
using potrf = void(const char*, count, void*, count, int*);
syevd ssyevd_, dsyevd_;
gesdd sgesdd_, dgesdd_;
geev sgeev_, dgeev_;
gesv sgesv_, dgesv_;
potrf spotrf_, dpotrf_;
}

namespace kiln::bench {
namespace {

/// A batch is a loop over its members.
template <class T>
class lapack_work {
 public:
  explicit lapack_work(const spectral_problem& work)
      : work_(work),
        side_(static_cast<std::size_t>(work.cols)),
        size_(static_cast<std::size_t>(work.rows) * side_),
        copy_(work.bytes() / sizeof(T)),
        values_(work.bytes_of(work.cols) / sizeof(T)),
        left_(size_),
        right_(side_ * side_),
        room_(size_ + 8 * side_ * side_ + 200 * side_ + 5000),
        integers_(8 * side_) {}

  void run() {
    constexpr bool is_float = sizeof(T) == sizeof(float);
    std::memcpy(copy_.data(), work_.elements, work_.bytes());
    std::fill(values_.begin(), values_.end(), 1);
    const int m = work_.rows, n = work_.cols, one = 1, room = static_cast<int>(room_.size()), integers = 8 * n;
    for (std::size_t k = 0; k < static_cast<std::size_t>(work_.count); ++k) {
      T *const A = &copy_[k * size_], *const w = &values_[k * side_];
      int info = 0;
      if (work_.kind == decomposition::eigh) {
        (is_float ? ssyevd_ : dsyevd_)("V", "L", &n, A, &n, w, room_.data(), &room, integers_.data(), &integers, &info);
      } else if (work_.kind == decomposition::svd) {
        (is_float ? sgesdd_ : dgesdd_)("S", &m, &n, A, &m, w, left_.data(), &m, right_.data(), &n, room_.data(), &room,
                                       integers_.data(), &info);
      } else if (work_.kind == decomposition::eig) {
        (is_float ? sgeev_ : dgeev_)("N", "V", &n, A, &n, w, left_.data(), nullptr, &one, right_.data(), &n,
                                     room_.data(), &room, &info);
      } else if (work_.kind == decomposition::solve) {
        (is_float ? sgesv_ : dgesv_)(&n, &one, A, &n, integers_.data(), w, &n, &info);
      } else {
        (is_float ? spotrf_ : dpotrf_)("L", &n, A, &n, &info);
      }
      if (info != 0) throw error(detail::concat({"a LAPACK call failed with status ", info}));
    }
  }

  void read(void* to) const {
    const std::vector<T>& answers = work_.kind == decomposition::cholesky ? copy_ : values_;
    std::memcpy(to, answers.data(), answers.size() * sizeof(T));
  }

 private:
  spectral_problem work_;
  std::size_t side_;
  std::size_t size_;
  std::vector<T> copy_, values_, left_, right_, room_;
  std::vector<int> integers_;
};

template <class T>
spectral_routine routine_for(const spectral_problem& work) {
  const auto state = std::make_shared<lapack_work<T>>(work);
  return {"OpenBLAS", [state] { state->run(); }, [] {}, [state](void* to) { state->read(to); }};
}

}  // namespace

std::vector<spectral_routine> openblas_routines(const spectral_problem& work) {
  return {work.type == ir::element_type::float32 ? routine_for<float>(work) : routine_for<double>(work)};
}

}  // namespace kiln::bench
