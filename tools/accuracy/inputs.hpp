// The inputs of a measurement.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

namespace ogee::proof {

// Reads a file of raw little-endian f32 values. Throws std::runtime_error, naming the file and the
// cause, if it is unreadable, empty, over 4 GiB or not a whole number of values.
std::vector<float> read_f32_file(const std::filesystem::path& path);

class Inputs {
 public:
  // Every stride-th of the 2^32 bit patterns, from 0. An odd stride varies the low bits too.
  static Inputs every(std::uint32_t stride);
  // These values, which must outlive the result.
  static Inputs given(std::span<const float> values);

  [[nodiscard]] std::uint64_t size() const;
  // Writes the inputs numbered from first on.
  void fill(std::uint64_t first, std::span<float> x) const;

 private:
  std::span<const float> values_;
  std::uint32_t stride_ = 0;
};

}  // namespace ogee::proof
