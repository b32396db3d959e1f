// Rows in types other than f32. The kernels for any type take one contiguous row at a time, which is slow for short
// ones. So those pass through the first-level cache, into a form in which many are worked on at once.
#include <algorithm>

#include "kernels/api/rows.hpp"

OGEE_DISPATCH_TYPES(Conversion, f32_from)
OGEE_DISPATCH_TYPES(Conversion, f32_to)

namespace ogee {
namespace {

constexpr std::size_t stage_bytes = 16384;
// A whole number of tiles on every back end.
constexpr std::size_t row_group = 32;
constexpr std::size_t longest_transposed_row = stage_bytes / sizeof(double) / row_group;

// How many values a row of that array has.
std::size_t width_of(const RowCall& call, bool reduced) { return reduced ? call.inner : call.cols * call.inner; }

// One array's rows, from `first` on.
template <class Byte>
struct Rows {
  Byte* data;
  std::size_t stride;
  std::size_t size;

  template <class Void>
  Rows(Void* array, std::size_t first, std::size_t step, ogee_type type)
      : data(static_cast<Byte*>(array) + first * step * size_of(type)), stride(step), size(size_of(type)) {}
};

void convert(Conversion conversion, Rows<const std::byte> from, Rows<std::byte> to, std::size_t rows,
             std::size_t width) {
  const bool packed = from.stride == width && to.stride == width;
  for (std::size_t row = 0; row < (packed ? 1 : rows); ++row) {
    conversion(from.data + row * from.stride * from.size, to.data + row * to.stride * to.size,
               packed ? rows * width : width);
  }
}

// How many rows by_way_of_f32 can hold. It keeps dy or a reduced y in the second half of its buffer.
std::size_t rows_that_fit(const RowKernels& kernels, const RowCall& call) {
  const std::size_t arrays = call.dy != nullptr || kernels.reduced == Reduced::y ? 2 : 1;
  const std::size_t rows = stage_bytes / sizeof(float) / arrays / width_of(call, false);
  return rows > row_group ? rows - rows % row_group : rows;
}

ogee_status by_way_of_f32(const RowKernels& kernels, const RowCall& call, std::size_t most, std::size_t backend,
                          ogee_accuracy accuracy) {
  const Conversion widen = dispatch::f32_from.of[call.input_type][backend]->kernel[0];
  const Conversion narrow = dispatch::f32_to.of[call.output_type][backend]->kernel[0];
  const RowKernel kernel = (call.inner == 1 ? kernels.rows : kernels.axis)[backend]->kernel[accuracy];
  alignas(64) std::byte buffers[2][stage_bytes / 2];

  for (std::size_t first = 0; first < call.rows; first += most) {
    RowCall piece = call;
    piece.rows = std::min(most, call.rows - first);
    piece.first = first;
    const auto stage = [&](const void*& array, std::size_t& stride, std::size_t width, void* buffer) {
      const Rows<const std::byte> given(array, first, stride, call.input_type);
      array = given.data;
      if (widen != nullptr) {
        convert(widen, given, {buffer, 0, width, OGEE_F32}, piece.rows, width);
        array = buffer;
        stride = width;
      }
    };
    stage(piece.x, piece.x_stride, width_of(call, false), buffers);
    if (call.dy != nullptr) {
      stage(piece.dy, piece.dy_stride, width_of(call, kernels.reduced == Reduced::dy), buffers + 1);
    }
    const Rows<std::byte> y(call.y, first, call.y_stride, call.output_type);
    const bool reduced = kernels.reduced == Reduced::y;
    piece.y = narrow == nullptr ? static_cast<void*>(y.data) : buffers + (reduced ? 1 : 0);
    piece.y_stride = narrow == nullptr ? y.stride : width_of(call, reduced);
    kernel(piece);
    if (narrow != nullptr) {
      convert(narrow, {piece.y, 0, piece.y_stride, OGEE_F32}, y, piece.rows, piece.y_stride);
    }
  }
  return OGEE_OK;
}

// Short f64 rows, laid side by side in whole tiles. Missing rows repeat the last.
ogee_status transposed(RowKernel kernel, Reduced reduced, const RowCall& call) {
  constexpr std::size_t group = row_group / 2;
  alignas(64) double buffers[2][longest_transposed_row][group];

  for (std::size_t first = 0; first < call.rows; first += group) {
    const std::size_t count = std::min(group, call.rows - first);
    const auto lay = [&](const void* array, std::size_t stride, std::size_t width, double(*buffer)[group]) {
      for (std::size_t row = 0; row < group; ++row) {
        const double* const from = static_cast<const double*>(array) + (first + std::min(row, count - 1)) * stride;
        for (std::size_t col = 0; col < width; ++col) {
          buffer[col][row] = from[col];
        }
      }
    };
    lay(call.x, call.x_stride, call.cols, buffers[0]);
    if (call.dy != nullptr) {
      lay(call.dy, call.dy_stride, width_of(call, reduced == Reduced::dy), buffers[1]);
    }
    kernel({buffers[0], 0, buffers[1], 0, buffers[0], 0, 1, call.cols, group, OGEE_F64, OGEE_F64});
    for (std::size_t row = 0; row < count; ++row) {
      double* const to = static_cast<double*>(call.y) + (first + row) * call.y_stride;
      for (std::size_t col = 0; col < width_of(call, reduced == Reduced::y); ++col) {
        to[col] = buffers[0][col][row];
      }
    }
  }
  return OGEE_OK;
}

}  // namespace

ogee_status compute_rows_of_any_type(const RowKernels& kernels, const RowCall& call, std::size_t backend,
                                     ogee_accuracy accuracy) {
  if (call.input_type == OGEE_F64 || call.output_type == OGEE_F64) {
    const RowKernel kernel = kernels.in_f64[backend]->kernel[accuracy];
    const bool is_short = call.inner == 1 && call.cols <= longest_transposed_row;
    return is_short && kernels.axis != nullptr && call.input_type == call.output_type
               ? transposed(kernel, kernels.reduced, call)
               : kernel(call);
  }
  const ogee_accuracy tier = kernels.fast_serves_bf16 && call.output_type == OGEE_BF16 ? OGEE_FAST : accuracy;
  const std::size_t most = rows_that_fit(kernels, call);
  return most != 0 ? by_way_of_f32(kernels, call, most, backend, tier) : kernels.in_f32[backend]->kernel[tier](call);
}

}  // namespace ogee
