// Memory between two pages that fault when touched.
#pragma once

#include <cstddef>
#include <span>

namespace ogee::test {

class Guarded {
 public:
  explicit Guarded(std::size_t least_floats);
  ~Guarded();
  Guarded(const Guarded&) = delete;
  Guarded& operator=(const Guarded&) = delete;

  template <class T = float>
  [[nodiscard]] std::span<T> all() const {
    return {reinterpret_cast<T*>(mapping_ + page_), bytes_ / sizeof(T)};
  }

  // n elements that lie gap elements from the last guard, or else from the first.
  template <class T = float>
  [[nodiscard]] std::span<T> place(std::size_t n, bool at_end, std::size_t gap = 0) const {
    return all<T>().subspan(at_end ? all<T>().size() - gap - n : gap, n);
  }

 private:
  std::size_t page_;
  std::size_t bytes_;
  char* mapping_;
};

}  // namespace ogee::test
