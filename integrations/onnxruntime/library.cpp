// Registers ogee's catalogue as the operators of the domain "ogee", one for each function and type.
#include <deque>
#include <string>

#include "integrations/onnxruntime/kernels.hpp"

namespace ogee::onnxruntime {
namespace {

struct Type {
  ogee_type ours;
  ONNXTensorElementDataType theirs;
};

constexpr Type types[] = {{OGEE_F32, ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT},
                          {OGEE_F64, ONNX_TENSOR_ELEMENT_DATA_TYPE_DOUBLE},
                          {OGEE_F16, ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT16},
                          {OGEE_BF16, ONNX_TENSOR_ELEMENT_DATA_TYPE_BFLOAT16}};

using MakeKernel = decltype(&make_elementwise);

MakeKernel maker_for(ogee_form form, ogee_type type) {
  switch (form) {
    case OGEE_FORM_ELEMENTWISE:
      return make_elementwise;
    case OGEE_FORM_ROW:
      return make_softmax;
    case OGEE_FORM_PRELU:
      return type == OGEE_F32 ? make_prelu : nullptr;
    default:
      return nullptr;
  }
}

// No exception may cross into the host.
template <class Action>
OrtStatus* as_status(const char* subject, const Action& action) {
  try {
    action();
    return nullptr;
  } catch (const std::exception& error) {
    return Ort::GetApi().CreateStatus(ORT_INVALID_ARGUMENT,
                                      (std::string("ogee ") + subject + ": " + error.what()).c_str());
  }
}

struct Node {
  const char* function;
  Kernel kernel;

  OrtStatus* ComputeV2(OrtKernelContext* context) const {
    return as_status(function, [&] { kernel(Ort::KernelContext(context)); });
  }
};

class Operator : public Ort::CustomOpBase<Operator, Node, true> {
 public:
  Operator(const ogee_function& function, Type type) : function_(&function), type_(type) {
    GetMayInplace = [](int** inputs, int** outputs) {
      static int first = 0;
      *inputs = *outputs = &first;
      return std::size_t{1};
    };
    ReleaseMayInplace = [](int*, int*) {};
  }

  [[nodiscard]] const char* GetName() const { return function_->name; }
  [[nodiscard]] static std::size_t GetInputTypeCount() { return 2; }
  [[nodiscard]] static std::size_t GetOutputTypeCount() { return 1; }
  [[nodiscard]] ONNXTensorElementDataType GetInputType(std::size_t /*index*/) const { return type_.theirs; }
  [[nodiscard]] ONNXTensorElementDataType GetOutputType(std::size_t /*index*/) const { return type_.theirs; }

  [[nodiscard]] OrtCustomOpInputOutputCharacteristic GetInputCharacteristic(std::size_t index) const {
    return index == 1 && function_->form != OGEE_FORM_PRELU ? INPUT_OUTPUT_OPTIONAL : INPUT_OUTPUT_REQUIRED;
  }

  OrtStatus* CreateKernelV2(const OrtApi& /*api*/, const OrtKernelInfo* info, void** node) const {
    return as_status(GetName(), [&] {
      *node = new Node{GetName(),
                       maker_for(function_->form, type_.ours)(*function_, type_.ours, Ort::ConstKernelInfo(info))};
    });
  }

 private:
  const ogee_function* function_;
  Type type_;
};

struct Domain {
  explicit Domain(const OrtApi* api) {
    Ort::InitApi(api);
    domain = Ort::CustomOpDomain("ogee");
    for (std::size_t index = 0; const ogee_function* function = ogee_function_at(index); ++index) {
      for (const Type type : types) {
        if (maker_for(function->form, type.ours) != nullptr) {
          domain.Add(&operators.emplace_back(*function, type));
        }
      }
    }
  }

  std::deque<Operator> operators;
  Ort::CustomOpDomain domain{nullptr};
};

}  // namespace
}  // namespace ogee::onnxruntime

extern "C" [[gnu::visibility("default")]] OrtStatus* ORT_API_CALL RegisterCustomOps(OrtSessionOptions* options,
                                                                                    const OrtApiBase* base) {
  using namespace ogee::onnxruntime;
  const OrtApi* const api = base->GetApi(ORT_API_VERSION);
  if (api == nullptr) {
    const std::string message = "ogee needs ONNX Runtime 1." + std::to_string(ORT_API_VERSION) +
                                " or later, and this is " + base->GetVersionString();
    return base->GetApi(1)->CreateStatus(ORT_FAIL, message.c_str());
  }
  static const Domain shared(api);
  return as_status("library", [&] {
    // ONNX Runtime refuses a domain that is added twice, and options often serve several sessions.
    Ort::UnownedSessionOptions session(options);
    if (!session.HasConfigEntry("ogee.registered")) {
      session.AddConfigEntry("ogee.registered", "1").Add(shared.domain);
    }
  });
}
