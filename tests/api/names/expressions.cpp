// Operators, functions, reductions, arrays made in place, and statements.

#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "gives.hpp"

namespace api_names {

/// Compiles only if `Container` takes each expression, without narrowing it.
template <class Container, class... Expressions>
void fit(Expressions&&... each) {
  (Container(std::forward<Expressions>(each)), ...);
}

void arithmetic(floats& x, const floats& y) {
  gives<floats>(eval(+x + y - 1), eval(2.0 * -x / 2), eval(element_prod(x, element_div(x, y))));
  x += y;
  x -= y;
  x *= 2;
  x /= 2;
}

void conditions(const floats& x) {
  fit<floats>(where(x == 0 || x != 1, x, 0), where(!(x < 0) && x <= 1, 1, x), x > 0, x >= 0);
  fit<kiln::vector<std::int32_t>>(isnan(x), isinf(x), isfinite(x), signbit(x));
  gives<bool>(any(x > 0).value(), all(x > 0).value());
  static_assert(!std::is_constructible_v<bool, decltype(x < 0)>);
}

void real_functions(const floats& x) {
  fit<floats>(abs(x), fabs(x), cbrt(x), exp2(x), expm1(x), log2(x), log1p(x), logb(x), asin(x), acos(x), atan(x),
              asinh(x), acosh(x), atanh(x), erf(x), erfc(x), tgamma(x), lgamma(x), floor(x), ceil(x), trunc(x),
              round(x), rint(x), nearbyint(x));
  fit<floats>(min(x, x), max(x, 0), atan2(x, x), hypot(x, x), fmod(x, x), remainder(x, x), copysign(x, x), fmin(x, x),
              fmax(x, x), fdim(x, x), nextafter(x, x), fma(x, x, x));
  gives<kiln::vector<kiln::half>>(eval(kiln::cast<kiln::half>(x)));
}

void complex_functions(const complexes& z, const complex_grid& Z) {
  fit<complexes>(sqrt(z), exp(z), log(z), log10(z), pow(z, 2), sin(z), cos(z), tan(z), sinh(z), cosh(z), tanh(z),
                 conj(z));
  fit<doubles>(abs(z), real(z), imag(z), arg(z));
  fit<complex_grid>(herm(Z));
  gives<complex>(dot(z, z).value(), dotu(z, z).value());
}

/// A conversion that only gave a message would make these ambiguous.
void conversions(const complexes& z, const doubles& x) {
  complex c = dot(z, z);
  c = dot(z, z);
  c += dot(z, z);
  gives<complex>(c, complex(dot(z, z)), (c * dot(z, z)).value());
  gives<double>(std::sqrt(dot(x, x)), abs(dot(z, z)).value());
  gives<doubles>(doubles{x + x});
  static_assert(!std::is_convertible_v<decltype(x + x), double> && !std::is_convertible_v<decltype(dot(z, z)), double>);
}

void rolls(const grid& A, const doubles& x) {
  gives<doubles>(eval(roll(x, 1)), eval(roll(-x, -1)));
  gives<grid>(eval(roll(A, 1, 2)));
}

void products(const grid& A, const grid_by_rows& B, const doubles& x) {
  gives<grid>(eval(prod(A, B)), eval(outer_prod(x, x)), eval(A + each_row(x) + each_col(x)));
  gives<grid_by_rows>(eval(prod(B, A)));
  gives<doubles>(eval(prod(A, x)), eval(prod(x, A)));
}

void reductions(const grid& A, const doubles& x) {
  gives<double>(sum(x).value(), mean(x).value(), min(x).value(), max(x).value(), norm_1(x).value(), norm_2(x).value(),
                norm_inf(x).value(), norm_1(A).value(), norm_inf(A).value(), norm_frobenius(A).value(),
                trace(A).value());
  gives<std::int64_t>(argmin(x).value(), argmax(x).value());
  gives<kiln::scalar<double>>(eval(sum(x)));
  static_assert(std::is_convertible_v<decltype(sum(x)), double> && std::is_convertible_v<decltype(sum(x) < 1), bool>);
  fit<doubles>(row_sum(A), row_mean(A), row_min(A), row_max(A), col_sum(A), col_mean(A), col_min(A), col_max(A));
  fit<indices>(row_argmin(A), row_argmax(A), col_argmin(A), col_argmax(A));
}

void made_in_place(const kiln::context& where) {
  fit<grid>(kiln::identity<double>(2), kiln::identity<double>(2, where), kiln::identity<double>(2, 3),
            kiln::identity<double>(2, 3, where), kiln::constant<double>(2, 3, 0.5),
            kiln::constant<double>(2, 3, 0.5, where), kiln::random_uniform<double>(2, 3, 1),
            kiln::random_uniform<double>(2, 3, 1, where), kiln::random_normal<double>(2, 3, 1),
            kiln::random_normal<double>(2, 3, 1, where));
  fit<doubles>(kiln::iota<double>(2), kiln::iota<double>(2, where), kiln::constant<double>(2, 0.5),
               kiln::constant<double>(2, 0.5, where), kiln::random_uniform<double>(2, 1),
               kiln::random_uniform<double>(2, 1, where), kiln::random_normal<double>(2, 1),
               kiln::random_normal<double>(2, 1, where));
}

void statements(floats& x, kiln::scalar<float>& s, std::ostream& out) {
  kiln::fuse(lazy(x) += x, lazy(x) -= x, lazy(x) *= s, lazy(x) /= s, lazy(s) = sum(x));

  kiln::lazy_destination target = lazy(x);
  const kiln::statement doubling = target += x;
  const auto plan = explain(doubling, lazy(s) = sum(x));
  const auto& kernel = plan.kernels.front();
  gives<std::string>(kernel.kind, kernel.profile, kernel.origin, kernel.source);
  gives<std::size_t>(plan.temporaries.size());
  out << plan;
  gives<kiln::explanation>(plan, kiln::traced([&] { x += x; }), kiln::traced([] {}, x.context()));
}

}  // namespace api_names
