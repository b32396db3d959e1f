// Attention softmax, the streaming step and cross-entropy.
#include "kernels/rows/attention.hpp"
#include "kernels/rows/cross_entropy.hpp"

namespace ogee::OGEE_BACKEND {
namespace {

template <auto Kernel, class... Arguments>
[[gnu::flatten]] ogee_status flat(Arguments... arguments) {
  return Kernel(arguments...);
}

}  // namespace

extern constinit const Tiers<AttentionKernel> attention_softmax_f32{
    {flat<rows::attention_softmax<OGEE_STANDARD>>, flat<rows::attention_softmax<OGEE_FAST>>}};
extern constinit const Tiers<StepKernel> softmax_step_f32{
    {flat<rows::softmax_step<OGEE_STANDARD>>, flat<rows::softmax_step<OGEE_FAST>>}};
extern constinit const Tiers<CrossEntropyKernel> cross_entropy_f32{
    {flat<rows::cross_entropy>, flat<rows::cross_entropy>}};

}  // namespace ogee::OGEE_BACKEND
