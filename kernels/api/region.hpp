// Rows that lie a stride apart, and whether two sets of them share memory.
#pragma once

#include <bit>

#include "kernels/api/checks.hpp"

namespace ogee {

struct Region {
  const void* data;
  std::size_t size;  // of an element
  std::size_t rows;  // at least 1
  std::size_t cols;  // at least 1
  std::size_t stride;

  [[nodiscard]] ogee_status check() const {
    if (stride < cols) {
      return OGEE_BAD_STRIDE;
    }
    const std::size_t most = std::size_t{PTRDIFF_MAX} >> std::countr_zero(size);
    if (cols > most || element_count({rows - 1, stride}) > most - cols) {
      return OGEE_SIZE_OVERFLOW;
    }
    return data == nullptr ? OGEE_NULL_POINTER : OGEE_OK;
  }

  // The rest are for regions that have passed the check.

  [[nodiscard]] bool same_as(const Region& other) const {
    return data == other.data && size == other.size && rows == other.rows && cols == other.cols &&
           (stride == other.stride || rows == 1);
  }

  [[nodiscard]] bool overlaps(const Region& other) const {
    if (end() <= other.start(0) || other.end() <= start(0)) {
      return false;
    }
    // With equal strides, if any two rows meet then so do a pair that includes a first row.
    if (stride * size == other.stride * other.size) {
      return meets_row(other, 0) || other.meets_row(*this, 0);
    }
    for (std::size_t row = 0; row < other.rows; ++row) {
      if (meets_row(other, row)) {
        return true;
      }
    }
    return false;
  }

 private:
  [[nodiscard]] std::uintptr_t start(std::size_t row) const {
    return reinterpret_cast<std::uintptr_t>(data) + row * stride * size;
  }
  [[nodiscard]] std::uintptr_t end(std::size_t row) const { return start(row) + cols * size; }
  [[nodiscard]] std::uintptr_t end() const { return end(rows - 1); }

  [[nodiscard]] bool meets_row(const Region& other, std::size_t row) const {
    const std::uintptr_t from = other.start(row);
    if (from >= end()) {
      return false;
    }
    const std::size_t first_to_end_later = from < end(0) ? 0 : (from - end(0)) / (stride * size) + 1;
    return start(first_to_end_later) < other.end(row);
  }
};

}  // namespace ogee
