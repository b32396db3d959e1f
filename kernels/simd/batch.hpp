// The operations that xsimd spells the same way for every vector instruction set.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <xsimd/xsimd.hpp>

namespace ogee::OGEE_BACKEND::native {

template <class T, class A>
using Batch = xsimd::batch<T, A>;

using xsimd::abs;
using xsimd::all;
using xsimd::any;
using xsimd::select;

template <class R, class T>
R load(const T* from) {
  return R::load_unaligned(from);
}

template <class T, class A>
void store(T* to, Batch<T, A> value) {
  value.store_unaligned(to);
}

// A back end may overload these.
template <class T, class A>
Batch<T, A> where(xsimd::batch_bool<T, A> mask, Batch<T, A> x) {
  return select(mask, x, Batch<T, A>(0));
}

template <class T, class A>
Batch<T, A> unless(xsimd::batch_bool<T, A> mask, Batch<T, A> x) {
  return select(mask, Batch<T, A>(0), x);
}

// xsimd negates with an xor, which compilers do not fold into a fused multiply-add.
template <class T, class A>
Batch<T, A> negate(Batch<T, A> x) {
  return -x.data;
}

// On NEON, xsimd 8.1 only approximates this, and the square root too.
template <class T, class A>
Batch<T, A> divide(Batch<T, A> a, Batch<T, A> b) {
  return a.data / b.data;
}

template <class To, class T, class A>
To reinterpret(Batch<T, A> x) {
  return __builtin_bit_cast(typename To::register_type, x.data);
}

template <std::size_t Width, class T, class A>
std::array<Batch<T, A>, 2> exchange(Batch<T, A> a, Batch<T, A> b) {
  constexpr std::size_t lanes = Batch<T, A>::size;
  return [&]<std::size_t... I>(std::index_sequence<I...>) -> std::array<Batch<T, A>, 2> {
    return {__builtin_shufflevector(a.data, b.data, ((I & Width) == 0 ? I : lanes + I - Width)...),
            __builtin_shufflevector(a.data, b.data, ((I & Width) == 0 ? I + Width : lanes + I)...)};
  }(std::make_index_sequence<lanes>());
}

template <class A>
Batch<std::uint32_t, A> min(Batch<std::uint32_t, A> a, Batch<std::uint32_t, A> b) {
  return xsimd::min(a, b);
}

template <class A>
Batch<std::uint32_t, A> max(Batch<std::uint32_t, A> a, Batch<std::uint32_t, A> b) {
  return xsimd::max(a, b);
}

// For `gather`: the address of each lane's row.
template <class A>
auto rows_at(const void* rows, Batch<std::uint32_t, A>& offsets) {
  asm("" : "+m"(offsets));  // Loads are free here; the extracts that compilers prefer take vector ports.
  return [rows, &offsets](std::size_t lane) {
    std::uint16_t offset = 0;
    __builtin_memcpy(&offset, reinterpret_cast<const char*>(&offsets) + 4 * lane, sizeof(offset));
    return reinterpret_cast<const float*>(static_cast<const char*>(rows) + offset);
  };
}

}  // namespace ogee::OGEE_BACKEND::native
