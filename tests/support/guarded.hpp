// Memory between two pages that fault when touched.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>
#include <new>
#include <span>

namespace ogee::test {

class Guarded {
 public:
  explicit Guarded(std::size_t least_floats)
      : bytes_(((least_floats * sizeof(float) / page_) + 1) * page_),
        mapping_(static_cast<char*>(mmap(nullptr, bytes_ + (2 * page_), PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0))) {
    if (mapping_ == MAP_FAILED || mprotect(mapping_ + page_, bytes_, PROT_READ | PROT_WRITE) != 0) {
      throw std::bad_alloc();
    }
  }
  ~Guarded() { munmap(mapping_, bytes_ + (2 * page_)); }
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
  std::size_t page_ = sysconf(_SC_PAGESIZE);
  std::size_t bytes_;
  char* mapping_;
};

}  // namespace ogee::test
