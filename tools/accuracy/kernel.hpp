// A kernel under measurement, ours or not.
#pragma once

#include <cstddef>
#include <functional>
#include <type_traits>
#include <utility>

#include "ogee/core.h"

namespace ogee::proof {

inline constexpr std::size_t block_size = 1U << 15U;

// It is given distinct arrays of at most block_size values, with spare room after them. Going backward it
// must use the dy of Task::dy_at.
class Kernel {
 public:
  // From anything that takes (const void* x, void* y, size_t n), or for f32 the same with floats.
  template <class Call>
    requires(!std::is_same_v<Call, Kernel> && std::is_invocable_v<Call&, const float*, float*, std::size_t>)
  Kernel(Call call) {  // NOLINT(google-explicit-constructor)
    if constexpr (std::is_invocable_v<Call&, const void*, void*, std::size_t>) {
      call_ = std::move(call);
    } else {
      call_ = [call](const void* x, void* y, std::size_t n) mutable {
        call(static_cast<const float*>(x), static_cast<float*>(y), n);
      };
    }
  }

  void operator()(const void* x, void* y, std::size_t n) const { call_(x, y, n); }

 private:
  std::function<void(const void*, void*, std::size_t)> call_;
};

struct Candidate {
  ogee_accuracy tier;
  std::function<Kernel()> make_kernel;  // called on the calling thread, once for each worker
};

}  // namespace ogee::proof
