// A user's own kernel, from a shared library. POSIX only.
#pragma once

#include <string>

#include "tools/accuracy/kernel.hpp"
#include "tools/catalogue/task.hpp"

namespace ogee::cli {

// The symbol is void f(const T* x, T* y, size_t n), or going backward void f(const T* x, const T* dy, T* dx,
// size_t n). It is called from one thread at a time, and the library stays loaded. Throws
// std::runtime_error, naming the cause, if the library or the symbol cannot be loaded.
proof::Kernel library_kernel(const std::string& path, const std::string& symbol, const catalogue::Task& task);

}  // namespace ogee::cli
