// The softmax family. It is one object, so that its kernels can share their passes.
#include "kernels/rows/attention.hpp"
#include "kernels/rows/backward.hpp"
#include "kernels/rows/cross_entropy.hpp"
#include "kernels/rows/kernel.hpp"

namespace ogee::OGEE_BACKEND {

using namespace rows;

// Only f32 rows gain from a fast tier.
#define OGEE_ROW_KERNELS(name, Standard, Fast)                                                                         \
  extern constinit const Tiers<RowKernel> name##_rows{{along_rows<Standard>, along_rows<Fast>}};                       \
  extern constinit const Tiers<RowKernel> name##_in_f32{{in_lanes_of<Standard, float>, in_lanes_of<Standard, float>}}; \
  extern constinit const Tiers<RowKernel> name##_in_f64{{in_lanes_of<Standard, double>, in_lanes_of<Standard, double>}};
#define OGEE_AXIS_KERNELS(name, Standard, Fast) \
  OGEE_ROW_KERNELS(name, Standard, Fast)        \
  extern constinit const Tiers<RowKernel> name##_axis{{along_axis<Standard>, along_axis<Fast>}};

OGEE_AXIS_KERNELS(softmax, Softmax<OGEE_STANDARD>, Softmax<OGEE_FAST>)
OGEE_AXIS_KERNELS(log_softmax, LogSoftmax<OGEE_STANDARD>, LogSoftmax<OGEE_FAST>)
OGEE_AXIS_KERNELS(logsumexp, LogSumExp, LogSumExp)
OGEE_AXIS_KERNELS(softmax_backward, SoftmaxBackward, SoftmaxBackward)
OGEE_AXIS_KERNELS(log_softmax_backward, LogSoftmaxBackward, LogSoftmaxBackward)
OGEE_AXIS_KERNELS(logsumexp_backward, LogSumExpBackward, LogSumExpBackward)
OGEE_ROW_KERNELS(attention_softmax, Attention<OGEE_STANDARD>, Attention<OGEE_FAST>)
OGEE_ROW_KERNELS(softmax_step, Step<OGEE_STANDARD>, Step<OGEE_FAST>)
OGEE_ROW_KERNELS(cross_entropy, CrossEntropy, CrossEntropy)

}  // namespace ogee::OGEE_BACKEND
