// Containers, views, wraps, batches and files.

#include <filesystem>
#include <ostream>
#include <span>
#include <utility>
#include <vector>

#include "gives.hpp"

namespace api_names {

static_assert(std::is_same_v<grid, kiln::matrix<double, kiln::column_major>>);
static_assert(std::is_nothrow_move_constructible_v<doubles> && std::is_nothrow_move_constructible_v<grid>);
static_assert(std::is_convertible_v<const doubles&, kiln::vector_view<const double>> &&
              std::is_convertible_v<kiln::matrix_view<double>, kiln::matrix_view<const double>> &&
              !std::is_convertible_v<const grid&, kiln::matrix_view<double>>);

void making(const kiln::context& where, const std::vector<double>& host, const doubles& x, const grid& A) {
  gives<doubles>(doubles(), doubles(3), doubles(3, where), doubles{1, 2}, doubles({1, 2}, where), doubles(host),
                 doubles(host, where), doubles(x), doubles(-x), doubles(-x, where));
  gives<grid>(grid(), grid(2, 3), grid(2, 3, where), grid{{1, 2}, {3, 4}}, grid({{1, 2}, {3, 4}}, where),
              grid(2, 3, host), grid(2, 3, host, where), grid(A), grid(-A), grid(-A, where));
  using scalar = kiln::scalar<double>;
  gives<scalar>(scalar(), scalar(where), scalar(1), scalar(1, where), scalar(sum(x)), scalar(sum(x), where));
}

void reading_and_writing(doubles& x, grid& A, kiln::scalar<double>& s, std::vector<double>& host, std::ostream& out) {
  gives<std::size_t>(x.size(), A.size(), A.rows(), A.cols());
  gives<bool>(x.empty(), A.empty());
  gives<kiln::context>(x.context(), A.context(), s.context());
  gives<std::vector<double>>(x.to_host(), A.to_host());
  gives<double>(x(0).value(), x[0].value(), x(argmax(x)).value(), A(0, 0).value(), s.value());
  host = {A(0, 0), s};
  x.copy_to(host);
  A.copy_from(host);
  A(0, 0) = 1;
  x(0) += 1;
  x(0) -= 1;
  x(0) *= 2;
  x(0) /= 2;
  x = {1, 2};
  A = {{1, 2}, {3, 4}};
  s = 1;
  x.fill(1);
  A.fill(s);
  out << x << A << s << A(0, 0) << -x << sum(x);
  swap(x, x);
  swap(A, A);
  swap(s, s);
  swap(x(0), x(1));
}

void viewing(doubles& x, grid& A, const grid_by_rows& fixed) {
  gives<kiln::vector_view<double>>(x.slice(0, 1), x.slice(1, 2, -1), A.row(0), A.col(0), A.diag(), A.diag(-1));
  gives<kiln::matrix_view<double>>(A.block(0, 0, 1, 1), trans(A), herm(A), trans(A).block(0, 0, 1, 1));
  gives<kiln::vector_view<const double>>(fixed.row(0), fixed.col(0), fixed.diag(), std::as_const(x).slice(0, 1));
  gives<kiln::matrix_view<const double, kiln::row_major>>(fixed.block(0, 0, 1, 1), trans(fixed));
  A.row(0) = {1, 2};
  A.row(0) = x;
  A.block(0, 0, 1, 1) = fixed;
  upper(A) = lower(fixed);
  lower(A).fill(0);
  swap(A.row(0), A.row(1));
  swap(A.block(0, 0, 1, 1), A.block(1, 1, 1, 1));
  auto named = A.row(0);
  swap(named, named);
  kiln::swap(named, A.row(1));
}

void mapping(grid& A) {
  const kiln::host_view<double> host = A.map();
  host(0, 0) = host[1];
  gives<kiln::element_reference<double>>(A(0, 0));
  static_assert(kiln::element<double>);
  gives<double*>(host.data());
  gives<std::size_t>(host.size(), host.rows(), host.cols());
  gives<std::ptrdiff_t>(host.row_stride(), host.col_stride());
  gives<const double*>(std::as_const(A).map().data());
}

void sharing_memory(const kiln::context& where, std::vector<float>& host, const floats& x) {
  gives<kiln::vector_view<float>>(kiln::wrap(host), kiln::wrap(std::span(host), where));
  gives<kiln::vector_view<const float>>(kiln::wrap(std::as_const(host)));
  gives<kiln::matrix_view<float>>(kiln::wrap(host.data(), 2, 2, 3, kiln::column_major{}));
  gives<kiln::matrix_view<float, kiln::row_major>>(kiln::wrap(host.data(), 2, 2, 3, kiln::row_major{}, where));
  gives<kiln::vector_view<float>>(kiln::wrap(host, kiln::deferred{}), kiln::wrap(host, kiln::deferred{}, where));
  gives<kiln::matrix_view<float>>(kiln::wrap(host.data(), 2, 2, 3, kiln::column_major{}, kiln::deferred{}),
                                  kiln::wrap(host.data(), 2, 2, 3, kiln::column_major{}, kiln::deferred{}, where));
  kiln::wrap(host).sync();

  cl_mem buffer = x.native_handle();
  gives<kiln::vector_view<float>>(kiln::adopt<float>(buffer, 0, 4), kiln::adopt<float>(buffer, 0, 4, where));
  gives<kiln::matrix_view<float>>(kiln::adopt<float>(buffer, 0, 2, 2, 2, kiln::column_major{}),
                                  kiln::adopt<float>(buffer, 0, 2, 2, 2, kiln::column_major{}, where));
}

void batches(grid& C, const grid_by_rows& A) {
  const kiln::matrix_batch<double> results = batch(C, 2);
  const kiln::matrix_batch<const double, kiln::row_major> factors = batch(A, 2);
  gives<std::size_t>(results.count(), results.rows(), results.cols());
  gives<kiln::matrix_view<double>>(results[0]);
  gives<kiln::matrix_batch<double>>(results.block(0, 0, 1, 1), trans(results), kiln::trans(results), herm(results));
  results = 2 * prod(factors, trans(factors)) + C;
  results /= norm_frobenius(results);
  lower(results) = upper(factors);
  kiln::fuse(lazy(results) += factors);
  batched_prod(results, factors, factors);
  batched_prod(results, factors, factors, 2, 1);
}

void files(const std::filesystem::path& path, const kiln::context& where, const grid& A) {
  const kiln::text_options options{.separator = ';',
                                   .decimal = ',',
                                   .thousands = '.',
                                   .skip_lines = 1,
                                   .skip_columns = 1,
                                   .max_columns = 2,
                                   .max_rows = 2,
                                   .missing = 0.5,
                                   .pad = 0.5,
                                   .numeric_header = false,
                                   .skip_blank_lines = true,
                                   .columns = {"age", 3}};
  gives<grid>(kiln::load<grid>(path), kiln::load<grid>(path, where), kiln::load<grid>(path, options),
              kiln::load<grid>(path, options, where));
  gives<floats>(kiln::load<floats>("x.npy"), kiln::load<floats>(path.string()),
                kiln::load<floats>(std::string_view("x.npy")));
  kiln::save(path, A);
  kiln::save(path, A.row(0));
  kiln::save(path, -A);
  kiln::save(path, A, {.header = {"t", "x"}});
  kiln::save(path, -A, kiln::save_options{.header = kiln::column_names(path)});
  gives<std::vector<std::string>>(kiln::column_names(path), kiln::column_names(path, options), kiln::array_names(path));

  static_assert(std::is_same_v<decltype(A + A)::value_type, double>);
  gives<kiln::named_array>(named("A", A), named("sum", sum(A)), kiln::named("t", 0.5));
  gives<std::string>(named("A", A).name());
  save(path, named("A", A), named("row", A.row(0)));
  save(path, std::vector{named("A", A)});
  gives<grid>(kiln::load<grid>(path, "A"), kiln::load<grid>(path, std::string("A"), where));
  gives<kiln::scalar<float>>(kiln::load<kiln::scalar<float>>(path, "t"));
  gives<std::size_t>(kiln::load<std::size_t>(path, "step"));

  // Options can be constants, and empty braces are options.
  [[maybe_unused]] constexpr kiln::text_options constant{.decimal = ','};
  gives<grid>(kiln::load<grid>(path, {}, where));
}

}  // namespace api_names
