// Dropout's random draws, a piece of the array at a time. docs/dropout.md gives the mapping from index to
// counter, which users' stored seeds depend on.
//
// A draw has 32 bits: 16 coarse ones from one Philox block and 16 fine ones from another. The fine ones
// only matter where the coarse ones equal the threshold's, so they are rarely made, which halves the work.
// Eight counters serve a group of 64 elements, in an order that needs no shuffle at any register width.
#pragma once

#include <bit>
#include <cstring>

#include "kernels/backend/kernels.hpp"
#include "kernels/loops/map.hpp"
#include "kernels/math/philox.hpp"

namespace ogee::OGEE_BACKEND {

class Draws {
 public:
  explicit Draws(const Dropout& dropout)
      : philox_(dropout.seed),
        coarse_bar_(zero + static_cast<float>(dropout.threshold >> 16U)),
        fine_bar_(zero + static_cast<float>(dropout.threshold & 0xffffU)) {}

  // Calls use(at, count, draws, bar) for successive pieces of [0, n). A draw below the bar drops its element.
  template <class Use>
  void for_each_piece(size_t n, std::uint64_t offset, const Use& use) const {
    alignas(64) float coarse[piece];
    for (size_t at = 0; at < n;) {
      const std::uint64_t index = offset + at;
      const size_t room = piece - index % piece;  // so no piece spans the wrap at 2^64
      const size_t count = n - at < room ? n - at : room;
      const size_t skipped = index % group;
      const size_t drawn = (skipped + count + step - 1) / step * step;
      fill(coarse, drawn, index / group, 0);
      if (has_tie(coarse, drawn)) [[unlikely]] {
        break_ties(coarse, drawn, index / group);
      }
      use(at, count, coarse + skipped, coarse_bar_);
      at += count;
    }
  }

 private:
  // The rounds form one long chain, so four registers a word pay even where some spill.
  using Words = Vec<std::uint64_t, register_lanes<std::uint64_t> * 4>;
  static constexpr size_t piece = 1024;
  static constexpr size_t group = 64;
  static constexpr size_t counters = 8;  // in a group
  static constexpr size_t step = Words::lanes > counters ? Words::lanes / counters* group : group;
  // Sixteen bits are held as this float plus their value, as floats compare quickly everywhere.
  static constexpr float zero = 0x1p23F;

  // Two words side by side, as they would lie in an array.
  static Words paired(const Words& first, const Words& second) {
    constexpr bool little = std::endian::native == std::endian::little;
    return ((little ? first : second) & 0xffffffffU) | ((little ? second : first) << 32);
  }

  template <class R>
  static void store_as_floats(float* to, const R& pairs) {
    if constexpr (sizeof(R) == sizeof(Register<float>)) {
      native::store(to, native::reinterpret<Register<float>>(pairs));
    } else {
      std::memcpy(to, &pairs, sizeof pairs);
    }
  }

  // Stores the low 16 bits of both words of each lane.
  static void store(float* to, size_t counter, const Words& pairs) {
    constexpr std::uint64_t both = 0x100000001U;
    const Words fields = (pairs & (0xffffU * both)) | (std::bit_cast<std::uint32_t>(zero) * both);
#pragma GCC unroll 16
    for (size_t i = 0; i < Words::registers; ++i) {
      const size_t own = counter + i * register_lanes<std::uint64_t>;
      store_as_floats(to + own / counters * group + own % counters * 2, fields.part[i]);
    }
  }

  [[gnu::noinline, gnu::flatten]] void fill(float* to, size_t n, std::uint64_t first_group, unsigned level) const {
    static constexpr std::uint64_t lane[32] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                                               16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    static_assert(Words::lanes <= 32);
    for (size_t counter = 0; counter < n / group * counters; counter += Words::lanes) {
      Words a = Words::load(lane) + (first_group * counters + counter);
      Words b = a >> 32;
      Words c = level;
      Words d = 0;
      philox_.scramble(a, b, c, d);
      const Words front = paired(a, b);
      const Words back = paired(c, d);
      store(to, counter, front);
      store(to + 16, counter, back);
      store(to + 32, counter, front >> 16);
      store(to + 48, counter, back >> 16);
    }
  }

  bool has_tie(const float* coarse, size_t n) const {
    auto tie = Block::load(coarse) == coarse_bar_;
    for (size_t i = Block::lanes; i < n; i += Block::lanes) {
      tie = tie | (Block::load(coarse + i) == coarse_bar_);
    }
    return any(tie);
  }

  // Moves below the bar the ties that their fine bits drop.
  void break_ties(float* coarse, size_t n, std::uint64_t first_group) const {
    alignas(64) float fine[piece];
    fill(fine, n, first_group, 1);
    for (size_t i = 0; i < n; i += Block::lanes) {
      const Block draw = Block::load(coarse + i);
      unless((draw == coarse_bar_) & (Block::load(fine + i) < fine_bar_), draw).store(coarse + i);
    }
  }

  Philox philox_;
  float coarse_bar_;
  float fine_bar_;
};

}  // namespace ogee::OGEE_BACKEND
