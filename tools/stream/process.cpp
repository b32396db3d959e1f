#include "tools/stream/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): only some systems' headers declare it

namespace ogee::proof {

// A socket pair, unlike a pipe, goes both ways and can report a dead reader without a signal.
Process::Process(std::vector<std::string> words) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot connect to '" + words.front() + "'");
  }
  for (const int end : ends) {
    fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) {
    argv.push_back(word.data());
  }
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  const int failure = posix_spawnp(&child_, words.front().c_str(), &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (failure != 0) {
    close(ends[0]);
    throw std::system_error(failure, std::generic_category(), "cannot start '" + words.front() + "'");
  }
  socket_ = ends[0];
}

Process::~Process() {
  close(socket_);
  waitpid(child_, nullptr, 0);
}

namespace {

// Repeats a transfer that a signal may cut short, until it is complete or the other end has gone.
template <class Step>
std::size_t transfer(std::size_t bytes, Step step) {
  std::size_t done = 0;
  while (done < bytes) {
    const ssize_t moved = step(done);
    if (moved > 0) {
      done += static_cast<std::size_t>(moved);
    } else if (moved == 0 || errno != EINTR) {
      break;
    }
  }
  return done;
}

}  // namespace

bool Process::write(const void* data, std::size_t bytes) const {
  const auto* start = static_cast<const char*>(data);
  return transfer(bytes, [&](std::size_t done) { return send(socket_, start + done, bytes - done, MSG_NOSIGNAL); }) ==
         bytes;
}

void Process::end_input() const { shutdown(socket_, SHUT_WR); }

std::size_t Process::read(void* data, std::size_t bytes) const {
  auto* start = static_cast<char*>(data);
  return transfer(bytes, [&](std::size_t done) { return recv(socket_, start + done, bytes - done, MSG_WAITALL); });
}

}  // namespace ogee::proof
