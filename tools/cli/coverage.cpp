#include "tools/cli/coverage.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "tools/accuracy/samples.hpp"

namespace ogee::cli {

Coverage::Coverage(const CoverageOptions& options, ogee_type type)
    : options_(options),
      type_(type),
      stride_(options.stride.value_or(type == OGEE_F32 ? 1021 : 1)),
      values_(options.input ? proof::read_file(*options.input, type) : catalogue::Array(type, 0)) {
  if (type == OGEE_F64 && options.stride) {
    throw std::invalid_argument("f64 has too many values for --stride or --exhaustive: choose a number of --samples");
  }
}

std::string Coverage::describe() const {
  const catalogue::Format& format = catalogue::format_of(type_);
  if (options_.input) {
    return fmt::format("Sampled: the {} values of {}.", values_.size(), *options_.input);
  }
  if (type_ == OGEE_F64) {
    return fmt::format("Sampled: about {} inputs of f64 for each function, dense at its boundaries.",
                       options_.f64_samples);
  }
  if (stride_ == 1) {
    return fmt::format("Swept: all 2^{} inputs of {}.", format.bits(), format.name);
  }
  return fmt::format("Sampled: {} of the 2^{} inputs of {}, at a stride of {}.",
                     proof::Inputs::every(stride_, type_).size(), format.bits(), format.name, stride_);
}

proof::Inputs Coverage::inputs(const catalogue::Task& task) {
  if (!options_.input && type_ != OGEE_F64) {
    return proof::Inputs::every(stride_, type_);
  }
  if (!options_.input) {
    values_ = proof::samples(task, options_.f64_samples);
  }
  return proof::Inputs::given(values_);
}

}  // namespace ogee::cli
