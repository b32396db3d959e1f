#include "tests/support/guarded.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#include <unistd.h>
#endif

#include <new>

namespace ogee::test {
namespace {

// reserve gives addresses that fault, or null; allow makes some of them usable.
#ifdef _WIN32
std::size_t page_size() {
  SYSTEM_INFO system;
  GetSystemInfo(&system);
  return system.dwPageSize;
}
void* reserve(std::size_t bytes) { return VirtualAlloc(nullptr, bytes, MEM_RESERVE, PAGE_NOACCESS); }
bool allow(void* start, std::size_t bytes) { return VirtualAlloc(start, bytes, MEM_COMMIT, PAGE_READWRITE) != nullptr; }
void release(void* start, std::size_t /*bytes*/) { VirtualFree(start, 0, MEM_RELEASE); }
#else
std::size_t page_size() { return sysconf(_SC_PAGESIZE); }
void* reserve(std::size_t bytes) {
  void* const start = mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
  return start == MAP_FAILED ? nullptr : start;
}
bool allow(void* start, std::size_t bytes) { return mprotect(start, bytes, PROT_READ | PROT_WRITE) == 0; }
void release(void* start, std::size_t bytes) { munmap(start, bytes); }
#endif

}  // namespace

Guarded::Guarded(std::size_t least_floats)
    : page_(page_size()),
      bytes_(((least_floats * sizeof(float) / page_) + 1) * page_),
      mapping_(static_cast<char*>(reserve(bytes_ + (2 * page_)))) {
  if (mapping_ == nullptr || !allow(mapping_ + page_, bytes_)) {
    throw std::bad_alloc();
  }
}

Guarded::~Guarded() { release(mapping_, bytes_ + (2 * page_)); }

}  // namespace ogee::test
