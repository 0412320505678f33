// Matrix products: square, ragged, batched, with an epilogue, and the DeepBench shapes.

#include <algorithm>
#include <complex>
#include <string>
#include <vector>

#include <kiln/arrays/batch.hpp>

#include "checks.hpp"

namespace kiln::bench {
namespace {

using detail::concat;

template <class T>
struct product_data {
  product_data(product_shape sides, const context& where)
      : shape(sides),
        A(random_matrix<T>(shape.trans_a ? shape.k : shape.m,
                           std::int64_t{shape.trans_a ? shape.m : shape.k} * shape.batches, 1, where)),
        B(random_matrix<T>(shape.trans_b ? shape.n : shape.k,
                           std::int64_t{shape.trans_b ? shape.k : shape.n} * shape.batches, 2, where)),
        C(shape.m, shape.n * shape.batches, where),
        a(A.to_host()),
        b(B.to_host()) {}

  exact expected_at(std::size_t position) const {
    const auto m = static_cast<std::size_t>(shape.m);
    const auto n = static_cast<std::size_t>(shape.n);
    const auto depth = static_cast<std::size_t>(shape.k);
    const std::size_t i = position % m;
    const std::size_t j = position / m % n;
    const T* const left = a.data() + position / (m * n) * m * depth;
    const T* const right = b.data() + position / (m * n) * n * depth;
    exact sum = 0;
    for (std::size_t k = 0; k < depth; ++k) {
      sum += exactly(left[shape.trans_a ? i * depth + k : k * m + i]) *
             exactly(right[shape.trans_b ? k * n + j : j * depth + k]);
    }
    return sum;
  }

  action multiply() {
    if (shape.batches > 1)
      return [this] { batched_prod(batch(C, shape.batches), batch(A, shape.batches), batch(B, shape.batches)); };
    return [this, left = shape.trans_a ? trans(A) : matrix_view<T>(A),
            right = shape.trans_b ? trans(B) : matrix_view<T>(B)] { C = prod(left, right); };
  }

  /// The peer's operands and result.
  std::vector<peer::array> arrays_for(peer& rival) const {
    return {rival.upload(a), rival.upload(b), rival.allocate(C.size() * sizeof(T))};
  }

  action gemm(peer& rival, const std::vector<peer::array>& arrays) const {
    return rival.gemm(detail::element_type_of<T>, shape, arrays[0].get(), arrays[1].get(), arrays[2].get());
  }

  double flops() const {
    return (ir::is_complex(detail::element_type_of<T>) ? 8.0 : 2.0) * static_cast<double>(C.size()) * shape.k;
  }

