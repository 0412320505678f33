// The BLAS beyond gemm, and the drop-in library. Every triangle is the lower one, on the left, and not transposed.

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#ifdef KILN_WITH_CUBLAS
#include <cublas_v2.h>
#endif
#ifdef KILN_WITH_OPENBLAS
#include <cblas.h>
#endif

#include <kiln/blas.hpp>

#include "checks.hpp"

namespace kiln::bench {
namespace {

using blas::diag;
using blas::op;
using blas::side;
using blas::uplo;
using detail::concat;

enum class routine : std::uint8_t { symm, syrk, syr2k, trmm, trsm, symv, ger };

/// Of a routine's two versions, the one for T.
template <class T, class Single, class Double>
auto for_type(Single in_float, Double in_double) {
  if constexpr (std::is_same_v<T, float>) {
    return in_float;
  } else {
    return in_double;
  }
}

// Each routine reads A and B, or just A, and leaves its result in C. The triangular ones work in place there.

template <class T>
void run_kiln(routine which, const matrix<T>& A, const matrix<T>& B, matrix<T>& C) {
  switch (which) {
    case routine::symm: return blas::symm(side::left, uplo::lower, 1, A, B, 0, C);
    case routine::syrk: return blas::syrk(uplo::lower, op::none, 1, A, 0, C);
    case routine::syr2k: return blas::syr2k(uplo::lower, op::none, 1, A, B, 0, C);
    case routine::trmm: return blas::trmm(side::left, uplo::lower, op::none, diag::non_unit, 1, A, C);
    case routine::trsm: return blas::trsm(side::left, uplo::lower, op::none, diag::non_unit, 1, A, C);
    case routine::symv: return blas::symv(uplo::lower, 1, A, B.col(0), 0, C.col(0));
    case routine::ger: return blas::ger(1, A.col(0), B.col(0), C);
  }
}

#ifdef KILN_WITH_CUBLAS
template <class T>
cublasStatus_t run_cublas(cublasHandle_t handle, routine which, int n, const T* A, const T* B, T* C) {
  constexpr cublasSideMode_t left = CUBLAS_SIDE_LEFT;
  constexpr cublasFillMode_t low = CUBLAS_FILL_MODE_LOWER;
  constexpr cublasOperation_t plain = CUBLAS_OP_N;
  constexpr cublasDiagType_t stored = CUBLAS_DIAG_NON_UNIT;
  const T one = 1;
  const T zero = 0;
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST);
  switch (which) {
    case routine::symm:
      return for_type<T>(cublasSsymm, cublasDsymm)(handle, left, low, n, n, &one, A, n, B, n, &zero, C, n);
    case routine::syrk: return for_type<T>(cublasSsyrk, cublasDsyrk)(handle, low, plain, n, n, &one, A, n, &zero, C, n);
    case routine::syr2k:
      return for_type<T>(cublasSsyr2k, cublasDsyr2k)(handle, low, plain, n, n, &one, A, n, B, n, &zero, C, n);
    case routine::trmm:
      return for_type<T>(cublasStrmm, cublasDtrmm)(handle, left, low, plain, stored, n, n, &one, A, n, C, n, C, n);
    case routine::trsm:
      return for_type<T>(cublasStrsm, cublasDtrsm)(handle, left, low, plain, stored, n, n, &one, A, n, C, n);
    case routine::symv: return for_type<T>(cublasSsymv, cublasDsymv)(handle, low, n, &one, A, n, B, 1, &zero, C, 1);
    case routine::ger: return for_type<T>(cublasSger, cublasDger)(handle, n, n, &one, A, 1, B, 1, C, n);
  }
  return CUBLAS_STATUS_NOT_SUPPORTED;
}
#endif

#ifdef KILN_WITH_OPENBLAS
template <class T>
void run_openblas(routine which, int n, const T* A, const T* B, T* C) {
  constexpr auto layout = CblasColMajor;
  switch (which) {
    case routine::symm:
      return for_type<T>(cblas_ssymm, cblas_dsymm)(layout, CblasLeft, CblasLower, n, n, 1, A, n, B, n, 0, C, n);
    case routine::syrk:
      return for_type<T>(cblas_ssyrk, cblas_dsyrk)(layout, CblasLower, CblasNoTrans, n, n, 1, A, n, 0, C, n);
    case routine::syr2k:
      return for_type<T>(cblas_ssyr2k, cblas_dsyr2k)(layout, CblasLower, CblasNoTrans, n, n, 1, A, n, B, n, 0, C, n);
    case routine::trmm:
      return for_type<T>(cblas_strmm, cblas_dtrmm)(layout, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, n, n, 1,
                                                   A, n, C, n);
    case routine::trsm:
      return for_type<T>(cblas_strsm, cblas_dtrsm)(layout, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, n, n, 1,
                                                   A, n, C, n);
    case routine::symv: return for_type<T>(cblas_ssymv, cblas_dsymv)(layout, CblasLower, n, 1, A, n, B, 1, 0, C, 1);
    case routine::ger: return for_type<T>(cblas_sger, cblas_dger)(layout, n, n, 1, A, 1, B, 1, C, n);
  }
}
#endif

/// Nothing, for a peer that this suite does not compare with.
template <class T>
action peer_action([[maybe_unused]] peer& rival, [[maybe_unused]] routine which, [[maybe_unused]] int n,
                   const std::vector<peer::array>& arrays) {
  [[maybe_unused]] const auto at = [&arrays](std::size_t position) { return static_cast<T*>(arrays[position].get()); };
#ifdef KILN_WITH_CUBLAS
  if (rival.name() == "cuBLAS") {
    return [handle = static_cast<cublasHandle_t>(rival.handle()), which, n, A = at(0), B = at(1), C = at(2)] {
      if (run_cublas<T>(handle, which, n, A, B, C) != CUBLAS_STATUS_SUCCESS) throw error("a cuBLAS call failed");
    };
  }
#endif
#ifdef KILN_WITH_OPENBLAS
  if (rival.name() == "OpenBLAS")
    return [which, n, A = at(0), B = at(1), C = at(2)] { run_openblas<T>(which, n, A, B, C); };
#endif
  return {};
}

template <class T>
struct blas_data {
  blas_data(routine wanted, int order, const context& where)
      : which(wanted),
        n(static_cast<std::size_t>(order)),
        A(random_matrix<T>(order, which == routine::ger ? 1 : order, 1, where)),
        B(random_matrix<T>(order, which == routine::ger || which == routine::symv ? 1 : order, 2, where)),
        C(order, which == routine::symv ? 1 : order, where) {
    if (which == routine::trmm || which == routine::trsm) {
      // Near the identity, so that the values keep their size over a batch of calls.
      A = A / order + identity<T>(order, where);
      C = B;
      if (which == routine::trsm) C = prod(lower(A), B);
    }
    a = A.to_host();
    b = B.to_host();
    c = C.to_host();
  }

