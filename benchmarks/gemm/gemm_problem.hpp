#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include <kiln/verifier/trial.hpp>

namespace kiln::bench {

/// C = alpha op(A) op(B) + beta C, as BLAS describes it.
struct gemm_call {
  struct matrix {
    char operation = 'n';      ///< n, t or c
    std::int64_t leading = 0;  ///< 0 stands for the least that fits
    std::int64_t offset = 0;
  };

  ir::element_type type = ir::element_type::float32;
  std::int64_t m = 1024;
  std::int64_t n = 1024;
  std::int64_t k = 1024;
  bool row_major = false;
  std::array<matrix, 3> matrices{};
  ir::number alpha = 1;
  ir::number beta = 0;
};

/// A call with random data, on the host and on a device.
class gemm_problem {
 public:
  gemm_problem(const context& where, const gemm_call& call) : where_(where), call_(call) {
    if (!ir::is_complex(call.type) && (call.alpha.imag() != 0 || call.beta.imag() != 0)) {
      throw error("--alpha and --beta must be real unless the precision is c or z");
    }
    for (std::size_t which = a; which <= c; ++which) {
      values_[which] = random_values(which);
      arrays_.emplace_back(where, shape_of(which), call.matrices[which].offset);
      host_[which] = arrays_[which].among_guards([&](index i, index j, index) {
        return is_conjugated(which) ? std::conj(value(which, i, j)) : value(which, i, j);
      });
      arrays_[which].write(host_[which]);
    }
    result_ = host_[c];
    const auto operand = [&](std::size_t which) {
      const algorithms::term plain = arrays_[which].in(where);
      return is_conjugated(which) ? conj(plain) : plain;
    };
    const auto scalar = [&](ir::number factor) {
      return algorithms::term(factor).taken_as(ir::arithmetic_type(call.type));
    };
    const auto times = [&](ir::number factor, const algorithms::term& x) {
      return algorithms::term::of(ir::opcode::multiply, call.type, {scalar(factor), x});
    };
    const algorithms::array C = arrays_[c].in(where);
    statement_ = {C, times(call.alpha, prod(operand(a), operand(b))) + times(call.beta, C)};
  }

  void upload() const {
    for (std::size_t which = a; which <= (call_.beta == 0.0 ? b : c); ++which) arrays_[which].write(host_[which]);
  }
  void download() { arrays_[c].read(result_); }

  void multiply() const { algorithms::fuse({statement_}); }
  explanation explain() const { return verifier::explain(statement_); }

  /// Multiplies fresh data, and returns the largest error as a share of its bound. Throws if that is above one, or if
  /// an element outside C changed.
  double verify() {
    upload();
    multiply();
    download();
    const auto magnitudes = [](ir::host_array all) {
      for (ir::number& each : all.values) each = std::abs(each);
      return all;
    };
    const ir::host_array product = ir::host_product(values_[a], values_[b]);
    const ir::host_array magnitude = ir::host_product(magnitudes(values_[a]), magnitudes(values_[b]));

    double worst = 0;
    for (index j = 0; j < call_.n; ++j) {
      for (index i = 0; i < call_.m; ++i) {
        const std::size_t place = arrays_[c].byte_of(i, j);
        const ir::number actual = ir::decoded(call_.type, &result_[place]);
        const ir::number scaled = call_.alpha * verifier::periodic(product, i, j);
        const ir::number kept = call_.beta * value(c, i, j);
        const double share =
            std::abs(actual - scaled - kept) /
            bound(std::abs(call_.alpha * verifier::periodic(magnitude, i, j)), std::abs(scaled), std::abs(kept));
        if (!(share <= 1)) refuse(i, j, actual, scaled + kept);
        worst = std::max(worst, share);
        std::copy_n(&host_[c][place], ir::size_of(call_.type), &result_[place]);
      }
    }
    if (result_ != host_[c]) {
      throw error("the result is wrong: an element outside C was written");
    }
    return worst;
  }

