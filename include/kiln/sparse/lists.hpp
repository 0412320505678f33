#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <type_traits>
#include <vector>

#include <kiln/ordering/algorithms.hpp>
#include <kiln/sparse/storage.hpp>

// The arguments that a sparse matrix is made from: braces, a range on the host, or a vector on the device.
namespace kiln::detail {

template <class Range>
using item_of = std::remove_cvref_t<decltype(*std::begin(std::declval<const Range&>()))>;

template <class Range>
concept host_range = !expr::device_operand<Range> && requires {
  typename item_of<Range>;
};

/// A range is copied only if its items are not contiguous `T`s.
template <class T, class Range, class Convert>
given_list list_on_host(const Range& host, Convert convert) {
  const auto shape = [](std::size_t size) {
    const auto count = static_cast<std::int64_t>(size);
    return runtime::array_ref{nullptr, ir::by_columns(nullptr, element_type_of<T>, count, 1, count)};
  };
  if constexpr (range_of<const Range, T>) {
    return {shape(static_cast<std::size_t>(std::size(host))), std::data(host)};
  } else {
    const auto copy = std::make_shared<std::vector<T>>();
    if constexpr (requires { std::size(host); }) copy->reserve(static_cast<std::size_t>(std::size(host)));
    for (const auto& each : host) copy->push_back(convert(each));
    return {shape(copy->size()), copy->data(), copy};
  }
}

template <class T, class E>
given_list list_on_device(const E& source) {
  static_assert(expr::facts_of<E>.rank == expr::rank::vector,
                "kiln: a sparse matrix is made from vectors; of a matrix, write flatten(A)");
  return {elements_of<T>(source)};
}

struct index_list : given_list {
  index_list(std::initializer_list<index> indices) : given_list(list_on_host<std::int64_t>(indices, value_of)) {}

  template <host_range Range>
  index_list(const Range& indices) : given_list(list_on_host<held<item_of<Range>>>(indices, checked<item_of<Range>>)) {}

  template <expr::array_operand E>
  index_list(const E& indices)
      : given_list(list_on_device<held<host_type<expr::numeric(expr::facts_of<E>.type)>>>(indices)) {
    static_assert(expr::grammar::is_integer(expr::facts_of<E>), "kiln: the indices of a sparse matrix are integers");
  }

 private:
  template <class Integer>
  using held = std::conditional_t<std::same_as<Integer, std::int32_t>, std::int32_t, std::int64_t>;

  static std::int64_t value_of(index given) { return given.value; }

  template <class Integer>
  static held<Integer> checked(Integer given) {
    static_assert(std::integral<Integer>, "kiln: the indices of a sparse matrix are integers");
    return static_cast<held<Integer>>(index(given).value);
  }
};

template <class T>
struct value_list : given_list {
  value_list(std::initializer_list<T> values) : given_list(list_on_host<T>(values, converted_value<T>)) {}

  template <host_range Range>
  value_list(const Range& values) : given_list(list_on_host<T>(values, converted_value<item_of<Range>>)) {}

  template <expr::array_operand E>
  value_list(const E& values) : given_list(list_on_device<T>(values)) {
    static_assert(expr::holds(element_type_of<T>, expr::facts_of<E>.narrowest),
                  "kiln: the values are wider than the sparse matrix's type; write cast<T>(e)");
  }

 private:
  template <class Number>
  static T converted_value(const Number& given) {
    return expr::host_number<T>(given).value;
  }
};

}  // namespace kiln::detail
