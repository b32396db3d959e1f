#include "tools/accuracy/inputs.hpp"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <string>
#include <system_error>

namespace ogee::proof {

std::vector<float> read_f32_file(const std::filesystem::path& path) {
  static_assert(std::endian::native == std::endian::little);
  const auto refusal = [&](const std::string& cause) {
    return std::runtime_error("cannot read '" + path.string() + "' as raw f32 values: " + cause);
  };
  std::error_code failure;
  const std::uintmax_t bytes = std::filesystem::file_size(path, failure);
  if (failure) {
    throw refusal(failure == std::errc::not_supported ? "it is not a regular file" : failure.message());
  }
  if (bytes == 0) {
    throw refusal("it is empty");
  }
  if (bytes > std::uintmax_t{1} << 32U) {
    throw refusal("it is over the limit of 4 GiB");
  }
  if (bytes % sizeof(float) != 0) {
    throw refusal("its " + std::to_string(bytes) + " bytes are not a multiple of 4");
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw refusal(std::generic_category().message(errno));
  }
  std::vector<float> values(bytes / sizeof(float));
  if (!file.read(reinterpret_cast<char*>(values.data()), static_cast<std::streamsize>(bytes))) {
    throw refusal("it ended early");
  }
  return values;
}

Inputs Inputs::every(std::uint32_t stride) {
  if (stride == 0) {
    throw std::invalid_argument("the stride must be at least 1");
  }
  Inputs inputs;
  inputs.stride_ = stride;
  return inputs;
}

Inputs Inputs::given(std::span<const float> values) {
  Inputs inputs;
  inputs.values_ = values;
  return inputs;
}

std::uint64_t Inputs::size() const { return stride_ == 0 ? values_.size() : (std::uint64_t{UINT32_MAX} / stride_) + 1; }

void Inputs::fill(std::uint64_t first, std::span<float> x) const {
  if (stride_ == 0) {
    std::copy_n(values_.data() + first, x.size(), x.data());
    return;
  }
  auto bits = static_cast<std::uint32_t>(first * stride_);
  for (float& value : x) {
    value = std::bit_cast<float>(bits);
    bits += stride_;
  }
}

}  // namespace ogee::proof
