// Attention's softmax, whose first pass also forms the logits, and the streaming step of flash attention.
#pragma once

#include "kernels/rows/row_tile.hpp"
#include "kernels/rows/softmax.hpp"

namespace ogee::OGEE_BACKEND::rows {

// What differs among the rows of a tile, which may span heads.
struct Queries {
  size_t visible[height];
  size_t mask_offset[height];
  PerRow slope = Narrow(1);
  PerRow sink = Narrow(-infinity);
};

template <class T>
struct MaskRows {
  const void* mask;
  const size_t* offset;

  const T* operator[](size_t row) const { return static_cast<const T*>(mask) + offset[row]; }
};

// Stores the logits in y, and returns their maximum.
template <class Tile>
Narrow store_logits(const Tile& tile, const ogee_attention& attention, const Queries& queries) {
  const auto with = [&](const auto& logit) {
    return std::get<0>(tile.template pass<Max>([&](const auto& at, auto& max) {
      const auto z = logit(at, at.load(tile.x));
      at.store(tile.y, z);
      max.add(at.only(z, -infinity));
    }));
  };
  const auto masked = [&](const auto mask) {
    return with(
        [&](const auto& at, const auto& x) { return fma(x, attention.scale, at.load(mask) * at.of(queries.slope)); });
  };
  if (attention.mask == nullptr) {
    return with([&](const auto& /*at*/, const auto& x) { return x * attention.scale; });
  }
  return attention.mask_type == OGEE_F16 ? masked(MaskRows<std::uint16_t>{attention.mask, queries.mask_offset})
                                         : masked(MaskRows<float>{attention.mask, queries.mask_offset});
}

template <ogee_accuracy Tier>
ogee_status attention_softmax(const RowCall& call, size_t queries_per_head, const ogee_attention attention) {
  size_t head = 0;
  size_t query = 0;
  return for_each_tile(call, [&](const RowTile<>& whole, size_t /*first*/) {
    const size_t keys = whole.lengths.cols;
    const size_t limit = attention.causal_limit == 0 || attention.causal_limit > keys ? keys : attention.causal_limit;
    Queries queries;
    for (size_t row = 0; row < whole.count; ++row) {
      queries.visible[row] = limit + query < keys ? limit + query : keys;
      queries.mask_offset[row] = query * attention.mask_stride;
      queries.slope.lane[row] = attention.slopes == nullptr ? 1 : attention.slopes[head];
      queries.sink.lane[row] = attention.sinks == nullptr ? -infinity : attention.sinks[head];
      if (queries.visible[row] < keys) {
        __builtin_memset(whole.y[row] + queries.visible[row], 0, (keys - queries.visible[row]) * sizeof(float));
      }
      if (++query == queries_per_head) {
        query = 0;
        ++head;
      }
    }
    const RowTile<const size_t*> tile{whole.x, {}, whole.y, whole.count, queries.visible, whole.prefetching};
    const Narrow max = at_least(store_logits(tile, attention, queries), queries.sink.all());
    const ShiftedExp<Tier> exp(max);
    const Wide sum = store_terms(tile, exp, tile.y) + widen(exp(EachRow(), queries.sink.all()));
    // In a fully masked row all terms tie, so the sum is positive, or NaN if the row holds one.
    scale_terms<Tier>(tile, widen(unless(max == -infinity, Narrow(1))) / sum, unchanged);
  });
}

// e^(x - m) for any m. The standard tier recovers what the subtraction rounds away.
template <ogee_accuracy Tier, class V>
V exp_of_difference(const V& x, const V& m) {
  const V difference = x - m;
  if constexpr (Tier == OGEE_FAST) {
    return functions::exp::fast(difference);
  } else {
    const V x_part = difference + m;
    const V lost = (x - x_part) + ((x_part - difference) - m);
    const V bounded = clamped(difference, -110, 110);
    const auto [n, rest] = split_exp(bounded);
    return times_power(fma(rest, where(bounded == difference, lost), rest), n);
  }
}

template <ogee_accuracy Tier>
ogee_status softmax_step(const RowCall& call, const float* maxima, float* sums) {
  return for_each_tile(call, [&](const RowTile<>& tile, size_t first) {
    // A row that is fully masked so far has a maximum of -inf, and its terms are 0.
    const PerRow max = at_least(tile.load_each({maxima + first, 1}), std::numeric_limits<float>::lowest());
    const auto exp = [&](const auto& at, const auto& x) { return exp_of_difference<Tier>(x, at.of(max)); };
    tile.store_each({sums + first, 1}, narrow(store_terms(tile, exp, tile.x)));
  });
}

}  // namespace ogee::OGEE_BACKEND::rows
