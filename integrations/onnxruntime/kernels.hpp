// What runs for one node of the domain "ogee". Failures are exceptions.
#pragma once

#include <onnxruntime_cxx_api.h>

#include <functional>

#include "ogee/general.h"

namespace ogee::onnxruntime {

using Kernel = std::function<void(const Ort::KernelContext&)>;

// y = f(x), or f(x + bias) with a bias for each element of the last axis.
Kernel make_elementwise(const ogee_function& function, ogee_type type, Ort::ConstKernelInfo node);

// In f32. The slopes are broadcast as in ONNX, but their axes longer than 1 must be adjacent: those are the channels.
Kernel make_prelu(const ogee_function& function, ogee_type type, Ort::ConstKernelInfo node);

// Along the attribute `axis`. With `flatten`, over that axis and all after it, as in ONNX before opset 13.
// An f32 softmax may have a second input, such as a mask, which is added to the first as by ONNX's Add.
Kernel make_softmax(const ogee_function& function, ogee_type type, Ort::ConstKernelInfo node);

}  // namespace ogee::onnxruntime
