// A random call of the general entry point, and what the manual says must come of it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <random>
#include <string>
#include <vector>

#include "ogee/general.h"

namespace ogee::test {

// The same draws on every platform, which the standard distributions do not promise.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  std::size_t below(std::size_t limit) { return static_cast<std::size_t>(bits() % limit); }
  bool one_in(std::size_t count) { return below(count) == 0; }
  template <class T>
  T among(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

 private:
  std::mt19937_64 engine_;
};

// Where an operand lies in the call's memory.
struct Place {
  std::size_t rows = 0;  // none for an operand that the call lacks
  std::size_t cols = 0;
  std::size_t size = 0;    // of an element
  std::size_t start = 0;   // in bytes
  std::size_t stride = 0;  // in elements

  [[nodiscard]] std::size_t row_start(std::size_t row) const { return start + row * stride * size; }
  [[nodiscard]] std::size_t row_bytes() const { return cols * size; }
  [[nodiscard]] std::size_t end() const { return rows == 0 ? 0 : row_start(rows - 1) + row_bytes(); }
};

struct Call {
  enum Operand { y, d_up, x, up, dy, bias, slopes, operand_count };

  // Any function, direction, types, tier, parameters and layout. The shape has about that many elements at most.
  Call(Random& random, std::size_t most_elements);

  // The same call over arrays of their own, with no gaps.
  [[nodiscard]] Call plain() const;
  // Every cause for refusing it.
  [[nodiscard]] std::vector<ogee_status> faults() const;
  [[nodiscard]] std::string describe() const;

  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] ogee_request request() const;
  [[nodiscard]] ogee_operands operands(std::byte* memory) const;

  const ogee_function* function;
  ogee_type input_type;
  ogee_type output_type;
  ogee_direction direction;
  ogee_accuracy accuracy;
  std::vector<double> parameters;
  std::size_t rows = 0;
  std::size_t cols = 0;
  std::array<Place, operand_count> places;
  std::uint64_t seed;
  std::uint64_t offset;
  bool zero_strides;  // where a stride is the length of a row
};

}  // namespace ogee::test
