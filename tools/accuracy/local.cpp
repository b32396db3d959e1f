#include "tools/accuracy/local.hpp"

#include <mutex>

namespace ogee::proof {

Kernel local_kernel(const catalogue::Task& task, const std::string& backend, ogee_accuracy tier) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  const std::string active = ogee_active_isa();
  catalogue::use_backend(backend);
  const ogee_plan plan = task.resolve(tier);
  catalogue::use_backend(active);
  return [task, plan](const void* x, void* y, std::size_t n) { task.run(plan, x, y, n); };
}

}  // namespace ogee::proof
