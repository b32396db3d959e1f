// ogee_stream runs a kernel for `ogee accuracy --runner`, so that only the kernel pays for an
// emulator and the reference runs natively.
//
//   ogee_stream                                                prints the back ends that run here, one a line
//   ogee_stream FUNCTION BACKEND TIER PARAMETERS [DY [TYPE]]   answers requests until its input ends
//
// With a DY that is a number or "varied", and not "-", the kernel is the backward one. The usual TYPE is f32.
// A request is a 32-bit count and that many inputs; the answer is their results.
#include <cstdint>
#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string>
#include <vector>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "tools/catalogue/catalogue.hpp"
#include "tools/catalogue/text.hpp"

namespace {

using namespace ogee::catalogue;

void serve(const Task& task, ogee_accuracy tier) {
  constexpr std::uint32_t most_values = 1U << 24U;
  const ogee_plan plan = task.resolve(tier);
  const std::size_t width = task.format().bytes;
  std::vector<std::byte> values;
  for (std::uint32_t n = 0; std::fread(&n, sizeof n, 1, stdin) == 1;) {
    if (n > most_values) {
      throw std::runtime_error("a request is over the limit of 2^24 values");
    }
    values.resize(n * width);
    if (std::fread(values.data(), width, n, stdin) != n) {
      throw std::runtime_error("a request ended early");
    }
    task.run(plan, values.data(), values.data(), n);
    if (std::fwrite(values.data(), width, n, stdout) != n || std::fflush(stdout) != 0) {
      throw std::runtime_error("cannot write the results");
    }
  }
}

}  // namespace

int main(int argc, char** argv) try {
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
#endif
  if (argc == 1) {
    for (const std::string& backend : backends()) {
      std::puts(backend.c_str());
    }
    return 0;
  }
  if (argc < 5 || argc > 7) {
    throw std::invalid_argument("expected no arguments, or FUNCTION BACKEND TIER PARAMETERS [DY [TYPE]]");
  }
  const Function& function = find_function(argv[1]);
  use_backend(argv[2]);
  serve(parse_task(function, argc > 6 ? find_type(argv[6]) : OGEE_F32, argv[4], argc > 5 ? argv[5] : "-"),
        find_tier(argv[3]));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "ogee_stream: %s\n", error.what());
  return 2;
}
