#include "integrations/ggml/nodes.hpp"

#include <algorithm>
#include <limits>
#include <string_view>
#include <thread>

#include "integrations/ggml/softmax.hpp"
#include "integrations/ggml/team.hpp"
#include "integrations/ggml/tensor.hpp"
#include "ogee/general.h"

namespace ogee::ggml {
namespace {

// The fewest elements for each core that repay two graph splits, by how slow the CPU back end's kernel is.
// `tools/run ggml time --operators` measures both sides.
constexpr std::int64_t very_slow = 2048;
constexpr std::int64_t slow = 8192;  // a quick call of libm or a table look-up for each value; also the softmax
constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();  // vector code, which ogee does not halve

struct Operator {
  ggml_op op;
  int variant;
  const char* function;
  std::int64_t least_f32;
  std::int64_t least_16_bit;
};

constexpr Operator operators[] = {
    {GGML_OP_UNARY, GGML_UNARY_OP_ELU, "elu", slow, slow},
    {GGML_OP_UNARY, GGML_UNARY_OP_EXP, "exp", slow, slow},
    {GGML_OP_UNARY, GGML_UNARY_OP_EXPM1, "expm1", slow, slow},
    {GGML_OP_UNARY, GGML_UNARY_OP_GELU, "gelu_tanh", slow, slow},
    {GGML_OP_UNARY, GGML_UNARY_OP_GELU_ERF, "gelu", very_slow, very_slow},
    {GGML_OP_UNARY, GGML_UNARY_OP_GELU_QUICK, "gelu_sigmoid", slow, slow},
    {GGML_OP_UNARY, GGML_UNARY_OP_HARDSIGMOID, "hardsigmoid", slow, slow},
    {GGML_OP_UNARY, GGML_UNARY_OP_HARDSWISH, "hardswish", slow, slow},
    {GGML_OP_UNARY, GGML_UNARY_OP_RELU, "relu", never, slow},
    {GGML_OP_UNARY, GGML_UNARY_OP_SIGMOID, "sigmoid", slow, slow},
    {GGML_OP_UNARY, GGML_UNARY_OP_SILU, "silu", never, slow},
    {GGML_OP_UNARY, GGML_UNARY_OP_SOFTPLUS, "softplus", slow, slow},
    {GGML_OP_UNARY, GGML_UNARY_OP_TANH, "tanh", very_slow, very_slow},
    {GGML_OP_GLU, GGML_GLU_OP_GEGLU, "geglu_tanh", slow, slow},
    {GGML_OP_GLU, GGML_GLU_OP_GEGLU_ERF, "geglu", very_slow, very_slow},
    {GGML_OP_GLU, GGML_GLU_OP_REGLU, "reglu", never, slow},
    {GGML_OP_GLU, GGML_GLU_OP_SWIGLU, "swiglu", never, slow},
    {GGML_OP_GLU, GGML_GLU_OP_SWIGLU_OAI, "swiglu_clamped", slow, slow},
};

const Operator* operator_of(const ggml_tensor& node) {
  const Operator* const found = std::ranges::find_if(
      operators, [&](const Operator& row) { return row.op == node.op && row.variant == node.op_params[0]; });
  return found != std::end(operators) ? found : nullptr;
}

bool fits(const ggml_tensor* tensor, const ggml_tensor& node) {
  return tensor == nullptr || (tensor->type == node.type && row_stride(*tensor) != 0);
}

ogee_status resolve(const ggml_tensor& node, ogee_plan& plan) {
  const Operator* const row = operator_of(node);
  const std::optional<ogee_type> type = type_of(node);
  if (row == nullptr || !type || !fits(&node, node) || !fits(node.src[0], node) || !fits(node.src[1], node)) {
    return OGEE_UNSUPPORTED;
  }
  const bool clamped = row->op == GGML_OP_GLU && row->variant == GGML_GLU_OP_SWIGLU_OAI;
  const double alpha_and_limit[] = {float_parameter(node, 2), float_parameter(node, 3)};
  const ogee_request request{row->function,    *type, *type, OGEE_FORWARD, OGEE_STANDARD, alpha_and_limit,
                             clamped ? 2U : 0U};
  return ogee_resolve(&request, &plan);
}

ogee_output rows_from(const ggml_tensor& tensor, std::int64_t row, std::int64_t col = 0) {
  const std::size_t stride = row_stride(tensor);
  return {static_cast<char*>(tensor.data) + (row * stride + col) * ggml_element_size(&tensor), stride};
}

ogee_input input(ogee_output rows) { return {rows.data, rows.stride}; }

ogee_operands operands_of(const ggml_tensor& node, std::int64_t begin, std::int64_t end) {
  ogee_operands operands{};
  operands.rows = end - begin;
  operands.cols = node.ne[0];
  operands.x = input(rows_from(*node.src[0], begin));
  operands.y = rows_from(node, begin);
  if (node.op == GGML_OP_GLU && node.src[1] != nullptr) {
    operands.up = input(rows_from(*node.src[1], begin));
  } else if (node.op == GGML_OP_GLU) {
    operands.up = input(rows_from(*node.src[0], begin, node.ne[0]));
    if (const bool swapped = node.op_params[1] != 0; swapped) {
      std::swap(operands.x, operands.up);
    }
  }
  return operands;
}

// More threads make ggml's kernel quicker and a split dearer. The measure is the machine's cores, and not the
// threads of the moment, so that results do not change with the number of threads.
bool is_worthwhile(const ggml_tensor& node) {
  static const int cores = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 2, 32);
  if (node.op == GGML_OP_SOFT_MAX) {
    return ggml_nelements(&node) / cores >= slow;
  }
  const Operator* const row = operator_of(node);
  return row != nullptr &&
         ggml_nelements(&node) / cores >= (node.type == GGML_TYPE_F32 ? row->least_f32 : row->least_16_bit);
}

}  // namespace

bool claims(const ggml_tensor& node) {
  // The portable kernels do not beat ggml's tables and vector code.
  if (!is_worthwhile(node) || ogee_active_isa() == std::string_view("scalar")) {
    return false;
  }
  ogee_plan plan;
  return node.op == GGML_OP_SOFT_MAX ? can_run_softmax(node) : resolve(node, plan) == OGEE_OK;
}

ogee_status compute(const ggml_tensor& node, int threads) {
  if (node.op == GGML_OP_SOFT_MAX) {
    return can_run_softmax(node) ? compute_softmax(node, threads) : OGEE_UNSUPPORTED;
  }
  ogee_plan plan;
  if (const ogee_status status = resolve(node, plan); status != OGEE_OK) {
    return status;
  }
  return share_rows(ggml_nrows(&node), threads, [&](std::int64_t begin, std::int64_t end) {
    const ogee_operands operands = operands_of(node, begin, end);
    return ogee_run(&plan, &operands, nullptr);
  });
}

}  // namespace ogee::ggml
