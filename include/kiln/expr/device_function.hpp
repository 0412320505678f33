#pragma once

#include <kiln/expr/functions.hpp>
#include <kiln/expr/sizes.hpp>
#include <kiln/ir/user_function.hpp>
#include <string_view>

namespace kiln::expr {

/// An argument of a call, and the list of those after it.
struct argument_list {
  using kind = grammar::one_rank;

  template <class... Facts>
  static constexpr facts describe(Facts... arguments) {
    return joined({arguments...}).with(element_type::int32);
  }

  template <class... Ids>
  static ir::node_id lower(lowering& out, facts known, Ids... in) {
    return out.builder.element_wise(ir::opcode::list, known.type, ir::inputs(in...));
  }
};

template <element_type Result>
struct user_call {
  using kind = grammar::rules<>;
  static constexpr facts describe(facts arguments, facts /*number*/) { return joined({arguments}).with(Result); }

  static ir::node_id lower(lowering& out, facts known, ir::node_id arguments, const sizes& number) {
    return out.builder.element_wise(ir::opcode::user, known.type, ir::inputs(arguments),
                                    static_cast<std::uint16_t>(number[0]));
  }
};

template <class Parameter, class Given>
auto argument_for(Given&& given) {
  constexpr element_type type = detail::element_type_of<Parameter>;
  if constexpr (device_operand<Given>) {
    static_assert(holds(type, facts_of<Given>.narrowest) || facts_of<Given>.refused,
                  "kiln: this argument is wider than the device_function's parameter; write cast<T>(e)");
    return expr::apply<conversion<type>, grammar::rules<>>(std::forward<Given>(given));
  } else {
    return make_leaf<facts{.type = type}>(parameter_of<type>(host_number<Parameter>(std::forward<Given>(given)).value));
  }
}

template <class First, class... Others>
auto listed(First&& first, Others&&... others) {
  if constexpr (sizeof...(Others) == 0) {
    return expr::apply<argument_list>(std::forward<First>(first));
  } else {
    return expr::apply<argument_list>(std::forward<First>(first), expr::listed(std::forward<Others>(others)...));
  }
}

}  // namespace kiln::expr

namespace kiln {

template <class Signature>
class device_function;

/// A function of single elements, written in OpenCL C, which fuses like any other. There `std::int32_t` is `int`,
/// `std::int64_t` is `long`, and a complex number is a `float2` or a `double2`. The source may have helpers of its own.
/// One that the driver rejects is a build_error when it is first used.
///
///     const kiln::device_function<double(double)> cube("cube", "double cube(double x) { return x * x * x; }");
///     y = cube(prod(A, x));
template <element Result, element... Parameters>
class device_function<Result(Parameters...)> {
  static_assert(sizeof...(Parameters) >= 1 && sizeof...(Parameters) <= 12,
                "kiln: a device_function takes 1 to 12 arguments");
  static_assert(!std::same_as<Result, half> && !(std::same_as<Parameters, half> || ...),
                "kiln: halves are computed in float, so give a device_function floats");

 public:
  device_function(std::string_view name, std::string_view source)
      : number_(ir::number_function(name, source,
                                    {detail::element_type_of<Result>, detail::element_type_of<Parameters>...})) {}

  template <expr::operand... Arguments>
  auto operator()(Arguments&&... arguments) const {
    static_assert(sizeof...(Arguments) == sizeof...(Parameters),
                  "kiln: this device_function takes another number of arguments");
    if constexpr (sizeof...(Arguments) == sizeof...(Parameters)) {
      return expr::apply<expr::user_call<detail::element_type_of<Result>>>(
          expr::listed(expr::argument_for<Parameters>(std::forward<Arguments>(arguments))...),
          expr::sizes_leaf({number_}));
    } else {
      return expr::refused<>();
    }
  }

 private:
  std::uint16_t number_;
};

}  // namespace kiln
