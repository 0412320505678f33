// Products of random shapes, beside the vendor's library.

#include <kiln/arrays/wrap.hpp>
#include <optional>

#include "checks.hpp"

namespace kiln::bench {
namespace {

/// Every shape lies at the start of the same three buffers, so data is made and moved once.
template <class T>
class shape_race {
 public:
  shape_race(session& bench, std::int64_t elements)
      : bench_(bench),
        rival_(bench.find(bench.where.device().is_cpu() ? "OpenBLAS" : "cuBLAS")),
        left_(random_normal<T>(elements, 1, bench.where)),
        right_(random_normal<T>(elements, 2, bench.where)),
        result_(elements, bench.where),
        a_(left_.to_host()),
        b_(right_.to_host()) {
    if (rival_ != nullptr) theirs_ = {rival_->upload(a_), rival_->upload(b_), rival_->allocate(a_.size() * sizeof(T))};
  }

  void run(const std::string& work, product_shape shape) {
    const matrix_view<T> A = shape.trans_a ? trans(view(left_, shape.k, shape.m)) : view(left_, shape.m, shape.k);
    const matrix_view<T> B = shape.trans_b ? trans(view(right_, shape.n, shape.k)) : view(right_, shape.k, shape.n);
    matrix_view<T> C = view(result_, shape.m, shape.n);
    const samples expected(C.size(), shape.k > 20000 ? 16 : 64, [&](std::size_t at) { return element(shape, at); });

    trial timed{work, measure::flops, 2.0 * shape.m * shape.n * shape.k, tolerance_for<T>(shape.k), {}, name};
    timed.contenders.push_back(bench_.ours(
        [&] { C = prod(A, B); }, [&] { return expected.error_at([&](std::size_t at) -> T { return result_[at]; }); }));
    if (rival_ != nullptr) {
      const auto their_element = [this](std::size_t at) {
        return rival_->download<T>({theirs_[2], static_cast<T*>(theirs_[2].get()) + at}, 1).front();
      };
      timed.contenders.push_back(
          {rival_->name(),
           rival_->gemm(detail::element_type_of<T>, shape, theirs_[0].get(), theirs_[1].get(), theirs_[2].get()),
           [this] { rival_->wait(); }, [&expected, their_element] { return expected.error_at(their_element); }});
    }
    bench_.run(timed);
  }

  static constexpr const char* name = ir::row_of(detail::element_type_of<T>).name;

 private:
  matrix_view<T> view(const vector<T>& memory, int rows, int cols) const {
    return adopt<T>(memory.native_handle(), 0, rows, cols, rows, column_major{}, bench_.where);
  }

  long double element(product_shape shape, std::size_t at) const {
    const auto m = static_cast<std::size_t>(shape.m);
    const auto n = static_cast<std::size_t>(shape.n);
    const auto depth = static_cast<std::size_t>(shape.k);
    long double sum = 0;
    for (std::size_t k = 0, i = at % m, j = at / m; k < depth; ++k) {
      sum += static_cast<long double>(a_[shape.trans_a ? i * depth + k : k * m + i]) *
             b_[shape.trans_b ? k * n + j : j * depth + k];
    }
    return sum;
  }

  session& bench_;
  peer* rival_;
  vector<T> left_;
  vector<T> right_;
  vector<T> result_;
  std::vector<T> a_;
  std::vector<T> b_;
  std::vector<peer::array> theirs_;
};

template <class T>
void race(session& bench) {
  const settings& chosen = bench.chosen();
  const shape_limits limits = chosen.small ? token_shapes : bench.where.device().is_gpu() ? gpu_shapes : cpu_shapes;
  std::optional<shape_race<T>> contest;
  for (const product_shape shape : random_shapes(chosen.seed, chosen.count, limits)) {
    const std::string work = detail::concat({shape_race<T>::name, " ", shape.m, "x", shape.n, "x", shape.k,
                                             shape.trans_a ? " T" : " N", shape.trans_b ? "T" : "N"});
    if (!bench.wants(work)) continue;
    if (!contest) contest.emplace(bench, limits.most_elements);
    contest->run(work, shape);
  }
}

}  // namespace

void run_shapes(session& bench) {
  race<float>(bench);
  if (bench.where.device().supports_double()) race<double>(bench);
}

}  // namespace kiln::bench
