// ogee_stream runs a kernel for `ogee accuracy --runner`, so that only the kernel pays for an
// emulator and the reference runs natively.
//
//   ogee_stream                                         prints the back ends that run here, one a line
//   ogee_stream FUNCTION BACKEND TIER PARAMETERS [DY]   answers requests until its input ends
//
// With a DY, which is a number or "varied", the kernel is the backward one.
// A request is a 32-bit count and that many f32 inputs; the answer is their results.
#include <cstdint>
#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string>
#include <vector>

#include "tools/catalogue/catalogue.hpp"
#include "tools/catalogue/text.hpp"

namespace {

using namespace ogee::catalogue;

void serve(const Function& function, const Arguments& arguments, ogee_accuracy tier, const Pass& pass) {
  constexpr std::uint32_t most_values = 1U << 24U;
  std::vector<float> values;
  for (std::uint32_t n = 0; std::fread(&n, sizeof n, 1, stdin) == 1;) {
    if (n > most_values) {
      throw std::runtime_error("a request is over the limit of 2^24 values");
    }
    values.resize(n);
    if (std::fread(values.data(), sizeof(float), n, stdin) != n) {
      throw std::runtime_error("a request ended early");
    }
    function.run(values.data(), values.data(), n, arguments, tier, pass);
    if (std::fwrite(values.data(), sizeof(float), n, stdout) != n || std::fflush(stdout) != 0) {
      throw std::runtime_error("cannot write the results");
    }
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc == 1) {
    for (const std::string& backend : backends()) {
      std::puts(backend.c_str());
    }
    return 0;
  }
  if (argc != 5 && argc != 6) {
    throw std::invalid_argument("expected no arguments, or FUNCTION BACKEND TIER PARAMETERS [DY]");
  }
  const Function& function = find_function(argv[1]);
  use_backend(argv[2]);
  serve(function, parse_arguments(function, argv[4]), find_tier(argv[3]), parse_pass(argc == 6 ? argv[5] : "-"));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "ogee_stream: %s\n", error.what());
  return 2;
}
