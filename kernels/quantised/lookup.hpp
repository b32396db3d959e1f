// y[i] = entries[x[i]]
#pragma once

#include "kernels/backend/quantised_kernels.hpp"
#include "kernels/simd/bytes.hpp"

namespace ogee::OGEE_BACKEND::quantised {

// y = f(x). Everything is passed by value, as a store of bytes could alias anything else.
template <class F>
void map_bytes(const F& f, const std::uint8_t* x, std::uint8_t* y, size_t n) {
  const auto few = [&](size_t at, size_t count) {
    native::store_few(y + at, f(native::load_few(x + at, count)), count);
  };
  // From this length it pays to spend a partial register on aligning the stores.
  size_t at = n >= 16 * byte_lanes ? -reinterpret_cast<std::uintptr_t>(y) % byte_lanes : 0;
  if (at != 0) {
    few(0, at);
  }
  for (; at + 2 * byte_lanes <= n; at += 2 * byte_lanes) {
    const Bytes first = load_bytes(x + at);
    const Bytes second = load_bytes(x + at + byte_lanes);
    store_bytes(y + at, f(first));
    store_bytes(y + at + byte_lanes, f(second));
  }
  for (; at < n; at += byte_lanes) {
    few(at, n - at < byte_lanes ? n - at : byte_lanes);
  }
}

constexpr auto every_byte = [] {
  ogee_table table{};
  for (size_t i = 0; i < sizeof table; ++i) {
    table.entries[i] = static_cast<std::uint8_t>(i);
  }
  return table;
}();

// The table of a ReLU that keeps its scale and zero point is a clamp, which is quicker than any lookup.
template <class T>
class Clamp {
 public:
  explicit Clamp(const std::uint8_t* entries)
      : low_(Lanes{} + static_cast<T>(entries[lowest])), high_(Lanes{} + static_cast<T>(entries[lowest ^ 255U])) {}

  Bytes operator()(Bytes x) const {
    const auto lanes = __builtin_bit_cast(Lanes, x);
    const Lanes raised = lanes < low_ ? low_ : lanes;
    return __builtin_bit_cast(Bytes, raised > high_ ? high_ : raised);
  }

  [[nodiscard]] bool matches(const std::uint8_t* entries) const {
    // Most other tables fail half-way between their ends.
    const auto middle = static_cast<std::uint8_t>((low_[0] + high_[0]) / 2);
    if (low_[0] > high_[0] || entries[middle] != middle) {
      return false;
    }
    Bytes differences{};
    for (size_t at = 0; at < sizeof every_byte; at += byte_lanes) {
      differences |= (*this)(load_bytes(every_byte.entries + at)) ^ load_bytes(entries + at);
    }
    return native::largest(differences)[0] == 0;
  }

 private:
  using Lanes [[gnu::vector_size(byte_lanes)]] = T;
  static constexpr unsigned lowest = std::is_signed_v<T> ? 128 : 0;

  Lanes low_;
  Lanes high_;
};

template <class T>
bool map_if_clamp(const std::uint8_t* entries, const std::uint8_t* x, std::uint8_t* y, size_t n) {
  const Clamp<T> clamp(entries);
  const bool matches = clamp.matches(entries);
  if (matches) {
    map_bytes(clamp, x, y, n);
  }
  return matches;
}

[[gnu::flatten, gnu::noinline]] inline void look_up(const std::uint8_t* entries, const std::uint8_t* x, std::uint8_t* y,
                                                    size_t n) {
  // Enough work to pay for the test. Single bytes are looked up as quickly as they are clamped.
  const bool try_clamps = register_lanes<float> > 1 && n >= 8 * byte_lanes;
  if (try_clamps && (map_if_clamp<std::int8_t>(entries, x, y, n) || map_if_clamp<std::uint8_t>(entries, x, y, n))) {
    return;
  }
  native::with_table(entries, [x, y, n](const auto& f) { map_bytes(f, x, y, n); });
}

}  // namespace ogee::OGEE_BACKEND::quantised
