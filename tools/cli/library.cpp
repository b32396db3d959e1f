#include "tools/cli/library.hpp"

#include <dlfcn.h>

#include <filesystem>
#include <mutex>
#include <stdexcept>

namespace ogee::cli {

proof::Kernel library_kernel(const std::string& path, const std::string& symbol, const catalogue::Task& task) {
  // Given a bare name, dlopen would search the system's folders in place of this one.
  void* const library = dlopen((std::filesystem::path(".") / path).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) {
    throw std::runtime_error("cannot load the library '" + path + "': " + dlerror());
  }
  void* const address = dlsym(library, symbol.c_str());
  if (address == nullptr) {
    throw std::runtime_error("the library '" + path + "' exports no symbol '" + symbol +
                             "'; a C++ function must be declared extern \"C\"");
  }
  return [address, task](const void* x, void* y, std::size_t n) {
    const catalogue::Array dy = task.dy_at(x, n);
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    if (task.pass.backward) {
      reinterpret_cast<void (*)(const void*, const void*, void*, std::size_t)>(address)(x, dy.data(), y, n);
    } else {
      reinterpret_cast<void (*)(const void*, void*, std::size_t)>(address)(x, y, n);
    }
  };
}

}  // namespace ogee::cli
