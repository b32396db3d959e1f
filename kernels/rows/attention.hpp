// Attention's softmax, whose first pass also forms the logits, and the streaming step of flash attention.
#pragma once

#include "kernels/rows/any_tile.hpp"
#include "kernels/rows/softmax.hpp"

namespace ogee::OGEE_BACKEND::rows {

// What differs among the rows of a tile, which may span heads.
template <class Real>
struct Queries {
  size_t visible[height_of<Real>];
  size_t mask_offset[height_of<Real>];
  PerRow<Real> slope = Narrow<Real>(1);
  PerRow<Real> sink = Narrow<Real>(-infinity);

  template <class Tile>
  Queries(const Tile& tile, size_t keys, const AttentionDetails<Real>& details, size_t first) {
    const size_t limit = details.causal_limit == 0 || details.causal_limit > keys ? keys : details.causal_limit;
    size_t head = first < details.queries ? 0 : first / details.queries;
    size_t query = first - head * details.queries;
    size_t row = 0;
    do {
      visible[row] = limit + query < keys ? limit + query : keys;
      mask_offset[row] = query * details.mask_stride;
      slope.lane[row] = details.slopes == nullptr ? 1 : details.slopes[head];
      sink.lane[row] = details.sinks == nullptr ? -infinity : details.sinks[head];
      if (++query == details.queries) {
        query = 0;
        ++head;
      }
    } while (++row < tile.count);
    tile.spread(slope);
    tile.spread(sink);
  }
};

template <ogee_accuracy Tier>
struct Attention {
  template <class Real>
  using Details = AttentionDetails<Real>;

  template <class Tile, class Real>
  static void run(const Tile& whole, const Details<Real>& details, size_t first) {
    const Queries<Real> queries(whole, whole.cols(), details, first);
    const auto tile = whole.cut_to(queries.visible, details.causal_limit != 0);
    const Scattered mask{details.mask, details.mask_type, queries.mask_offset};
    const auto logits = [&queries, mask, scale = details.scale](const auto& rows, const auto& at) {
      const auto x = at.load(rows.x);
      return mask.data == nullptr ? x * scale : fused(x, scale, at.load(mask) * at.of(queries.slope));
    };
    const auto max = at_least(max_of(tile, keeping(logits)), queries.sink.all());
    // Only 16-bit rows have not kept their logits.
    if constexpr (std::is_same_v<Tile, AnyTile<float>>) {
      normalise(tile, logits, max, queries.sink.all());
    } else {
      normalise(tile.from_y(), FromX(), max, queries.sink.all());
    }
  }

  template <class Tile, class Source, class V>
  static void normalise(const Tile& tile, const Source& logits, const V& max, const V& sink) {
    const auto exp = shifted_exp<Tier>(max);
    const auto terms = terms_of(exp, logits);
    const auto sum = sum_of(tile, keeping(terms)) + widen(exp(EachRow(), sink));
    // In a fully masked row all terms tie, so the sum is positive, or NaN if the row holds one.
    scale_terms<Tier>(tile, kept(terms), widen(unless(max == -infinity, V(1))) / sum);
  }
};

// e^(x - m) for any m. The standard tier recovers what the subtraction rounds away.
template <ogee_accuracy Tier, class V>
V exp_of_difference(const V& x, const V& m) {
  const V difference = x - m;
  if constexpr (Tier == OGEE_FAST) {
    return functions::exp::fast(difference);
  } else {
    constexpr float limit = is_f64<typename V::Element> ? 750 : 110;
    const V x_part = difference + m;
    const V bounded = clamped(difference, -limit, limit);
    const V lost = where(bounded == difference, (x - x_part) + ((x_part - difference) - m));
    if constexpr (is_f64<typename V::Element>) {
      const V n = fused(bounded, std::numbers::log2e, exponent_rounder) - exponent_rounder;
      const Plain<V> r(reduced(Plain<V>(bounded), n, tables::ln2).high + lost);
      return times_two_to(polynomial(tables::exp_fine, r).high, n);
    } else {
      const auto [n, rest] = split_exp(bounded);
      return times_power(fma(rest, lost, rest), n);
    }
  }
}

template <ogee_accuracy Tier>
struct Step {
  static constexpr bool inlined = true;
  template <class Real>
  using Details = StepDetails<Real>;

  template <class Tile, class Real>
  static void run(const Tile& tile, const Details<Real>& details, size_t first) {
    // A row that is fully masked so far has a maximum of -inf, and its terms are 0.
    const PerRow max =
        at_least(tile.load_each(Strided<const Real>{details.maxima + first, 1}), std::numeric_limits<Real>::lowest());
    const auto sum = sum_of(tile, [&max](const Tile& rows, const auto& at) {
      const auto term = exp_of_difference<Tier>(at.load(rows.x), at.of(max));
      at.store(rows.y, term);
      return term;
    });
    tile.store_each(Strided<Real>{details.sums + first, 1}, narrow(sum));
  }
};

}  // namespace ogee::OGEE_BACKEND::rows
