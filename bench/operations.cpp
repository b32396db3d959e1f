#include "bench/operations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>

#include "ogee/general.h"
#include "tools/catalogue/catalogue.hpp"

namespace ogee::bench {
namespace {

constexpr double attention_scale = 0.125;
constexpr double dropout_probability = 0.1;

Domain domain_of(std::string_view function) {
  if (function == "logit") {
    return Domain::zero_to_one;
  }
  return function == "erfinv" ? Domain::minus_one_to_one : Domain::any;
}

std::vector<Operation> list_operations() {
  std::vector<Operation> all;
  const auto add_both_ways = [&all](Operation operation, Form backward, std::optional<Domain> saved = {}) {
    all.push_back(operation);
    operation.name += "_grad";
    operation.form = backward;
    operation.domain = saved.value_or(operation.domain);
    all.push_back(operation);
  };
  std::map<std::string_view, std::string_view> activations{
      {"glu", "sigmoid"}, {"reglu", "relu"}, {"geglu", "gelu"}, {"geglu_tanh", "gelu_tanh"}, {"swiglu", "silu"}};

  for (std::size_t index = 0; const ogee_function* function = ogee_function_at(index); ++index) {
    const char* f = function->name;
    Arguments usual{};
    std::ranges::transform(std::span(function->parameters, function->parameter_count), usual.begin(),
                           &ogee_parameter::usual);
    if (function->form == OGEE_FORM_ELEMENTWISE) {
      add_both_ways({f, f, f, Form::forward, usual, domain_of(f)}, Form::backward);
      all.push_back({fmt::format("bias_{}", f), f, f, Form::biased, usual});
    } else if (function->form == OGEE_FORM_GATED) {
      add_both_ways({f, f, activations[f], Form::gated, usual}, Form::gated_backward);
    }
  }
  all.push_back({"sigmoid_grad_from_output", "sigmoid", "sigmoid", Form::from_output, {}, Domain::zero_to_one});
  all.push_back({"tanh_grad_from_output", "tanh", "tanh", Form::from_output, {}, Domain::minus_one_to_one});

  add_both_ways({"prelu", "prelu", {}, Form::prelu}, Form::prelu_backward);
  add_both_ways({"softmax", "softmax", {}, Form::row}, Form::row_backward, Domain::probabilities);
  add_both_ways({"log_softmax", "log_softmax", {}, Form::row}, Form::row_backward, Domain::log_probabilities);
  add_both_ways({"logsumexp", "logsumexp", {}, Form::reduction}, Form::reduction_backward);
  all.push_back({"attention_softmax", "attention_softmax", {}, Form::attention, {attention_scale}});
  add_both_ways({"dropout", "dropout", {}, Form::dropout, {dropout_probability}}, Form::dropout);
  return all;
}

}  // namespace

Job Operation::job(Shape shape, Type type) const {
  Arguments rounded = arguments;
  for (double& argument : rounded) {
    argument = type == Type::f64 ? argument : static_cast<float>(argument);
  }
  return {name, activation, form, type, rounded, shape, shape.size()};
}

const std::vector<Operation>& operations() {
  static const std::vector<Operation> all = list_operations();
  return all;
}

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
    if (backward) {
      const std::size_t before = chosen.size();
      for (const Operation& operation : operations()) {
        if (operation.is_backward() && operation.function == name) {
          chosen.push_back(&operation);
        }
      }
      if (chosen.size() == before) {
        throw std::invalid_argument(fmt::format("--backward: {} has no backward kernel", name));
      }
    }
  }
  return chosen;
}

}  // namespace ogee::bench