  product_shape shape;
  matrix<T> A;
  matrix<T> B;
  matrix<T> C;
  std::vector<T> a;
  std::vector<T> b;
};

template <class T>
void time_product(session& bench, product_shape shape, accuracy mode = accuracy::standard) {
  const char* const mode_name = mode == accuracy::strict ? " strict" : mode == accuracy::fast ? " fast" : " standard";
  const std::string work =
      concat({shape.batches > 1 ? concat({shape.batches, " x "}) : "", ir::name_of(detail::element_type_of<T>), " ",
              shape.m, "x", shape.n, "x", shape.k, shape.trans_a ? " T" : " N", shape.trans_b ? "T" : "N", mode_name});
  if (!bench.wants(work)) return;
  product_data<T> data(shape, bench.where);
  const samples expected(data.C.size(), 256, [&data](std::size_t position) { return data.expected_at(position); });
  trial timed{work, measure::flops, data.flops(), mode == accuracy::fast ? 0x1p-10 : tolerance_for<T>(shape.k), {}};
  timed.contenders.push_back(bench.ours(data.multiply(), [&] { return expected.error_of(data.C.to_host()); }));
  for (const auto& rival : bench.peers) {
    const std::vector<peer::array> arrays = data.arrays_for(*rival);
    timed.contenders.push_back(theirs<T>(*rival, data.gemm(*rival, arrays), arrays, data.C.size(), expected));
  }
  bench.where.set_accuracy(mode);
  bench.run(timed);
  bench.where.set_accuracy(accuracy::standard);
}

void time_layer(session& bench, int n, accuracy mode) {
  const std::string work = concat({"layer with bias and ReLU ", n, mode == accuracy::strict ? " strict" : " standard"});
  if (!bench.wants(work)) return;
  product_data<float> data({n, n, n}, bench.where);
  const vector<float> bias = random_normal<float>(n, 3, bench.where);
  const std::vector<float> host_bias = bias.to_host();
  const samples bare(data.C.size(), 256, [&data](std::size_t position) { return data.expected_at(position); });
  const samples expected(data.C.size(), 256, [&](std::size_t position) {
    return std::max(data.expected_at(position).real() + host_bias[position / host_bias.size()], 0.0L);
  });

  matrix<float> Y(n, n, bench.where);
  trial timed{work, measure::flops, data.flops(), tolerance_for<float>(n), {}};
  timed.contenders.push_back(bench.ours([&] { Y = max(prod(data.A, data.B) + each_row(bias), 0); },
                                        [&] { return expected.error_of(Y.to_host()); }));
  timed.contenders.push_back(bench.ours(
      data.multiply(), [&] { return bare.error_of(data.C.to_host()); }, "bare product"));
  for (const auto& rival : bench.peers) {
    std::vector<peer::array> arrays = data.arrays_for(*rival);
    const peer::array their_bias = rival->upload(host_bias);
    const action finish = rival->bias_and_relu(n, arrays[2].get(), their_bias.get());
    if (!finish) continue;
    const action both = [multiply = data.gemm(*rival, arrays), finish, their_bias] {
      multiply();
      finish();
    };
    timed.contenders.push_back(theirs<float>(*rival, both, arrays, Y.size(), expected));
  }
  bench.where.set_accuracy(mode);
  bench.run(timed);
  bench.where.set_accuracy(accuracy::standard);
}

void products(session& bench) {
  const auto size = [&bench](int on_gpu, int on_cpu) { return static_cast<int>(bench.size(on_gpu, on_cpu)); };
  const int n = size(4096, 1536);
  const bool on_gpu = bench.where.device().is_gpu();
  for (const bool ragged : {false, true}) {
    for (int transposes = 0; transposes < 4; ++transposes) {
      const int off = ragged ? 1 : 0;
      time_product<float>(bench, {n + off, n - off, n + 3 * off, transposes / 2 == 1, transposes % 2 == 1},
                          accuracy::strict);
    }
  }
  // The modes differ only where there are matrix units.
  if (on_gpu) {
    for (const int side : {n, size(8192, 96), size(2048, 80), size(1024, 72)})
      time_product<float>(bench, {side, side, side});
    time_product<float>(bench, {n + 1, n - 1, n + 3});
    time_product<float>(bench, {n, n, n, true, true});
    time_product<float>(bench, {n, n, n}, accuracy::fast);
    time_product<half>(bench, {n, n, n});
    time_layer(bench, n, accuracy::standard);
  }
  time_layer(bench, n, accuracy::strict);
  time_product<std::complex<float>>(bench, {n, n, n});
  if (bench.where.device().supports_double()) {
    time_product<double>(bench, {n, n, n});
    time_product<std::complex<double>>(bench, {n, n, n});
  }
  if (on_gpu && bench.where.device().supports_double()) {
    const int large = size(8192, 96);
    time_product<double>(bench, {n, n, n}, accuracy::strict);
    time_product<double>(bench, {n + 1, n - 1, n + 3});
    time_product<double>(bench, {large, large, large});
    time_product<std::complex<double>>(bench, {large, large, large});
  }
  for (const int side : {32, 128}) time_product<float>(bench, {side, side, side, false, false, size(1000, 1000)});
}

const bool added = add_to_compare(10, products);

}  // namespace

void run_deepbench(session& bench) {
  for (const int side : {1760, 2048, 2560}) {
    for (const int n : {16, 32, 64, 128, 7000}) {
      const auto m = static_cast<int>(bench.size(side, side));
      for (const bool transposed : {false, true})
        time_product<float>(bench, {m, static_cast<int>(bench.size(n, n)), m, transposed});
    }
  }
}

}  // namespace kiln::bench
