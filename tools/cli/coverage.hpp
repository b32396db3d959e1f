// The inputs that a command line chooses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "tools/accuracy/inputs.hpp"
#include "tools/catalogue/task.hpp"

namespace ogee::cli {

// As typed. Without a stride, f32 is sampled and the 16-bit types are swept. f64 is always sampled.
struct CoverageOptions {
  std::optional<std::uint32_t> stride;
  std::size_t f64_samples = 200'000;
  std::optional<std::string> input;
};

class Coverage {
 public:
  // Refuses a bad file, and a sweep of f64.
  Coverage(const CoverageOptions& options, ogee_type type);

  // A sentence that starts with "Swept" or "Sampled".
  [[nodiscard]] std::string describe() const;
  // Valid until the next call.
  proof::Inputs inputs(const catalogue::Task& task);

 private:
  CoverageOptions options_;
  ogee_type type_;
  std::uint32_t stride_;
  catalogue::Array values_;
};

}  // namespace ogee::cli
