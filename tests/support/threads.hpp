// Real threads for the tests. libc++ 19 has no std::jthread.
#pragma once

#include <cstddef>
#include <latch>
#include <thread>
#include <vector>

#include "ogee/general.h"

namespace ogee::test {

// Calls body(index) for each index below count, all at once, and waits for them.
template <class Body>
void on_threads(std::size_t count, const Body& body) {
  std::latch start(static_cast<std::ptrdiff_t>(count));
  std::vector<std::thread> threads;
  threads.reserve(count);
  for (std::size_t index = 0; index < count; ++index) {
    threads.emplace_back([&, index] {
      start.arrive_and_wait();
      body(index);
    });
  }
  for (std::thread& thread : threads) {
    thread.join();
  }
}

// A parallel-for with a thread for each task. The context counts the tasks.
inline void run_on_threads(void* context, std::size_t count, ogee_task task, void* work) {
  *static_cast<std::size_t*>(context) += count;
  on_threads(count, [&](std::size_t index) { task(work, index); });
}

}  // namespace ogee::test
