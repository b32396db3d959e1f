// The inputs of a measurement.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "tools/catalogue/types.hpp"

namespace ogee::proof {

// Reads a file of raw little-endian values. Throws std::runtime_error, naming the file and the cause, if
// it is unreadable, empty, over 4 GiB or not a whole number of values.
catalogue::Array read_file(const std::filesystem::path& path, ogee_type type);
std::vector<float> read_f32_file(const std::filesystem::path& path);

class Inputs {
 public:
  // Every stride-th bit pattern of the type, from 0. An odd stride varies the low bits too.
  static Inputs every(std::uint64_t stride, ogee_type type = OGEE_F32);
  // These values, which must outlive the result.
  static Inputs given(catalogue::View values);

  [[nodiscard]] ogee_type type() const { return type_; }
  [[nodiscard]] std::uint64_t size() const;
  // Writes n inputs, numbered from first on.
  void fill(std::uint64_t first, void* x, std::size_t n) const;
  void fill(std::uint64_t first, std::span<float> x) const { fill(first, x.data(), x.size()); }

 private:
  ogee_type type_ = OGEE_F32;
  catalogue::View values_;
  std::uint64_t stride_ = 0;
};

}  // namespace ogee::proof
