#include "tests/support/child.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

namespace ogee::test {
namespace {

class Capture {
 public:
  Capture() {
    if (file_ == nullptr) {
      throw std::system_error(errno, std::generic_category(), "tmpfile");
    }
  }
  ~Capture() { std::fclose(file_); }
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;

  void take_over(int descriptor) const { dup2(fileno(file_), descriptor); }

  [[nodiscard]] std::string text() const {
    std::string text;
    std::fseek(file_, 0, SEEK_SET);
    for (int c = std::fgetc(file_); c != EOF; c = std::fgetc(file_)) {
      text.push_back(static_cast<char>(c));
    }
    return text;
  }

 private:
  std::FILE* file_ = std::tmpfile();
};

// A crash or an exception must end the child, not return it to the test runner.
// NOLINTNEXTLINE(bugprone-exception-escape)
[[noreturn]] void run_and_exit(const std::function<int()>& body) noexcept {
  for (const int signal : {SIGABRT, SIGILL, SIGSEGV}) {
    std::signal(signal, SIG_DFL);
  }
  const int status = body();
  std::fflush(nullptr);
  _exit(status);
}

}  // namespace

Outcome in_child(const std::function<int()>& body) {
  const Capture out;
  const Capture err;
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    out.take_over(STDOUT_FILENO);
    err.take_over(STDERR_FILENO);
    run_and_exit(body);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child) {
    throw std::system_error(errno, std::generic_category(), "child process");
  }
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1, .out = out.text(), .err = err.text()};
}

}  // namespace ogee::test
