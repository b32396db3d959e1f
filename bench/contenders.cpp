#include "bench/contenders.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <strings.h>

#include <algorithm>
#include <cfenv>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <system_error>

namespace ogee::bench {
namespace {

namespace fs = std::filesystem;

// PyTorch carries its own oneDNN and MKL, which only the environment reaches.
void limit_libraries(const std::string& backend) {
  const bool avx512 = backend == "avx512";
  // NOLINTBEGIN(concurrency-mt-unsafe): no other thread has started
  setenv("OMP_NUM_THREADS", "1", 1);
  setenv("MKL_NUM_THREADS", "1", 1);
  setenv("ONEDNN_MAX_CPU_ISA", avx512 ? "DEFAULT" : "AVX2", 1);
  setenv("MKL_ENABLE_INSTRUCTIONS", avx512 ? "AVX512" : "AVX2", 1);
  setenv("ATEN_CPU_CAPABILITY", avx512 ? "avx512" : "avx2", 1);
  // NOLINTEND(concurrency-mt-unsafe)
}

fs::path module_folder() {
  std::error_code ignored;
  const fs::path installed = fs::read_symlink("/proc/self/exe", ignored).parent_path() / OGEE_INSTALLED_MODULES;
  return installed.is_absolute() && fs::is_directory(installed) ? installed : fs::path(OGEE_BUILT_MODULES);
}

template <class Entry>
Entry* load_module(const fs::path& path, const char* entry_name) {
  // Local, so that code compiled for one instruction set never stands in for another module's.
  void* module = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* entry = module == nullptr ? nullptr : dlsym(module, entry_name);
  if (entry == nullptr) {
    const char* cause = dlerror();  // NOLINT(concurrency-mt-unsafe)
    throw std::runtime_error(fmt::format("cannot load {}: {}", path.string(), cause));
  }
  return reinterpret_cast<Entry*>(entry);
}

}  // namespace

std::vector<Contender> load_rivals(const std::string& backend) {
  limit_libraries(backend);
  // A library linked with -ffast-math turns on flush-to-zero as it loads.
  std::fenv_t environment;
  std::fegetenv(&environment);

  std::vector<Contender> rivals;
  for (const auto& file : fs::directory_iterator(module_folder() / backend)) {
    load_module<decltype(ogee_bench_add_rivals)>(file.path(), "ogee_bench_add_rivals")(backend, rivals);
  }
  std::fesetenv(&environment);
  std::ranges::sort(rivals, {}, &Contender::name);
  return rivals;
}

std::vector<Contender> find_rivals(const std::vector<Contender>& loaded, const std::vector<std::string>& names) {
  std::vector<Contender> found;
  for (const std::string& name : names) {
    const auto rival = std::ranges::find_if(
        loaded, [&](const Contender& contender) { return strcasecmp(contender.name.c_str(), name.c_str()) == 0; });
    if (rival == loaded.end()) {
      std::string choices;
      for (const Contender& contender : loaded) {
        choices += contender.version.empty() ? "" : fmt::format(" '{}'", contender.name);
      }
      throw std::invalid_argument(fmt::format("no rival '{}' is installed; choose from:{}", name, choices));
    }
    found.push_back(*rival);
  }
  return found;
}

ogee_parallel_for load_openmp(std::size_t threads) {
  const fs::path path = module_folder() / "openmp.so";
  if (!fs::exists(path)) {
    throw std::runtime_error("--threads needs OpenMP, which the build did not find");
  }
  // A thread that moves loses its cache.
  setenv("OMP_PROC_BIND", "true", 0);  // NOLINT(concurrency-mt-unsafe): no other thread has started
  return load_module<decltype(ogee_bench_openmp)>(path, "ogee_bench_openmp")(threads);
}

}  // namespace ogee::bench