  std::int64_t leading(std::size_t which) const { return shape_of(which).leading; }

 private:
  using index = std::int64_t;
  static constexpr std::size_t a = 0;
  static constexpr std::size_t b = 1;
  static constexpr std::size_t c = 2;

  bool is_conjugated(std::size_t which) const {
    return call_.matrices[which].operation == 'c' && ir::is_complex(call_.type);
  }

  /// Of op(A), op(B) or C.
  runtime::array_shape shape_of(std::size_t which) const {
    const gemm_call::matrix& given = call_.matrices[which];
    runtime::array_shape shape{call_.type, which == b ? call_.k : call_.m, which == a ? call_.k : call_.n,
                               call_.row_major != (given.operation != 'n')};
    const index least = shape.by_rows ? shape.cols : shape.rows;
    if (given.leading != 0 && given.leading < least) {
      throw shape_error(detail::concat(
          {"--ld", std::string(1, "abc"[which]), " is ", given.leading, ", and must be at least ", least}));
    }
    shape.leading = std::max(given.leading, least);
    const index elements = shape.leading * (shape.by_rows ? shape.rows : shape.cols) + 2 * given.offset;
    if (static_cast<std::uint64_t>(elements) > where_.device().max_allocation_bytes() / ir::size_of(call_.type)) {
      throw device_error(detail::concat(
          {"a matrix of ", elements, " elements is more than ", where_.device().name(), " can allocate at once"}));
    }
    return shape;
  }

  /// One period of op(A), op(B) or the first C, with parts between -1 and 1, as the type holds them.
  ir::host_array random_values(std::size_t which) const {
    const runtime::array_shape shape = shape_of(which);
    ir::host_array values(which == b ? shape.rows : std::min(shape.rows, verifier::row_period),
                          which == b ? std::min(shape.cols, verifier::col_period) : shape.cols);
    std::mt19937_64 bits(which);
    std::uniform_real_distribution<double> part(-1, 1);
    for (ir::number& each : values.values) each = {part(bits), part(bits)};
    return {values.rows, values.cols, call_.type, values.bytes(call_.type).data()};
  }

  ir::number value(std::size_t which, index i, index j) const { return verifier::periodic(values_[which], i, j); }

  /// The classical bound, k u |A| |B|, with room for the scalars' roundings. The host's own sum doubles it for doubles,
  /// and complex arithmetic triples it.
  double bound(double magnitude, double scaled, double kept) const {
    const bool is_double = ir::real_type(call_.type) == ir::element_type::float64;
    const double unit = (is_double ? 2 * 0x1p-53 : 0x1p-24) * (ir::is_complex(call_.type) ? 3 : 1);
    double allowed = unit * (static_cast<double>(call_.k + 4) * magnitude + 4 * kept) + 0x1p-1000;
    // Each operation's result is rounded to a half, which may be subnormal.
    if (call_.type == ir::element_type::half)
      return allowed + 4 * 0x1p-11 * (scaled + kept) + 0x1p-23 * (1 + std::abs(call_.alpha));
    // Both operands may be rounded to TF32.
    if (where_.accuracy() == accuracy::fast && !is_double) allowed += 3 * 0x1p-11 * magnitude;
    return allowed;
  }

  [[noreturn]] static void refuse(index i, index j, ir::number actual, ir::number expected) {
    std::ostringstream words;
    words.precision(17);
    words << "the result is wrong: C(" << i << ", " << j << ") is " << actual << ", and the host has " << expected;
    throw error(words.str());
  }

  context where_;
  gemm_call call_;
  std::array<ir::host_array, 3> values_;
  std::array<std::string, 3> host_;  ///< the bytes of each whole buffer
  std::string result_;
  std::vector<verifier::guarded_array> arrays_;
  algorithms::assignment statement_{{}, 0};
};

}  // namespace kiln::bench
