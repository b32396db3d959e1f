// int8 and uint8, for C++. ogee/quantised.h says what each call does.
//
//   const ogee::quantisation<std::int8_t> input{0.05F}, output{0.025F, -120};
//   const ogee::table gelu("gelu", input, output);
//   gelu(x, y);
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <type_traits>

#include "ogee/core.hpp"
#include "ogee/quantised.h"
#include "ogee/rows.hpp"

namespace ogee {

template <class T>
  requires std::same_as<T, std::int8_t> || std::same_as<T, std::uint8_t>
struct quantisation {
  float scale = 1;
  std::int32_t zero_point = 0;

  [[nodiscard]] ogee_quantisation plain() const {
    return {std::is_signed_v<T> ? OGEE_INT8 : OGEE_UINT8, scale, zero_point};
  }
};

template <class In, class Out = In>
class table {
 public:
  table(const std::string& function, quantisation<In> input, quantisation<Out> output,
        std::span<const float> parameters = {}) {
    detail::check("table", ogee_make_table(function.c_str(), parameters.data(), parameters.size(), input.plain(),
                                           output.plain(), &plain_));
  }
  table(const std::string& function, quantisation<In> input, quantisation<Out> output,
        std::initializer_list<float> parameters)
      : table(function, input, output, std::span(parameters)) {}

  void operator()(std::span<const In> x, std::span<Out> y) const {
    detail::check_lengths("table", x.size() == y.size());
    detail::check("table", ogee_lookup(&plain_, x.data(), y.data(), x.size()));
  }

  [[nodiscard]] const ogee_table& plain() const { return plain_; }

 private:
  ogee_table plain_{};
};

template <class In, class Out>
void softmax(std::span<const std::type_identity_t<In>> x, std::span<std::type_identity_t<Out>> y, std::size_t cols,
             quantisation<In> input, quantisation<Out> output) {
  const std::size_t rows = detail::outer_extent("softmax", x.size(), cols);
  detail::check_lengths("softmax", x.size() == y.size());
  detail::check("softmax", ogee_quantised_softmax(x.data(), y.data(), rows, cols, input.plain(), output.plain()));
}

}  // namespace ogee
