// Strided arrays of any rank, and which of their axes can be walked as one.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <optional>
#include <ranges>
#include <span>

namespace ogee::python {

using Index = std::ptrdiff_t;
using Axes = std::span<const Index>;  // outermost first

// One number for each axis. Only those in use are set or copied, which keeps small calls quick.
class Dims {
 public:
  static constexpr std::size_t capacity = 64;  // NumPy's limit

  Dims() {}  // NOLINT(modernize-use-equals-default): that would zero the array
  Dims(const Dims& other) { *this = other; }
  Dims& operator=(const Dims& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    size_ = other.size_;
    for (std::size_t axis = 0; axis < size_; ++axis) {
      values_[axis] = other.values_[axis];
    }
    return *this;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const Index* begin() const { return values_; }
  [[nodiscard]] const Index* end() const { return values_ + size_; }
  Index* begin() { return values_; }
  Index* end() { return values_ + size_; }
  Index operator[](std::size_t axis) const { return values_[axis]; }
  Index& operator[](std::size_t axis) { return values_[axis]; }
  bool operator==(const Dims& other) const { return std::ranges::equal(*this, other, std::equal_to()); }

  void push_back(Index value) { values_[size_++] = value; }
  void insert(std::size_t axis, Index value) {
    push_back(value);
    std::rotate(begin() + axis, end() - 1, end());
  }
  void erase(std::size_t axis) {
    std::rotate(begin() + axis, begin() + axis + 1, end());
    --size_;
  }
  [[nodiscard]] Index product() const { return std::accumulate(begin(), end(), Index{1}, std::multiplies()); }

 private:
  std::size_t size_ = 0;
  Index values_[capacity];
};

struct View {
  void* data;
  Dims shape;
  Dims strides;  // in elements

  [[nodiscard]] Index count(Axes axes) const {
    return std::accumulate(axes.begin(), axes.end(), Index{1}, [&](Index n, Index axis) { return n * shape[axis]; });
  }

  // The step that walks these axes as one, if there is one. It is `idle` where no step is ever taken.
  [[nodiscard]] std::optional<Index> step(Axes axes, Index idle) const {
    if (axes.empty() || shape.product() == 0) {
      return idle;
    }
    Index found = idle;
    Index walked = 1;
    for (const Index axis : std::views::reverse(axes)) {
      if (shape[axis] > 1 && walked == 1) {
        found = strides[axis];
      } else if (shape[axis] > 1 && strides[axis] != found * walked) {
        return std::nullopt;
      }
      walked *= shape[axis];
    }
    return found;
  }

  [[nodiscard]] bool is_dense(Axes axes) const { return step(axes, 1) == 1; }
};

inline Dims c_order(std::size_t rank) {
  Dims order;
  while (order.size() < rank) {
    order.push_back(static_cast<Index>(order.size()));
  }
  return order;
}

// The axes as they lie in memory. A broadcast array says nothing of that, and gets C order.
inline Dims memory_order(const View& view) {
  Dims order = c_order(view.shape.size());
  if (std::ranges::none_of(order, [&](Index axis) { return view.strides[axis] == 0 && view.shape[axis] > 1; })) {
    std::ranges::sort(order, {}, [&](Index axis) { return std::pair(-std::abs(view.strides[axis]), axis); });
  }
  return order;
}

inline Dims dense_strides(const Dims& shape, Axes order) {
  Dims strides = shape;
  Index stride = 1;
  for (const Index axis : std::views::reverse(order)) {
    strides[axis] = stride;
    stride *= std::max(shape[axis], Index{1});
  }
  return strides;
}

}  // namespace ogee::python
