// Work that is bound by memory: vectors, matrix-vector products, reductions, rank updates and transfers.

#include <cmath>
#include <string>
#include <vector>

#include <kiln/opencl/status.hpp>

#include "checks.hpp"

namespace kiln::bench {
namespace {

using detail::concat;

struct floats {
  floats(std::int64_t size, std::uint64_t seed, const context& where)
      : device(random_normal<float>(size, seed, where)), host(device.to_host()) {}

  void restore() { device.copy_from(host); }
  std::size_t bytes() const { return host.size() * sizeof(float); }

  vector<float> device;
  std::vector<float> host;
};

/// The driver's own copy of a buffer, as a measure of the memory's bandwidth.
contender device_copy(session& bench, floats& source) {
  const auto copy = std::make_shared<vector<float>>(source.host.size(), bench.where);
  const action run = [&bench, &source, copy] {
    opencl::check(clEnqueueCopyBuffer(bench.where.native_queue(), source.device.native_handle(), copy->native_handle(),
                                      0, 0, source.bytes(), 0, nullptr, nullptr),
                  "clEnqueueCopyBuffer");
  };
  contender timed = bench.ours(
      run, [&source, copy] { return double{norm_inf(*copy - source.device)}; }, "buffer copy");
  timed.amount = 2.0 * static_cast<double>(source.bytes());
  return timed;
}

void time_axpy(session& bench, const std::string& work, std::int64_t n, measure unit) {
  if (!bench.wants(work)) return;
  floats x(n, 1, bench.where);
  floats y(n, 2, bench.where);
  constexpr float alpha = 0.3F;
  const samples expected(x.host.size(), 256,
                         [&](std::size_t i) { return exactly(alpha) * exactly(x.host[i]) + exactly(y.host[i]); });
  trial timed{
      work, unit, unit == measure::calls ? 1 : 3.0 * static_cast<double>(x.bytes()), tolerance_for<float>(1), {}};
  timed.contenders.push_back(from_fresh_inputs(
      bench.ours([&] { y.device += alpha * x.device; }, [&] { return expected.error_of(y.device.to_host()); }),
      [&] { y.restore(); }));
  for (const auto& rival : bench.peers) {
    const std::vector<peer::array> arrays{rival->upload(x.host), rival->upload(y.host)};
    const action run = rival->axpy(static_cast<int>(n), alpha, arrays[0].get(), arrays[1].get());
    timed.contenders.push_back(from_fresh_inputs(theirs<float>(*rival, run, arrays, y.host.size(), expected),
                                                 [&, arrays] { rival->write(arrays[1], y.host.data(), y.bytes()); }));
  }
  bench.run(timed);
}

void time_dot(session& bench, std::int64_t n) {
  const std::string work = concat({"dot ", n});
  if (!bench.wants(work)) return;
  floats x(n, 1, bench.where);
  floats y(n, 2, bench.where);
  double sum = 0;
  double squares = 0;
  for (std::size_t i = 0; i < x.host.size(); ++i) {
    const double term = double{x.host[i]} * y.host[i];
    sum += term;
    squares += term * term;
  }
  // The sum itself may be near zero by chance, so errors are relative to its expected size.
  const auto error_of = [&](const float& result) {
    return [&] { return std::abs(result - sum) / std::sqrt(squares); };
  };
  std::vector<float> results(1 + bench.peers.size());
  trial timed{work, measure::bytes, 2.0 * static_cast<double>(x.bytes()), tolerance_for<float>(1 << 14), {}};
  timed.contenders.push_back(bench.ours([&] { results[0] = dot(x.device, y.device); }, error_of(results[0])));
  std::vector<peer::array> kept;
  for (const auto& rival : bench.peers) {
    void* const their_x = kept.emplace_back(rival->upload(x.host)).get();
    void* const their_y = kept.emplace_back(rival->upload(y.host)).get();
    float& result = results[timed.contenders.size()];
    timed.contenders.push_back({rival->name(), rival->dot(static_cast<int>(n), their_x, their_y, result),
                                [&rival] { rival->wait(); }, error_of(result)});
  }
  bench.run(timed);
}

void time_fused(session& bench, std::int64_t n) {
  const std::string work = concat({"2*a + b.c - exp(a) ", n});
  if (!bench.wants(work)) return;
  floats a(n, 1, bench.where);
  const floats b(n, 2, bench.where);
  const floats c(n, 3, bench.where);
  vector<float> d(n, bench.where);
  const samples expected(d.size(), 256, [&](std::size_t i) {
    return 2.0L * a.host[i] + exactly(b.host[i]) * exactly(c.host[i]) - std::exp(exactly(a.host[i]));
  });
  const action run = [&] { d = 2 * a.device + element_prod(b.device, c.device) - exp(a.device); };
  bench.run({work,
             measure::bytes,
             4.0 * static_cast<double>(a.bytes()),
             tolerance_for<float>(4),
             {bench.ours(run, [&] { return expected.error_of(d.to_host()); }), device_copy(bench, a)}});
}

matrix_view<float> as_matrix(floats& all, std::int64_t rows, std::int64_t cols) {
  return adopt<float>(all.device.native_handle(), 0, rows, cols, rows, column_major{}, all.device.context());
}

void time_matrix_vector(session& bench, std::int64_t n, bool transposed) {
  const std::string work = concat({"matrix-vector ", n, transposed ? " T" : " N"});
  if (!bench.wants(work)) return;
  floats all(n * n, 1, bench.where);
  const floats x(n, 2, bench.where);
  vector<float> y(n, bench.where);
  const matrix_view<float> A = transposed ? trans(as_matrix(all, n, n)) : as_matrix(all, n, n);
  const samples expected(y.size(), 64, [&](std::size_t i) {
    exact sum = 0;
    for (std::size_t j = 0; j < y.size(); ++j)
      sum += exactly(all.host[transposed ? i * y.size() + j : j * y.size() + i]) * exactly(x.host[j]);
    return sum;
  });
  trial timed{work, measure::bytes, static_cast<double>(all.bytes()), tolerance_for<float>(n), {}};
  timed.contenders.push_back(
      bench.ours([&] { y = prod(A, x.device); }, [&] { return expected.error_of(y.to_host()); }));
  for (const auto& rival : bench.peers) {
    const std::vector<peer::array> arrays{rival->upload(all.host), rival->upload(x.host), rival->upload(x.host)};
    const action run = rival->gemv(static_cast<int>(n), transposed, arrays[0].get(), arrays[1].get(), arrays[2].get());
    timed.contenders.push_back(theirs<float>(*rival, run, arrays, y.size(), expected));
  }
  bench.run(timed);
}

void time_rank_2(session& bench, std::int64_t n) {
  const std::string work = concat({"rank-2 update ", n});
  if (!bench.wants(work)) return;
  floats all(n * n, 1, bench.where);
  const floats x(n, 2, bench.where);
  const floats y(n, 3, bench.where);
  const matrix_view<float> A = as_matrix(all, n, n);
  constexpr float alpha = 0.25F;
  const samples expected(A.size(), 1024, [&](std::size_t position) {
    const std::size_t i = position % A.rows();
    const std::size_t j = position / A.rows();
    return exactly(all.host[position]) +
           (i < j ? 0 : alpha * (double{x.host[i]} * y.host[j] + double{y.host[i]} * x.host[j])) * 1.0L;
  });
  const action update = [&] {
    lower(A) += alpha * outer_prod(x.device, y.device) + alpha * outer_prod(y.device, x.device);
  };
  trial timed{work, measure::bytes, static_cast<double>(all.bytes()), tolerance_for<float>(3), {}};
  timed.contenders.push_back(
      from_fresh_inputs(bench.ours(update, [&] { return expected.error_of(A.to_host()); }), [&] { all.restore(); }));
  for (const auto& rival : bench.peers) {
    const std::vector<peer::array> arrays{rival->upload(x.host), rival->upload(y.host), rival->upload(all.host)};
    const action run = rival->syr2(static_cast<int>(n), alpha, arrays[0].get(), arrays[1].get(), arrays[2].get());
    timed.contenders.push_back(from_fresh_inputs(theirs<float>(*rival, run, arrays, A.size(), expected), [&, arrays] {
      rival->write(arrays[2], all.host.data(), all.bytes());
    }));
  }
  bench.run(timed);
}

/// A row-major matrix is the transpose of a column-major one, so these four cases are both layouts' too.
void time_line_sums(session& bench, std::int64_t rows, std::int64_t cols, bool of_rows) {
  const std::string work = concat({of_rows ? "row_sum " : "col_sum ", rows, "x", cols});
  if (!bench.wants(work)) return;
  floats all(rows * cols, 1, bench.where);
  const matrix_view<float> A = as_matrix(all, rows, cols);
  vector<float> sums(of_rows ? rows : cols, bench.where);
  const std::size_t terms = A.size() / sums.size();
  const samples expected(sums.size(), 8, [&](std::size_t line) {
    long double sum = 0;
    for (std::size_t n = 0; n < terms; ++n) sum += all.host[of_rows ? n * A.rows() + line : line * A.rows() + n];
    return sum;
  });
  const action run = of_rows ? action([&] { sums = row_sum(A); }) : action([&] { sums = col_sum(A); });
  bench.run({work,
             measure::bytes,
             static_cast<double>(all.bytes() + sums.size() * sizeof(float)),
             tolerance_for<float>(std::min<std::int64_t>(rows * cols, 1 << 14)),
             {bench.ours(run, [&] { return expected.error_of(sums.to_host()); }), device_copy(bench, all)}});
}

void time_transfer(session& bench, std::int64_t n, bool upload) {
  const std::string work = concat({upload ? "upload " : "download ", n});
  if (!bench.wants(work)) return;
  floats x(n, 1, bench.where);
  std::vector<float> landed(x.host.size());
  const samples expected(landed.size(), 4096, [&x](std::size_t i) { return exactly(x.host[i]); });
  const action plain = [&] {
    cl_command_queue queue = bench.where.native_queue();
    cl_mem memory = x.device.native_handle();
    opencl::check(upload
                      ? clEnqueueWriteBuffer(queue, memory, CL_TRUE, 0, x.bytes(), x.host.data(), 0, nullptr, nullptr)
                      : clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, x.bytes(), landed.data(), 0, nullptr, nullptr),
                  "a plain transfer");
  };
  const auto error = [&] { return expected.error_of(upload ? x.device.to_host() : landed); };
  const action clear = [&] { upload ? x.device.fill(0) : landed.assign(landed.size(), 0); };
  bench.run({work,
             measure::bytes,
             static_cast<double>(x.bytes()),
             0,
             {from_fresh_inputs(bench.ours([&] { upload ? x.restore() : x.device.copy_to(landed); }, error), clear),
              from_fresh_inputs(bench.ours(plain, error, "plain OpenCL"), clear)}});
}

void streaming(session& bench) {
  const std::int64_t length = bench.size(1 << 28, 1 << 26);
  const std::int64_t side = bench.size(16384, 8192);
  const std::int64_t tall = bench.size(10'000'000, 10'000'000);
  time_axpy(bench, concat({"axpy ", length}), length, measure::bytes);
  time_axpy(bench, "axpy of 1024, by the call", 1024, measure::calls);
  time_dot(bench, length);
  time_fused(bench, length);
  for (const bool transposed : {false, true}) time_matrix_vector(bench, side, transposed);
  time_rank_2(bench, side);
  for (const bool of_rows : {true, false}) {
    time_line_sums(bench, side, side, of_rows);
    time_line_sums(bench, tall, 8, of_rows);
    time_line_sums(bench, 8, tall, of_rows);
  }
  if (bench.where.device().shares_host_memory()) return;
  for (const bool upload : {true, false}) time_transfer(bench, length, upload);
}

const bool added = add_to_compare(20, streaming);

}  // namespace
}  // namespace kiln::bench
