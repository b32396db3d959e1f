#include "tools/accuracy/inputs.hpp"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <string>
#include <system_error>

namespace ogee::proof {

catalogue::Array read_file(const std::filesystem::path& path, ogee_type type) {
  static_assert(std::endian::native == std::endian::little);
  const catalogue::Format& format = catalogue::format_of(type);
  const auto refusal = [&](const std::string& cause) {
    return std::runtime_error("cannot read '" + path.string() + "' as raw " + std::string(format.name) +
                              " values: " + cause);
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
  if (bytes % format.bytes != 0) {
    throw refusal("its " + std::to_string(bytes) + " bytes are not a multiple of " + std::to_string(format.bytes));
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw refusal(std::generic_category().message(errno));
  }
  catalogue::Array values(type, bytes / format.bytes);
  if (!file.read(reinterpret_cast<char*>(values.data()), static_cast<std::streamsize>(bytes))) {
    throw refusal("it ended early");
  }
  return values;
}

std::vector<float> read_f32_file(const std::filesystem::path& path) {
  const catalogue::Array raw = read_file(path, OGEE_F32);
  std::vector<float> values(raw.size());
  Inputs::given(raw).fill(0, values);
  return values;
}

Inputs Inputs::every(std::uint64_t stride, ogee_type type) {
  if (stride == 0 || (stride == 1 && type == OGEE_F64)) {
    throw std::invalid_argument("the stride must be at least 1, and for f64 at least 2");
  }
  Inputs inputs;
  inputs.type_ = type;
  inputs.stride_ = stride;
  return inputs;
}

Inputs Inputs::given(catalogue::View values) {
  Inputs inputs;
  inputs.type_ = values.type();
  inputs.values_ = values;
  return inputs;
}

std::uint64_t Inputs::size() const {
  const std::uint64_t last_pattern = UINT64_MAX >> (64 - catalogue::format_of(type_).bits());
  return stride_ == 0 ? values_.size() : (last_pattern / stride_) + 1;
}

void Inputs::fill(std::uint64_t first, void* x, std::size_t n) const {
  if (stride_ == 0) {
    const catalogue::View part = values_.part(first, n);
    std::copy_n(part.data(), part.bytes(), static_cast<std::byte*>(x));
    return;
  }
  catalogue::visit_width(type_, [&]<class Bits>(Bits) {
    const auto step = static_cast<Bits>(stride_);
    auto pattern = static_cast<Bits>(first * stride_);
    for (std::size_t i = 0; i < n; ++i, pattern += step) {
      catalogue::store(x, i, pattern);
    }
  });
}

}  // namespace ogee::proof
