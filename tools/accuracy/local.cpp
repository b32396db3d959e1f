#include "tools/accuracy/local.hpp"

#include <condition_variable>
#include <mutex>

namespace ogee::proof {
namespace {

// Keeps a back end active while it lives. Threads that want the same one share it; the rest wait.
class BackendLease {
 public:
  explicit BackendLease(const std::string& backend) {
    std::unique_lock lock(mutex);
    changed.wait(lock, [&] { return holders == 0 || backend == ogee_active_isa(); });
    if (holders == 0) {
      catalogue::use_backend(backend);
    }
    ++holders;
  }
  ~BackendLease() {
    const std::scoped_lock lock(mutex);
    if (--holders == 0) {
      changed.notify_all();
    }
  }
  BackendLease(const BackendLease&) = delete;
  BackendLease& operator=(const BackendLease&) = delete;

 private:
  static inline std::mutex mutex;
  static inline std::condition_variable changed;
  static inline unsigned holders = 0;
};

}  // namespace

Kernel local_kernel(const catalogue::Function& function, const catalogue::Arguments& arguments,
                    const std::string& backend, ogee_accuracy tier, const catalogue::Pass& pass) {
  return [&function, arguments, backend, tier, pass](const float* x, float* y, std::size_t n) {
    const BackendLease lease(backend);
    function.run(x, y, n, arguments, tier, pass);
  };
}

}  // namespace ogee::proof
