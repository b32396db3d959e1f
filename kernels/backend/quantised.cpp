// The int8 and uint8 kernels of one back end.
#include "kernels/quantised/softmax.hpp"

namespace ogee::OGEE_BACKEND {
namespace {

ogee_status lookup_kernel(const ogee_table& table, const std::uint8_t* x, std::uint8_t* y, size_t n) {
  quantised::look_up(table.entries, x, y, n);
  return OGEE_OK;
}

[[gnu::flatten]] ogee_status softmax_kernel(const std::uint8_t* x, std::uint8_t* y, size_t rows, size_t cols,
                                            const ogee_quantisation& input, const ogee_quantisation& output) {
  using quantised::Quarter;
  using quantised::Whole;
  const quantised::Softmax softmax(input, output);
  const auto for_each_row = [&](const auto& run) {
    for (size_t row = 0; row < rows; ++row) {
      run(x + row * cols, y + row * cols);
    }
  };
  if (cols <= Quarter::lanes) {
    for_each_row([&](const auto* from, auto* to) { softmax.short_row<Quarter>(from, to, cols); });
  } else if (cols <= Whole::lanes) {
    for_each_row([&](const auto* from, auto* to) { softmax.short_row<Whole>(from, to, cols); });
  } else {
    for_each_row([&](const auto* from, auto* to) { softmax.long_row(from, to, cols); });
  }
  return OGEE_OK;
}

}  // namespace

extern constinit const Tiers<LookupKernel> lookup_bytes{{lookup_kernel, lookup_kernel}};
extern constinit const Tiers<QuantisedSoftmaxKernel> softmax_bytes{{softmax_kernel, softmax_kernel}};

}  // namespace ogee::OGEE_BACKEND
