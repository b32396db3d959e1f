#include "tests/support/direct.hpp"

#include <array>
#include <cstdint>
#include <utility>

namespace ogee::test::direct {
namespace {

// An untyped pointer that becomes whatever pointer a call takes.
template <class Void>
struct Any {
  Void* pointer;
  template <class T>
  operator T*() const {  // NOLINT(google-explicit-constructor)
    return static_cast<T*>(pointer);
  }
};
using In = Any<const void>;
using Out = Any<void>;

// Calls function(leading..., as many parameters as it takes, tier).
template <class Real, class... Taken, class... Leading>
ogee_status call(ogee_status (*function)(Taken...), const Parameters& parameters, ogee_accuracy tier,
                 Leading... leading) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return function(leading..., static_cast<Real>(parameters[I])..., tier);
  }(std::make_index_sequence<sizeof...(Taken) - sizeof...(Leading) - 1>());
}

template <class Real, auto Forward, auto Backward, auto Biased>
Elementwise elementwise_row(std::string_view name, const Parameters& usual) {
  return {name, usual,
          [](const void* x, void* y, std::size_t n, const Parameters& parameters, ogee_accuracy tier) {
            return call<Real>(Forward, parameters, tier, In{x}, Out{y}, n);
          },
          [](const void* x, const void* dy, void* dx, std::size_t n, const Parameters& parameters, ogee_accuracy tier) {
            return call<Real>(Backward, parameters, tier, In{x}, In{dy}, Out{dx}, n);
          },
          [](const void* x, const void* bias, void* y, std::size_t rows, std::size_t cols, const Parameters& parameters,
             ogee_accuracy tier) { return call<Real>(Biased, parameters, tier, In{x}, In{bias}, Out{y}, rows, cols); }};
}

template <class Real, auto Forward, auto Strided, auto Backward>
Gated gated_row(std::string_view name, const Parameters& usual) {
  return {name, usual,
          [](const void* gate, const void* up, void* y, std::size_t n, const Parameters& parameters,
             ogee_accuracy tier) { return call<Real>(Forward, parameters, tier, In{gate}, In{up}, Out{y}, n); },
          [](const void* gate, const void* up, void* y, std::size_t rows, std::size_t cols, Strides s,
             const Parameters& parameters, ogee_accuracy tier) {
            return call<Real>(Strided, parameters, tier, In{gate}, In{up}, Out{y}, rows, cols, s.gate, s.up, s.y);
          },
          [](const void* gate, const void* up, const void* dy, void* d_gate, void* d_up, std::size_t n,
             const Parameters& parameters, ogee_accuracy tier) {
            return call<Real>(Backward, parameters, tier, In{gate}, In{up}, In{dy}, Out{d_gate}, Out{d_up}, n);
          }};
}

// Rows come in each type in turn.
template <class Row>
using Tables = std::array<std::vector<Row>, catalogue::types.size()>;

template <class Row>
Tables<Row> by_type(std::initializer_list<Row> rows) {
  Tables<Row> tables;
  std::size_t next = 0;
  for (const Row& row : rows) {
    tables.at(next++ % tables.size()).push_back(row);
  }
  return tables;
}

}  // namespace

#define OGEE_USUAL_float(name, rule, usual) static_cast<float>(usual),
#define OGEE_USUAL_double(name, rule, usual) usual,

const std::vector<Elementwise>& elementwise_in(ogee_type type) {
#define OGEE_TYPED(type, T, Real, name, ...)                                                             \
  elementwise_row<Real, ogee_##name##_##type, ogee_##name##_backward_##type, ogee_bias_##name##_##type>( \
      #name, {OGEE_PARAMETERS(OGEE_USUAL_##Real, __VA_ARGS__)}),
#define OGEE_FUNCTION(...) OGEE_TYPES(OGEE_TYPED, __VA_ARGS__)
  static const auto tables = by_type({
#include "ogee/functions.def"
  });
#undef OGEE_FUNCTION
#undef OGEE_TYPED
  return tables.at(type);
}

const std::vector<Gated>& gated_in(ogee_type type) {
#define OGEE_TYPED(type, T, Real, name, ...)                                                          \
  gated_row<Real, ogee_##name##_##type, ogee_##name##_strided_##type, ogee_##name##_backward_##type>( \
      #name, {OGEE_PARAMETERS(OGEE_USUAL_##Real, __VA_ARGS__)}),
#define OGEE_GATED(...) OGEE_TYPES(OGEE_TYPED, __VA_ARGS__)
  static const auto tables = by_type({
#include "ogee/gated.def"
  });
#undef OGEE_GATED
#undef OGEE_TYPED
  return tables.at(type);
}

bool same_values(catalogue::View a, catalogue::View b) {
  bool same = a.size() == b.size();
  for (std::size_t i = same_bits(a, b) ? a.size() : 0; same && i < a.size(); ++i) {
    same = same_value(a[i], b[i]);
  }
  return same;
}

}  // namespace ogee::test::direct
