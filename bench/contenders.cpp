#include "bench/contenders.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <cfenv>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <system_error>

#include "tools/catalogue/catalogue.hpp"

namespace ogee::bench {
namespace {

namespace fs = std::filesystem;

#define OGEE_TAKE_ARGUMENT(name, rule, usual) const float name = job.arguments[taken++];

Call prepare_ogee(const Job& job, ogee_accuracy tier) {
  [[maybe_unused]] std::size_t taken = 0;
  const float* x = job.x;
  float* y = job.y;
  const std::size_t n = job.n;
#define OGEE_FUNCTION(name, ...)                                                                  \
  if (job.function == #name) {                                                                    \
    OGEE_PARAMETERS(OGEE_TAKE_ARGUMENT, __VA_ARGS__)                                              \
    return [=] { ogee_##name##_f32(x, y, n, OGEE_PARAMETERS(OGEE_ARGUMENT, __VA_ARGS__) tier); }; \
  }
#include "ogee/functions.def"
#undef OGEE_FUNCTION
  return {};
}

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

void load_module(const fs::path& path, const std::string& backend, std::vector<Contender>& rivals) {
  // Local, so that code compiled for one instruction set never stands in for another module's.
  void* module = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* entry = module == nullptr ? nullptr : dlsym(module, "ogee_bench_add_rivals");
  if (entry == nullptr) {
    const char* cause = dlerror();  // NOLINT(concurrency-mt-unsafe)
    throw std::runtime_error(fmt::format("cannot load the rival {}: {}", path.string(), cause));
  }
  reinterpret_cast<decltype(&ogee_bench_add_rivals)>(entry)(backend, rivals);
}

}  // namespace

Contender ogee_contender(ogee_accuracy tier) {
  return {fmt::format("ogee {}", catalogue::tier_name(tier)), ogee_version(), Kind::library_call,
          [tier](const Job& job) { return prepare_ogee(job, tier); }};
}

std::vector<Contender> load_rivals(const std::string& backend) {
  limit_libraries(backend);
  // A library linked with -ffast-math turns on flush-to-zero as it loads.
  std::fenv_t environment;
  std::fegetenv(&environment);

  std::vector<Contender> rivals;
  for (const auto& file : fs::directory_iterator(module_folder() / backend)) {
    load_module(file.path(), backend, rivals);
  }
  std::fesetenv(&environment);
  std::ranges::sort(rivals, {}, &Contender::name);
  return rivals;
}

}  // namespace ogee::bench