  exact expected_at(std::size_t position) const {
    const std::size_t i = position % n;
    const std::size_t j = position / n;
    if (which == routine::trsm) return b[position];
    if (which == routine::ger) return exactly(a[i]) * exactly(b[j]);
    const bool is_update = which == routine::syrk || which == routine::syr2k;
    if (is_update && i < j) return 0;
    long double sum = 0;
    for (std::size_t k = 0; k < (which == routine::trmm ? i + 1 : n); ++k) {
      const long double left = is_update || k <= i ? a[k * n + i] : a[i * n + k];
      sum += left * (which == routine::syrk ? a[k * n + j] : is_update ? b[k * n + j] : b[j * n + k]);
      if (which == routine::syr2k) sum += static_cast<long double>(b[k * n + i]) * a[k * n + j];
    }
    return sum;
  }

  routine which;
  std::size_t n;
  matrix<T> A;
  matrix<T> B;
  matrix<T> C;
  std::vector<T> a;
  std::vector<T> b;
  std::vector<T> c;
};

/// `share` is the routine's operations over n^3, or for level 2 the elements that it moves over n^2.
template <class T>
void time_routine(session& bench, const char* name, routine which, double share) {
  const bool is_level2 = which == routine::symv || which == routine::ger;
  const auto n = static_cast<int>(is_level2 ? bench.size(16384, 8192) : bench.size(4096, 1536));
  const std::string work =
      concat({"blas ", name, " ", ir::name_of(detail::element_type_of<T>), " ", n, is_level2 ? "" : " standard"});
  if (!bench.wants(work)) return;
  blas_data<T> data(which, n, bench.where);
  const samples expected(data.c.size(), 256, [&data](std::size_t position) { return data.expected_at(position); });
  trial timed{work,
              is_level2 ? measure::bytes : measure::flops,
              share * n * n * (is_level2 ? double{sizeof(T)} : n),
              tolerance_for<T>(n),
              {}};
  timed.contenders.push_back(from_fresh_inputs(bench.ours([&data] { run_kiln(data.which, data.A, data.B, data.C); },
                                                          [&] { return expected.error_of(data.C.to_host()); }),
                                               [&data] { data.C.copy_from(data.c); }));
  for (const char* const peer_name : {"cuBLAS", "OpenBLAS"}) {
    peer* const rival = bench.find(peer_name);
    if (rival == nullptr) continue;
    const std::vector<peer::array> arrays{rival->upload(data.a), rival->upload(data.b), rival->upload(data.c)};
    timed.contenders.push_back(from_fresh_inputs(
        theirs<T>(*rival, peer_action<T>(*rival, which, n, arrays), arrays, data.c.size(), expected),
        [&data, rival, arrays] { rival->write(arrays[2], data.c.data(), data.c.size() * sizeof(T)); }));
  }
  bench.run(timed);
}

template <class T>
void time_routines(session& bench) {
  time_routine<T>(bench, "symm", routine::symm, 2);
  time_routine<T>(bench, "syrk", routine::syrk, 1);
  time_routine<T>(bench, "syr2k", routine::syr2k, 2);
  time_routine<T>(bench, "trmm", routine::trmm, 1);
  time_routine<T>(bench, "trsm", routine::trsm, 1);
  time_routine<T>(bench, "symv", routine::symv, 0.5);
  time_routine<T>(bench, "ger", routine::ger, 2);
}

/// libkiln_blas, with every call on the session's device. It is loaded privately, since OpenBLAS has the same symbols.
void* load_drop_in(const session& bench) {
  const std::vector<device> all = devices();
  setenv("KILN_DEVICE", concat({std::find(all.begin(), all.end(), bench.where.device()) - all.begin()}).c_str(), 1);
  setenv("KILN_BLAS_OFFLOAD", "always", 1);
  setenv("KILN_BLAS_HOST", "none", 1);
  const std::filesystem::path beside =
      std::filesystem::read_symlink("/proc/self/exe").parent_path() / "../lib/libkiln_blas.so";
  void* const library =
      dlopen(std::filesystem::exists(beside) ? beside.c_str() : "libkiln_blas.so", RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw error(concat({"the drop-in BLAS cannot be loaded: ", dlerror()}));
  return library;
}

/// From host memory to host memory, against OpenBLAS on all the host's cores, whatever the device.
void time_drop_in(session& bench) {
  const auto n = static_cast<int>(bench.size(8192, 1536));
  const std::string work = concat({"blas drop-in dgemm ", n, " strict"});
  if (!bench.wants(work)) return;
  const std::vector<double> a = random_matrix<double>(n, n, 1, bench.where).to_host();
  const std::vector<double> b = random_matrix<double>(n, n, 2, bench.where).to_host();
  const samples expected(a.size(), 256, [&, order = static_cast<std::size_t>(n)](std::size_t position) {
    long double sum = 0;
    for (std::size_t k = 0; k < order; ++k)
      sum += static_cast<long double>(a[k * order + position % order]) * b[position / order * order + k];
    return exact{sum};
  });
  const auto on_host = [&](const char* name, const auto& multiply) {
    const auto c = std::make_shared<std::vector<double>>(a.size());
    return contender{name, [multiply, c] { multiply(c->data()); }, [] {},
                     [&expected, c] { return expected.error_of(*c); }};
  };

  using gemm = void(int, int, int, int, int, int, double, const double*, int, const double*, int, double, double*, int);
  auto* const ours = reinterpret_cast<gemm*>(dlsym(load_drop_in(bench), "cblas_dgemm"));
  constexpr int by_columns = 102;
  constexpr int plain = 111;
  trial timed{work, measure::flops, 2.0 * n * n * n, tolerance_for<double>(n), {}};
  timed.contenders.push_back(on_host(
      "Kiln", [&](double* c) { ours(by_columns, plain, plain, n, n, n, 1, a.data(), n, b.data(), n, 0, c, n); }));
#ifdef KILN_WITH_OPENBLAS
  timed.contenders.push_back(on_host("OpenBLAS", [&](double* c) {
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, a.data(), n, b.data(), n, 0, c, n);
  }));
#endif
  bench.run(timed);
}

void blas_routines(session& bench) {
  time_routines<float>(bench);
  if (!bench.where.device().supports_double()) return;
  time_routines<double>(bench);
  time_drop_in(bench);
}

const bool added = add_to_compare(40, blas_routines);

}  // namespace
}  // namespace kiln::bench
