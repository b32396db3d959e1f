#include "integrations/ggml/softmax.hpp"

#include <cmath>

#include "integrations/ggml/team.hpp"
#include "integrations/ggml/tensor.hpp"
#include "ogee/rows.h"

namespace ogee::ggml {
namespace {

// ALiBi: a geometric series over the largest power of two of heads. The other heads fall between its terms.
float slope_of(std::int64_t head, std::int64_t heads, float max_bias) {
  const auto terms = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(heads)));
  const std::int64_t half_steps = head < terms ? 2 * (head + 1) : 2 * (head - terms) + 1;
  return std::exp2(-max_bias * static_cast<float>(half_steps) / static_cast<float>(2 * terms));
}

// Some consecutive queries of one head, from the row numbered `row` in the whole tensor.
ogee_status compute_queries(const ggml_tensor& node, std::int64_t row, std::int64_t count) {
  const auto [keys, queries, heads, sequences] = node.ne;
  const std::int64_t head = row / queries % heads;
  const std::int64_t sequence = row / queries / heads;
  const float max_bias = float_parameter(node, 1);
  const float slope = max_bias > 0 ? slope_of(head, heads, max_bias) : 1;

  ogee_attention attention{};
  attention.scale = float_parameter(node, 0);
  if (const ggml_tensor* mask = node.src[1]) {
    attention.mask = static_cast<const char*>(mask->data) + row % queries * mask->nb[1] +
                     head % mask->ne[2] * mask->nb[2] + sequence % mask->ne[3] * mask->nb[3];
    attention.mask_type = mask->type == GGML_TYPE_F16 ? OGEE_F16 : OGEE_F32;
    attention.mask_stride = keys;
    attention.slopes = max_bias > 0 ? &slope : nullptr;
  }
  if (const ggml_tensor* sinks = node.src[2]) {
    attention.sinks = static_cast<const float*>(sinks->data) + head;
  }
  return ogee_attention_softmax_f32(static_cast<const float*>(node.src[0]->data) + row * keys,
                                    static_cast<float*>(node.data) + row * keys, 1, count, keys, &attention,
                                    OGEE_STANDARD);
}

}  // namespace

// ggml has already required contiguous tensors, and a mask of f32 or f16.
bool can_run_softmax(const ggml_tensor& node) {
  return node.type == GGML_TYPE_F32 && std::isfinite(float_parameter(node, 0));
}

ogee_status compute_softmax(const ggml_tensor& node, int threads) {
  const std::int64_t queries = node.ne[1];
  return share_rows(ggml_nrows(&node), threads, [&](std::int64_t row, std::int64_t end) {
    ogee_status status = OGEE_OK;
    while (row < end && status == OGEE_OK) {
      const std::int64_t count = std::min(queries - row % queries, end - row);
      status = compute_queries(node, row, count);
      row += count;
    }
    return status;
  });
}

}  // namespace ogee::ggml
