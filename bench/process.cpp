#include "bench/process.hpp"

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <stdexcept>
#include <system_error>

namespace ogee::bench {

void in_child_process(const std::function<void()>& work) {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    int exit_status = EXIT_SUCCESS;
    try {
      work();
    } catch (const std::exception& error) {
      fmt::print(stderr, "ogee: {}\n", error.what());
      exit_status = EXIT_FAILURE;
    }
    std::fflush(nullptr);
    std::_Exit(exit_status);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot run the benchmark's process");
  }
  if (WIFSIGNALED(status)) {
    throw std::runtime_error(fmt::format("the benchmark was ended by signal {}", WTERMSIG(status)));
  }
  if (status != 0) {
    throw std::runtime_error("the benchmark failed");
  }
}

}  // namespace ogee::bench
