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

  [[nodiscard]] std::span<float> all() const {
    return {reinterpret_cast<float*>(mapping_ + page_), bytes_ / sizeof(float)};
  }

  // n floats that lie gap floats from the last guard, or else from the first.
  [[nodiscard]] std::span<float> place(std::size_t n, bool at_end, std::size_t gap = 0) const {
    return all().subspan(at_end ? all().size() - gap - n : gap, n);
  }

 private:
  std::size_t page_;
  std::size_t bytes_;
  char* mapping_;
};

}  // namespace ogee::test
