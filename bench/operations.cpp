#include "bench/operations.hpp"

#include <fmt/core.h>

#include <map>
#include <stdexcept>

#include "tools/catalogue/catalogue.hpp"

namespace ogee::bench {
namespace {

constexpr float attention_scale = 0.125F;
constexpr float dropout_probability = 0.1F;

Domain domain_of(std::string_view function) {
  if (function == "logit") {
    return Domain::zero_to_one;
  }
  return function == "erfinv" ? Domain::minus_one_to_one : Domain::any;
}

std::vector<Operation> list_operations() {
  std::vector<Operation> all;
  for (const catalogue::Function& function : catalogue::functions()) {
    const std::string_view f = function.name;
    all.push_back({std::string(f), f, f, Form::forward, function.usual(), domain_of(f)});
    all.push_back({fmt::format("{}_grad", f), f, f, Form::backward, function.usual(), domain_of(f)});
    all.push_back({fmt::format("bias_{}", f), f, f, Form::biased, function.usual()});
  }
  all.push_back({"sigmoid_grad_from_output", "sigmoid", "sigmoid", Form::from_output, {}, Domain::zero_to_one});
  all.push_back({"tanh_grad_from_output", "tanh", "tanh", Form::from_output, {}, Domain::minus_one_to_one});

  all.push_back({"softmax", "softmax", {}, Form::row});
  all.push_back({"log_softmax", "log_softmax", {}, Form::row});
  all.push_back({"logsumexp", "logsumexp", {}, Form::reduction});
  all.push_back({"attention_softmax", "attention_softmax", {}, Form::attention, {attention_scale}});
  all.push_back({"dropout", "dropout", {}, Form::dropout, {dropout_probability}});

  std::map<std::string_view, std::string_view> activations{
      {"glu", "sigmoid"}, {"reglu", "relu"}, {"geglu", "gelu"}, {"geglu_tanh", "gelu_tanh"}, {"swiglu", "silu"}};
#define OGEE_USUAL(name, rule, usual) static_cast<float>(usual),
#define OGEE_GATED(name, ...) \
  all.push_back({#name, #name, activations[#name], Form::gated, {OGEE_PARAMETERS(OGEE_USUAL, __VA_ARGS__)}});
#include "ogee/gated.def"
#undef OGEE_GATED
#undef OGEE_USUAL
  return all;
}

const std::vector<Operation>& operations() {
  static const std::vector<Operation> all = list_operations();
  return all;
}

}  // namespace

const Operation& find_operation(std::string_view name) {
  std::string others;
  for (const Operation& operation : operations()) {
    if (operation.name == name) {
      return operation;
    }
    if (operation.function != operation.activation || operation.form == Form::from_output) {
      others += " " + operation.name;
    }
  }
  throw std::invalid_argument(
      fmt::format("unknown function '{}'; choose F, F_grad or bias_F for an element-wise F of ogee info, or from:{}",
                  name, others));
}

std::vector<const Operation*> choose_operations(std::vector<std::string> names, bool forward, bool backward) {
  if (names.empty()) {
    for (const catalogue::Function& function : catalogue::functions()) {
      names.emplace_back(function.name);
    }
  }
  std::vector<const Operation*> chosen;
  for (const std::string& name : names) {
    const Operation& named = find_operation(name);
    if (forward) {
      chosen.push_back(&named);
    }
    if (backward && named.form != Form::forward) {
      throw std::invalid_argument(fmt::format("--backward takes element-wise functions, and {} is not one", name));
    }
    for (const Operation& operation : operations()) {
      if (backward && operation.is_backward() && operation.function == name) {
        chosen.push_back(&operation);
      }
    }
  }
  return chosen;
}

}  // namespace ogee::bench
